// One statement about thrombus in one vessel, as `classify` writes it (see docs/commands.md).
import { words } from "../design/format.ts";
import type { Span } from "./highlight.ts";

export interface Finding extends Span {
  vessel: string;
  side: "none" | "left" | "right" | "bilateral";
  acuity: "none" | "unspecified" | "acute" | "chronic" | "acute_on_chronic";
  certainty: "absent" | "possible" | "probable" | "definite";
  change: "none" | "new" | "increased" | "unchanged" | "decreased" | "resolved";
  /** Whether it bears on the class. */
  counts: boolean;
}

/** Such as "left popliteal: definite, acute". */
export function describeFinding({ vessel, side, certainty, acuity, change }: Finding): string {
  const stated = (...names: string[]) =>
    names.filter((name) => name !== "none" && name !== "unspecified").map(words);
  return `${stated(side, vessel).join(" ")}: ${stated(certainty, acuity, change).join(", ")}`;
}
