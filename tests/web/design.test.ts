import { expect, test } from "@playwright/test";

import { classScheme } from "../../tools/web/src/design/classes.ts";
import { formatPercent, formatScore } from "../../tools/web/src/design/format.ts";

test("a class of ours looks the same in any company", () => {
  expect(classScheme(["urgent", "pe_only"])("pe_only")).toEqual(classScheme([])("pe_only"));
  expect(classScheme([])("pe_and_dvt").title).toBe("PE and DVT");
});

test("eight classes have eight colours, and a site's own keep their names", () => {
  const own = ["constructor", "__proto__", "2", "긴급", "my_class"];
  const names = ["proximal_dvt", ...own, "no_vte", "other_dvt"];
  const scheme = classScheme(names);
  expect(new Set(names.map((name) => scheme(name).colour)).size).toBe(8);
  expect(own.map((name) => scheme(name).title)).toEqual(own);
});

test("only a perfect score rounds to one", () => {
  expect([0, 0.8126, 0.99996, 1].map(formatScore)).toEqual(["0.000", "0.813", "0.999", "1.000"]);
});

test("a rare class does not round to none", () => {
  expect([0, 0.0001, 0.227, 0.99996].map(formatPercent)).toEqual([
    "0.0%",
    "0.1%",
    "22.7%",
    "99.9%",
  ]);
});
