// A button that a single key presses too.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { capitalised } from "../design/format.ts";
import { shortcutOf } from "./keys.ts";

/** Typing goes to its field, and Enter to the control that has the focus. */
function isTaken(name: string, target: EventTarget | null): boolean {
  if (document.querySelector("dialog[open]")) return true;
  const takers =
    name === "Enter" ? "input, textarea, select, a, button, summary" : "input, textarea, select";
  return target instanceof Element && target.matches(takers);
}

interface Props {
  /** As `shortcutOf` names it. */
  name: string;
  onPress: () => void;
  class?: string;
  pressed?: boolean;
  /** It does nothing for a moment. Unlike a disabled button, it keeps its looks and the focus. */
  waiting?: boolean;
  children: ComponentChildren;
}

export function Shortcut({ name, onPress, pressed, waiting, children, ...looks }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (shortcutOf(event) !== name || isTaken(name, event.target)) return;
      event.preventDefault();
      button.current?.click();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [name]);
  return (
    <button
      {...looks}
      type="button"
      ref={button}
      aria-keyshortcuts={capitalised(name)}
      aria-pressed={pressed}
      aria-disabled={waiting}
      onClick={waiting ? undefined : onPress}
      // A click leaves the focus where it is, so that Enter keeps its meaning.
      onMouseDown={(event) => event.preventDefault()}
    >
      <kbd aria-hidden="true">{capitalised(name)}</kbd>
      {children}
    </button>
  );
}
