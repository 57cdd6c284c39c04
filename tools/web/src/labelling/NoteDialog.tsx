// A note on a report. However the dialog is closed, what was typed stays.
import { Dialog } from "../components/Dialog.tsx";
import { Field } from "../components/forms.tsx";

interface Props {
  note: string;
  onChange: (note: string) => void;
  onClose: () => void;
}

export function NoteDialog({ note, onChange, onClose }: Props) {
  const finish = (event: KeyboardEvent) => {
    // In Korean, the Enter that ends a syllable belongs to the input method.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onClose();
  };
  return (
    <Dialog title="Add a note" onClose={onClose} done>
      <Field
        label="Note"
        hint="It is saved with your answer. Enter ends it; Shift+Enter starts a new line."
      >
        <textarea
          rows={4}
          spellcheck={false}
          value={note}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={finish}
        />
      </Field>
    </Dialog>
  );
}
