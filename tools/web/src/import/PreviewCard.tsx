// The first rows of an uploaded file, and the choice of what each column means.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useAction, useQuery } from "../api/hooks.ts";
import { Field, Options } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Problem } from "../components/states.tsx";
import { Table } from "../components/Table.tsx";

const meanings = Object.entries({
  id: "Report ID",
  patient_id: "Patient",
  encounter_id: "Encounter",
  time: "Date and time",
  modality: "Modality",
  label: "Label",
}) as [Exclude<keyof Api["Columns"], "text">, string][];

const dateOrders = {
  "": "As the rows show",
  dmy: "Day first",
  mdy: "Month first",
  ymd: "Year first",
};

const fieldsByFlag: Record<string, string> = {
  "--text-column": "Report text",
  ...Object.fromEntries(
    meanings.map(([name, title]) => [`--${name.replace("_id", "")}-column`, title]),
  ),
  "--encoding": "Encoding",
  "--sheet": "Sheet",
  "--date-order": "Order of dates",
};

/** The program's remedies name its flags, which are fields here. */
const withFields = (message: string | null | undefined) =>
  message?.replace(/--[a-z-]+/g, (flag) => (fieldsByFlag[flag] ? `“${fieldsByFlag[flag]}”` : flag));

interface ChoicesProps {
  preview: Api["Preview"];
  /** What the user has chosen, over what the server found. */
  own: Api["Columns"];
  onChange: (columns: Api["Columns"]) => void;
}

function ColumnChoices({ preview: { columns, chosen }, own, onChange }: ChoicesProps) {
  const titles = {
    "": "(automatic)",
    none: "(none)",
    ...Object.fromEntries(columns.map((name) => [name, name])),
  };
  const text = own.text ?? chosen.text ?? [];
  const toggle = (name: string) =>
    onChange({
      ...own,
      text: columns.filter((other) => text.includes(other) !== (other === name)),
    });
  return (
    <>
      <div class="field" role="group" aria-label="Report text">
        <span>Report text</span>
        <div class="row">
          {columns.map((name) => (
            <label key={name} class="row text-column">
              <input type="checkbox" checked={text.includes(name)} onChange={() => toggle(name)} />
              {name}
            </label>
          ))}
        </div>
        <span class="soft">
          Several columns, such as findings and impression, are joined in order.
        </span>
      </div>
      <div class="fields column-choices">
        {meanings.map(([meaning, title]) => (
          <Field key={meaning} label={title}>
            <select
              value={own[meaning] ?? chosen[meaning] ?? ""}
              onChange={(event) => onChange({ ...own, [meaning]: event.currentTarget.value })}
            >
              <Options titles={titles} />
            </select>
          </Field>
        ))}
      </div>
      {(own.label || chosen.label || "none") !== "none" && (
        <p class="soft">
          Reports that come with a label do not join the queue. To label them yourself, set Label to
          (none).
        </p>
      )}
    </>
  );
}

interface Props {
  name: string;
  first: Api["Preview"];
  onCancel: () => void;
  onImport: (imported: Api["Imported"]) => void;
}

export function PreviewCard({ name, first, onCancel, onImport }: Props) {
  const [body, setBody] = useState<Api["UploadOptions"]>({});
  const call = { ...withId(first.upload), body };
  const query = useQuery(
    async () =>
      Object.keys(body).length > 0 ? bodyOf(api.POST("/api/uploads/{id}/preview", call)) : first,
    [body],
  );
  const importing = useAction();
  const preview = query.data ?? first;
  const noText = body.columns?.text?.length === 0 ? "Choose the column that holds the text." : null;
  const problem = query.error ?? noText ?? preview.problem;

  const columns = preview.columns.map((title, place) => ({
    title: title || "(no name)",
    cell: (row: string[]) => <p class="preview-cell two-lines">{row[place]}</p>,
  }));
  // Another sheet or encoding has other columns, so the choice of those starts again.
  const reading = (option: "encoding" | "sheet") => ({
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setBody({ ...body, columns: {}, [option]: currentTarget.value }),
  });
  const run = async () => onImport(await bodyOf(api.POST("/api/uploads/{id}/import", call)));

  return (
    <Card
      title={name}
      note="Nothing is imported yet. Check the first rows, and what each column means."
    >
      <div class="stack">
        {columns.length > 0 && (
          <>
            <Table label="First rows" columns={columns} rows={preview.rows} />
            <ColumnChoices
              preview={preview}
              own={body.columns ?? {}}
              onChange={(own) => setBody({ ...body, columns: own })}
            />
          </>
        )}
        <details class="more-options" open={first.columns.length === 0}>
          <summary>Encoding, sheet and dates</summary>
          <div class="fields">
            <Field
              label="Encoding"
              hint="If letters look wrong. For example cp949 or windows-1252."
            >
              <input {...reading("encoding")} />
            </Field>
            <Field label="Sheet" hint="Its name, in an Excel file that has several.">
              <input {...reading("sheet")} />
            </Field>
            <Field label="Order of dates" hint="Needed only if no row shows what 01/02/2024 means.">
              <select
                onChange={({ currentTarget: { value } }) =>
                  setBody({ ...body, date_order: (value || undefined) as typeof body.date_order })
                }
              >
                <Options titles={dateOrders} />
              </select>
            </Field>
          </div>
        </details>
        <Problem message={withFields(problem)} />
        <Problem title="Not imported." message={withFields(importing.error)} />
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={!!problem || query.loading || importing.busy}
            onClick={() => importing.run(run)}
          >
            {importing.busy ? "Importing…" : "Import"}
          </button>
          <button type="button" disabled={importing.busy} onClick={onCancel}>
            Choose another file
          </button>
        </div>
      </div>
    </Card>
  );
}
