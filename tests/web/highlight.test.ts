import { expect, test } from "@playwright/test";
import * as fc from "fast-check";

import { highlight, type Piece } from "../../tools/web/src/reports/highlight.ts";
import { headingsOf, sentenceAround } from "../../tools/web/src/reports/structure.ts";

const settings = { seed: 20270103, numRuns: 300 };

const textOf = (pieces: Piece<unknown>[]) => pieces.map(({ text }) => text).join("");
const textsOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units) });
const units = ["a", " ", "\n", "\r\n", "혈", "🩸", "👩‍⚕️", "e\u0301", "<"];
const lengthOf = (text: string) => Array.from(text).length;

const anyText = textsOf(...units, "\r");
const place = fc.nat(30);
const anyMarks = fc.array(fc.record({ start: place, end: place, kind: fc.nat(2) }));

test("offsets count code points, not UTF-16 units or bytes", () => {
  expect(highlight("🩸혈전\r\nDVT.", [{ start: 5, end: 8, kind: "clot" }])).toEqual([
    { text: "🩸혈전\n", kind: null },
    { text: "DVT", kind: "clot" },
    { text: ".", kind: null },
  ]);
});

test("the later of two overlapping marks wins", () => {
  const marks = [
    { start: 0, end: 4, kind: "outer" },
    { start: 1, end: 2, kind: "inner" },
  ];
  expect(highlight("abcd", marks)).toEqual([
    { text: "a", kind: "outer" },
    { text: "b", kind: "inner" },
    { text: "cd", kind: "outer" },
  ]);
});

test("a mark covers its words, whatever stands before them", async () => {
  const words = textsOf(...units);
  await fc.assert(
    fc.property(words, words, words, (before, marked, after) => {
      const start = lengthOf(before);
      const mark = { start, end: start + lengthOf(marked), kind: true };
      const pieces = highlight(before + marked + after, [mark]);
      expect(textOf(pieces.filter(({ kind }) => kind))).toBe(marked.replaceAll("\r\n", "\n"));
    }),
    settings,
  );
});

test("no marks, even reversed or past the end, lose text or split a character", async () => {
  await fc.assert(
    fc.property(anyText, anyMarks, (text, marks) => {
      const pieces = highlight(text, marks);
      expect(textOf(pieces)).toBe(text.replace(/\r\n?/g, "\n"));
      for (const piece of pieces) expect(piece.text).toMatch(/^\P{Surrogate}+$/u);
    }),
    settings,
  );
});

test("two excerpts that meet, even inside a CRLF, are marked as the whole text is", async () => {
  const byCharacter = (pieces: Piece<number>[]) =>
    pieces.flatMap(({ text, kind }) => Array.from(text, (character) => [character, kind]));
  await fc.assert(
    fc.property(anyText, anyMarks, place, (text, marks, cut) => {
      const head = highlight(text, marks, { start: 0, end: cut });
      const tail = highlight(text, marks, { start: cut, end: Infinity });
      expect(byCharacter([...head, ...tail])).toEqual(byCharacter(highlight(text, marks)));
    }),
    settings,
  );
});

test("headings and sentences are found in code points", () => {
  const text = "🩸 At 10:15.\r\nFINDINGS: 🩸 A clot of 1.5 cm. Clear.\n[결론] 혈전";
  const cut = ({ start, end }: { start: number; end: number }) =>
    Array.from(text).slice(start, end).join("");
  expect(headingsOf(text).map(cut)).toEqual(["FINDINGS:", "[결론]"]);
  expect(cut(sentenceAround(text, { start: 27, end: 31 }))).toBe("🩸 A clot of 1.5 cm.");
});
