// A button that downloads a list, once the user has chosen its format.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { exportFormats, saveFile } from "./download.ts";

interface Props {
  /** The file's, without its ending. It never names a patient. */
  name: string;
  load: (format: keyof typeof exportFormats) => Promise<Blob>;
  /** A sentence on which rows it has. */
  children: ComponentChildren;
}

export function ExportList({ name, load, children }: Props) {
  const [open, setOpen] = useState(false);
  const download = async (field: FieldReader) => {
    const format = field("format") as keyof typeof exportFormats;
    saveFile(`${name}.${format}`, await load(format));
    setOpen(false);
  };
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Export…
      </button>
      {open && (
        <Dialog title="Export" onClose={() => setOpen(false)}>
          <p>{children} The file holds patient IDs and dates, and the export is logged.</p>
          <Form submit="Download" onSubmit={download}>
            <Field label="Format">
              <Select name="format" titles={exportFormats} />
            </Field>
          </Form>
        </Dialog>
      )}
    </>
  );
}
