// A form that shows how its submission went, and the fields inside it.
import "./forms.css";

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { useAction } from "../api/hooks.ts";
import { Problem } from "./states.tsx";

/** The value of the field with that name. */
export type FieldReader = (name: string) => string;

interface FormProps {
  /** The words on the button. */
  submit: string;
  /** Shown once it has worked. */
  done?: string;
  /** Empties the fields once it has worked. */
  reset?: boolean;
  onSubmit: (field: FieldReader) => Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ submit, done, reset, onSubmit, children }: FormProps) {
  const action = useAction();
  const [worked, setWorked] = useState(false);
  const send = async (form: HTMLFormElement) => {
    const values = new FormData(form);
    setWorked(false);
    await onSubmit((name) => (values.get(name) as string | null) ?? "");
    if (reset) form.reset();
    setWorked(true);
  };
  return (
    <form
      class="stack"
      onInput={() => setWorked(false)}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        action.run(() => send(form));
      }}
    >
      {children}
      <Problem message={action.error} />
      <div class="row">
        <button class="primary" aria-disabled={action.busy}>
          {submit}
          {action.busy && "…"}
        </button>
        {done && <span role="status">{worked && done}</span>}
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  /** One input, select or text area. */
  children: ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <span class="soft">{hint}</span>}
    </label>
  );
}

interface SelectProps {
  name: string;
  /** By default, the first. */
  initial?: string;
  titles: Record<string, string>;
}

/** A select that keeps its own value, for a `Form` to read. */
export function Select({ name, initial, titles }: SelectProps) {
  const [value, setValue] = useState(initial ?? Object.keys(titles)[0]);
  return (
    <select name={name} value={value} onInput={(event) => setValue(event.currentTarget.value)}>
      <Options titles={titles} />
    </select>
  );
}

/** The options of a select: each value with its title. */
export function Options({ titles }: { titles: Record<string, string> }) {
  return (
    <>
      {Object.entries(titles).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </>
  );
}
