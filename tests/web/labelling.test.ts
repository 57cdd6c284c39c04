// The labelling page's logic: what keys mean, and how corrections are written.
import { expect, test } from "@playwright/test";
import * as fc from "fast-check";

import { applyCorrections, correctionsBetween } from "../../tools/web/src/labelling/corrections.ts";
import { type KeyPress, shortcutOf } from "../../tools/web/src/labelling/keys.ts";

const plain = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false, repeat: false };
const press = (key: string, code: string, more: Partial<KeyPress> = {}) =>
  shortcutOf({ ...plain, key, code, ...more });

test("a key means the same under Korean, French and Dvorak layouts", () => {
  expect(press("ㄴ", "KeyS")).toBe("s");
  expect(press("Process", "KeyN")).toBe("n");
  expect(press("Process", "Slash", { shiftKey: true })).toBe("?");
  expect(press("ㅋ", "KeyZ", { ctrlKey: true })).toBe("u");
  expect(press("é", "Digit2")).toBe("2");
  expect(press("&", "Digit1")).toBe("1");
  expect(press("u", "KeyF")).toBe("u");
  expect(press("S", "KeyS")).toBe("s");
  expect(press("3", "Numpad3")).toBe("3");
});

test("held keys, the browser's shortcuts and the keypad's arrows mean nothing", () => {
  expect(press("1", "Digit1", { repeat: true })).toBeNull();
  expect(press("1", "Digit1", { ctrlKey: true })).toBeNull();
  expect(press("f", "KeyF", { metaKey: true })).toBeNull();
  expect(press("2", "Digit2", { altKey: true })).toBeNull();
  expect(press("!", "Digit1", { shiftKey: true })).toBeNull();
  expect(press("ArrowDown", "Numpad2")).toBeNull();
});

test("corrections give back the edited findings, though findings share spans", async () => {
  const values = fc.record({
    vessel: fc.constantFrom("femoral", "popliteal"),
    side: fc.constantFrom("left", "right"),
    acuity: fc.constantFrom("acute", "chronic"),
  });
  const findings = fc.array(fc.record({ start: fc.nat(2), before: values, after: values }));
  await fc.assert(
    fc.property(findings, (all) => {
      const as = (when: "before" | "after") =>
        all.map((each) => ({ start: each.start, end: 9, ...each[when] }));
      expect(applyCorrections(as("before"), correctionsBetween(as("before"), as("after")))).toEqual(
        as("after"),
      );
      expect(correctionsBetween(as("before"), as("before"))).toEqual([]);
    }),
    { seed: 20270103 },
  );
});
