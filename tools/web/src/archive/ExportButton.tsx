// A button that downloads a table, once the user has chosen its format.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { exportFormats } from "./download.ts";

interface Props {
  /** A sentence on which rows it has. */
  about: string;
  /** Whether it has totals alone. */
  totals?: boolean;
  /** The titles of the tables to choose from, as the field "table". */
  tables?: Record<string, string>;
  download: (format: keyof typeof exportFormats, field: FieldReader) => Promise<void>;
  /** Further fields. */
  children?: ComponentChildren;
}

export function ExportButton({ about, totals, tables, download, children }: Props) {
  const [open, setOpen] = useState(false);
  const submit = async (field: FieldReader) => {
    await download(field("format") as keyof typeof exportFormats, field);
    setOpen(false);
  };
  return (
    <>
      <button type="button" class="screen-only" onClick={() => setOpen(true)}>
        Export…
      </button>
      {open && (
        <Dialog title="Export" onClose={() => setOpen(false)}>
          <p>
            {about}{" "}
            {totals
              ? "The file names no patient, but small counts are not hidden."
              : "Even without text, the file holds patient IDs and dates."}{" "}
            The export is logged.
          </p>
          <Form submit="Download" onSubmit={submit}>
            {tables && (
              <Field label="Table">
                <Select name="table" titles={tables} />
              </Field>
            )}
            <Field label="Format">
              <Select name="format" titles={exportFormats} />
            </Field>
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}
