// What a key press means, on any keyboard layout.

export type KeyPress = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "repeat"
>;

/**
 * A Latin letter is taken as typed, so that Dvorak works. Where the layout types something else
 * (Korean letters, an input method's "Process", French accents on the digits), the key's place
 * decides.
 */
function nameOf({ key, code, shiftKey }: KeyPress): string | null {
  if (/^[a-z?]$/i.test(key)) return key.toLowerCase();
  if (/^\d$|^Enter$/.test(key)) return key;
  if (/^Digit\d$/.test(code)) return shiftKey ? null : code.slice(-1);
  if (/^[ -~]$/.test(key)) return null;
  if (/^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  if (code === "Slash" && shiftKey) return "?";
  return code.endsWith("Enter") ? "Enter" : null;
}

/** Such as "3", "s", "?" or "Enter". Null for a held key, and for the browser's own shortcuts. */
export function shortcutOf(press: KeyPress): string | null {
  if (press.repeat || press.altKey) return null;
  const name = nameOf(press);
  if (press.ctrlKey || press.metaKey) return name === "z" && !press.shiftKey ? "u" : null;
  return name;
}
