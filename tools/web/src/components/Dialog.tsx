// A modal dialog, open for as long as it is rendered.
import "./Dialog.css";

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Called on Escape too. Without it the dialog cannot be dismissed. */
  onClose?: () => void;
  /** Hides the page behind it. */
  opaque?: boolean;
  wide?: boolean;
  /** Ends it with a button, where each change takes effect at once. */
  done?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, opaque, wide, done, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, and not just removing it, gives the focus back.
    return () => element?.close();
  }, []);
  const closed = () => {
    // The event comes late. Once this dialog is gone, it must not close the next one.
    if (!dialog.current) return;
    if (onClose) onClose();
    else dialog.current.showModal();
  };
  return (
    <dialog
      ref={dialog}
      class={[opaque && "opaque", wide && "wide"].filter(Boolean).join(" ")}
      aria-labelledby={id}
      onCancel={onClose}
      onClose={closed}
    >
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
        {done && (
          <div>
            <button type="button" class="primary" onClick={onClose}>
              Done
            </button>
          </div>
        )}
      </div>
      {onClose && (
        <button type="button" class="quiet dialog-close" onClick={onClose}>
          Close <kbd aria-hidden="true">Esc</kbd>
        </button>
      )}
    </dialog>
  );
}
