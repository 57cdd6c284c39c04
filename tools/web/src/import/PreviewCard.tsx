// The first rows of an uploaded file, and the choice of what each column means.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useAction, useQuery } from "../api/hooks.ts";
import { Field, Options } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Problem } from "../components/states.tsx";
import { Table } from "../components/Table.tsx";
import { ColumnChoices } from "./ColumnChoices.tsx";
import { withFields } from "./fields.ts";

const dateOrders = {
  "": "As the rows show",
  dmy: "Day first",
  mdy: "Month first",
  ymd: "Year first",
};

const kinds: Record<Api["FileKind"], string> = {
  reports: "Reports",
  encounters: "Encounters",
  diagnoses: "Diagnoses",
  encounters_and_diagnoses: "Encounters, with their diagnoses",
  measurements: "Measurements",
  drug_orders: "Drug orders",
};

const withoutColumns = (options: Api["UploadOptions"]) => ({
  ...options,
  columns: {},
  encounter_columns: {},
  diagnosis_columns: {},
});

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
      setBody({ ...withoutColumns(body), [option]: currentTarget.value }),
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
            <div class="row">
              <Field label="The file holds">
                <select
                  value={body.kind ?? preview.kind}
                  onChange={({ currentTarget }) =>
                    setBody({
                      ...withoutColumns(body),
                      kind: currentTarget.value as Api["FileKind"],
                    })
                  }
                >
                  <Options titles={kinds} />
                </select>
              </Field>
            </div>
            <ColumnChoices
              preview={preview}
              own={body}
              onChange={(changes) => setBody({ ...body, ...changes })}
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
            <Field
              label="Time zone"
              hint="For HL7 and FHIR times in UTC, such as Asia/Seoul. It is kept for later imports."
            >
              <input
                onChange={({ currentTarget }) =>
                  setBody({ ...body, time_zone: currentTarget.value })
                }
              />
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
