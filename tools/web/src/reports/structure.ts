// The shape of a report's text, as far as showing it needs: headings to skim by, and sentences.
import type { Span } from "./highlight.ts";

const lengthOf = (text: string) => Array.from(text).length;

/** Such as "IMPRESSION:" or "[결론]", at the start of a line. */
export function headingsOf(text: string): Span[] {
  let place = 0;
  return text.split(/(?<=[\r\n])/).flatMap((line) => {
    const start = place;
    place += lengthOf(line);
    const [heading] = /^ *([\p{Lu}\p{Lo}][\p{L} ]{1,24}:|\[[\p{L} ]{2,24}\])/u.exec(line) ?? [];
    return heading ? [{ start, end: start + lengthOf(heading) }] : [];
  });
}

const reach = 160; // Code points on either side.

export function sentenceAround(text: string, { start, end }: Span): Span {
  const characters = Array.from(text);
  const before = characters.slice(Math.max(start - reach, 0), start).join("");
  const after = characters.slice(end, end + reach).join("");
  const edge = /(?<=[.:])\s+|\n\s*\n/;
  return {
    start: start - lengthOf(before.split(edge).at(-1) ?? ""),
    end: end + lengthOf(after.split(edge)[0] ?? ""),
  };
}
