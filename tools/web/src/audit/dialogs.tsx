// What goes with a decision: the reason for a dismissal, or the words of a query.
import { useState } from "preact/hooks";

import { useAction } from "../api/hooks.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, Form } from "../components/forms.tsx";
import { Problem } from "../components/states.tsx";
import { shortcutOf } from "../labelling/keys.ts";
import { dismissals } from "./terms.ts";

const longestNote = 4000;

interface Props {
  onSave: (note: string) => Promise<void>;
  onClose: () => void;
}

export function DismissDialog({ onSave, onClose }: Props) {
  const saving = useAction();
  const choose = (reason?: string) => reason && saving.run(() => onSave(reason));
  return (
    <Dialog title="Why dismiss it?" onClose={onClose}>
      <div
        class="audit-choices"
        onKeyDown={(event) => choose(dismissals[Number(shortcutOf(event)) - 1])}
      >
        {dismissals.map((reason, place) => (
          <button
            key={reason}
            type="button"
            aria-keyshortcuts={String(place + 1)}
            onClick={() => choose(reason)}
          >
            <kbd aria-hidden="true">{place + 1}</kbd>
            {reason}
          </button>
        ))}
      </div>
      <Problem title="Not saved." message={saving.error} />
      <Form submit="Dismiss" onSubmit={(field) => onSave(field("reason"))}>
        <Field label="Another reason">
          <input name="reason" required maxLength={longestNote} autocomplete="off" />
        </Field>
      </Form>
    </Dialog>
  );
}

interface QueryProps extends Props {
  /** Kept by the page, so that closing the dialog loses no edit. */
  draft: string;
  onEdit: (draft: string) => void;
}

export function QueryDialog({ draft, onEdit, onSave, onClose }: QueryProps) {
  const copying = useAction();
  const [copied, setCopied] = useState<string>();
  const copy = () =>
    copying.run(() => navigator.clipboard.writeText(draft).then(() => setCopied(draft)));
  const finish = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.currentTarget.form?.requestSubmit();
    }
  };
  return (
    <Dialog title="Query the clinician" onClose={onClose} wide>
      <Form submit="Mark as queried" onSubmit={() => onSave(draft)}>
        <Field
          label="Query"
          hint="Clotscan sends nothing: copy this into your own system. Keep it neutral, so that it leads to no answer. Ctrl+Enter marks it as queried."
        >
          <textarea
            rows={9}
            required
            maxLength={longestNote}
            spellcheck={false}
            value={draft}
            onInput={(event) => onEdit(event.currentTarget.value)}
            onKeyDown={finish}
          />
        </Field>
        <div class="row">
          <button type="button" onClick={copy}>
            Copy
          </button>
          <span role="status">{copied === draft && "Copied."}</span>
        </div>
        <Problem title="Not copied." message={copying.error} />
      </Form>
    </Dialog>
  );
}
