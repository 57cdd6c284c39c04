// Downloads labels, predictions and findings.
import { api, bodyOf } from "../api/client.ts";
import { useSession } from "../app/session.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";

const kinds = {
  classes: "Every report, with its label or prediction",
  labels: "Labelled reports",
  predictions: "The model’s predictions",
  findings: "Findings, as corrected",
  history: "Every answer, note and undo",
};

const formats = { csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" };

/** Fetched first, since a plain link would save an error message as if it were the export. */
async function download(field: FieldReader) {
  const query = {
    kind: field("kind") as keyof typeof kinds,
    format: field("format") as keyof typeof formats,
    text: field("text") !== "",
  };
  const file = await bodyOf(api.GET("/api/export", { params: { query }, parseAs: "blob" }));
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), {
    href,
    download: `${query.kind}.${query.format}`,
  }).click();
  URL.revokeObjectURL(href);
}

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const { may } = useSession();
  return (
    <Dialog title="Export" onClose={onClose}>
      <p>
        It covers the whole archive, whatever the search. Even without text the file holds patient
        IDs and dates, and the export is logged.
      </p>
      <Form submit="Download" onSubmit={(field) => download(field).then(onClose)}>
        <Field label="Rows">
          <Select name="kind" titles={may("admin") ? { ...kinds, log: "The log" } : kinds} />
        </Field>
        <Field label="Format">
          <Select name="format" titles={formats} />
        </Field>
        <label class="row">
          <input type="checkbox" name="text" /> Include report text, evidence and notes
        </label>
      </Form>
    </Dialog>
  );
}
