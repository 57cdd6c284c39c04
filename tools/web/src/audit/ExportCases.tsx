// Downloads the worklist as it is filtered.
import { downloadExport, exportFormats } from "../archive/download.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { queryOf, useFilter } from "./filters.tsx";

export function ExportCases({ onClose }: { onClose: () => void }) {
  const filter = useFilter();
  const download = (field: FieldReader) =>
    downloadExport({
      ...queryOf(filter),
      kind: "audit",
      format: field("format") as keyof typeof exportFormats,
      text: field("text") !== "",
    });
  return (
    <Dialog title="Export the list" onClose={onClose}>
      <p>
        It has the cases that the filters let through, on all pages. The file holds patient IDs and
        dates, and the export is logged.
      </p>
      <Form submit="Download" onSubmit={(field) => download(field).then(onClose)}>
        <Field label="Format">
          <Select name="format" titles={exportFormats} />
        </Field>
        <label class="row">
          <input type="checkbox" name="text" defaultChecked /> Include evidence, queries and notes
        </label>
      </Form>
    </Dialog>
  );
}
