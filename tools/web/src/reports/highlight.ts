// Cuts a report's text into pieces at the edges of the spans that are to be highlighted.

/** In Unicode code points of the text as given, where JavaScript would count UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

export interface Piece<Kind> {
  text: string;
  /** Null for plain text. */
  kind: Kind | null;
}

/** One string for each code point. Every line break is one "\n", so the CR of a CRLF is empty. */
function characters(text: string): string[] {
  return Array.from(text).map((character, place, all) => {
    if (character !== "\r") return character;
    return all[place + 1] === "\n" ? "" : "\n";
  });
}

/** The pieces of the text, or of `excerpt`, in order. Where marks overlap, the later one wins. */
export function highlight<Kind>(
  text: string,
  marks: readonly (Span & { kind: Kind })[],
  excerpt?: Span,
): Piece<Kind>[] {
  const all = characters(text);
  const kinds = new Array<Kind | null>(all.length).fill(null);
  for (const { start, end, kind } of marks) kinds.fill(kind, start, end);

  const pieces: Piece<Kind>[] = [];
  const { start, end } = excerpt ?? { start: 0, end: all.length };
  for (const [offset, character] of all.slice(start, end).entries()) {
    if (character === "") continue;
    const kind = kinds[start + offset] ?? null;
    const last = pieces.at(-1);
    if (last?.kind === kind) last.text += character;
    else pieces.push({ text: character, kind });
  }
  return pieces;
}
