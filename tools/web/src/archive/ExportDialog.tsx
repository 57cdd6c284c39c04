// Downloads labels, predictions and findings.
import { useSession } from "../app/session.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { downloadExport, exportFormats } from "./download.ts";

const kinds = {
  classes: "Every report, with its label or prediction",
  labels: "Labelled reports",
  predictions: "The model’s predictions",
  findings: "Findings, as corrected",
  history: "Every answer, note and undo",
};

const download = (field: FieldReader) =>
  downloadExport({
    kind: field("kind") as keyof typeof kinds,
    format: field("format") as keyof typeof exportFormats,
    text: field("text") !== "",
  });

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
          <Select name="format" titles={exportFormats} />
        </Field>
        <label class="row">
          <input type="checkbox" name="text" /> Include report text, evidence and notes
        </label>
      </Form>
    </Dialog>
  );
}
