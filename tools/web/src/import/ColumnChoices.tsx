// What each column of an uploaded file means.
import { useState } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { Field, Options } from "../components/forms.tsx";
import { diagnosisMeanings, encounterMeanings, type Meanings, reportMeanings } from "./fields.ts";

interface SelectsProps<Key extends string> {
  columns: string[];
  meanings: Meanings<Record<Key, string>>;
  values: Partial<Record<NoInfer<Key>, string>>;
  onChange: (change: Record<string, string>) => void;
}

function Selects<Key extends string>({ columns, meanings, values, onChange }: SelectsProps<Key>) {
  const titles = {
    "": "(automatic)",
    none: "(none)",
    ...Object.fromEntries(columns.map((name) => [name, name])),
  };
  return (
    <div class="fields column-choices">
      {meanings.map(([meaning, title]) => (
        <Field key={meaning} label={title}>
          <select
            value={values[meaning] ?? ""}
            onChange={(event) => onChange({ [meaning]: event.currentTarget.value })}
          >
            <Options titles={titles} />
          </select>
        </Field>
      ))}
    </div>
  );
}

interface TicksProps {
  label: string;
  hint: string;
  columns: string[];
  ticked: string[] | undefined;
  onChange: (ticked: string[]) => void;
}

function Ticks({ label, hint, columns, ticked = [], onChange }: TicksProps) {
  const toggle = (name: string) =>
    onChange(columns.filter((other) => ticked.includes(other) !== (other === name)));
  return (
    <div class="field" role="group" aria-label={label}>
      <span>{label}</span>
      <div class="row">
        {columns.map((name) => (
          <label key={name} class="row text-column">
            <input type="checkbox" checked={ticked.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </div>
      <span class="soft">{hint}</span>
    </div>
  );
}

interface Props {
  preview: Api["Preview"];
  /** What the user has chosen, over what the server found. */
  own: Api["UploadOptions"];
  onChange: (changes: Api["UploadOptions"]) => void;
}

function ReportChoices({ preview: { columns, chosen }, own, onChange }: Props) {
  const values = { ...chosen, ...own.columns };
  const change = (changes: Api["Columns"]) => onChange({ columns: { ...own.columns, ...changes } });
  return (
    <>
      <Ticks
        label="Report text"
        hint="Several columns, such as findings and impression, are joined in order."
        columns={columns}
        ticked={values.text}
        onChange={(text) => change({ text })}
      />
      <Selects columns={columns} meanings={reportMeanings} values={values} onChange={change} />
      {(values.label || chosen.label || "none") !== "none" && (
        <p class="soft">
          Reports that come with a label do not join the queue. To label them yourself, set Label to
          (none).
        </p>
      )}
    </>
  );
}

function EncounterChoices({ preview: { columns }, own, onChange }: Props) {
  const values = own.encounter_columns ?? {};
  return (
    <Selects
      columns={columns}
      meanings={encounterMeanings}
      values={values}
      onChange={(change) => onChange({ encounter_columns: { ...values, ...change } })}
    />
  );
}

function DiagnosisChoices({ preview: { columns }, own, onChange }: Props) {
  const values = own.diagnosis_columns ?? {};
  const change = (changes: Api["DiagnosisColumns"]) =>
    onChange({ diagnosis_columns: { ...values, ...changes } });
  return (
    <>
      <Selects columns={columns} meanings={diagnosisMeanings} values={values} onChange={change} />
      <Ticks
        label="Codes"
        hint="With none ticked, they are found by their usual names, such as icd_code or dx1."
        columns={columns}
        ticked={values.codes}
        onChange={(codes) => change({ codes })}
      />
      <Ticks
        label="Present on admission"
        hint="Likewise; or one for each column of codes."
        columns={columns}
        ticked={values.poa}
        onChange={(poa) => change({ poa })}
      />
    </>
  );
}

function ReplaceCodes({ own, onChange }: Props) {
  return (
    <div class="field">
      <label class="row">
        <input
          type="checkbox"
          checked={own.replace_codes ?? false}
          onChange={(event) => onChange({ replace_codes: event.currentTarget.checked })}
        />
        Replace codes
      </label>
      <span class="soft">
        Tick it if the file has every code of each encounter that it names. A code that it leaves
        out is then removed. Otherwise codes are only added.
      </span>
    </div>
  );
}

export function ColumnChoices(props: Props) {
  const kind = props.own.kind ?? props.preview.kind;
  // It opens for a problem, and stays open once that is mended.
  const [hadProblem, setHadProblem] = useState(false);
  if (props.preview.problem && !hadProblem) setHadProblem(true);
  if (kind === "reports") return <ReportChoices {...props} />;
  if (kind === "measurements" || kind === "drug_orders") {
    return (
      <p class="soft">
        Their columns are found by their usual names. To name others, use{" "}
        <code>clotscan import</code>.
      </p>
    );
  }
  return (
    <>
      {kind !== "encounters" && <ReplaceCodes {...props} />}
      <details class="more-options" open={hadProblem}>
        <summary>Columns that have unusual names</summary>
        <div class="stack">
          {kind !== "diagnoses" && <EncounterChoices {...props} />}
          {kind !== "encounters" && <DiagnosisChoices {...props} />}
        </div>
      </details>
    </>
  );
}
