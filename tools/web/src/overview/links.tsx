// The way from a figure to the rows behind it. The HTML file has none.
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";

import { link, type Parameters } from "../app/route.ts";
import { formatCount } from "../design/format.ts";
import type { Rates } from "./terms.ts";

export const HasRows = createContext(false);

/** The addresses of the lists behind the figures of a selection, or of a part of it. */
export function listsOf(selection: Rates["selection"], part: Parameters = {}) {
  const all = { ...selection, ...part };
  const { from, to, ward } = all;
  return {
    episodes: link("episodes", { counts: "true", ...all }),
    byCodes: link("stays", { ...all, codes: "vte" }),
    admissions: link("stays", { from, to, ward }),
    withoutCodes: link("stays", { from, to, ward, codes: "none" }),
  };
}

export const inMonth = (month: string) => ({ from: month, to: month });

interface Props {
  href: string;
  /** What a bare number is of, for those who meet it outside its row and column. */
  of?: string;
  children: ComponentChildren;
}

export function Opens({ href, of, children }: Props) {
  if (!useContext(HasRows)) return <span>{children}</span>;
  return (
    <a class="figure-link" href={href}>
      {children}
      {of && <span class="unseen"> {of}</span>}
    </a>
  );
}

/** A count is null where the HTML file hides it. */
export function Count({ value, ...rest }: Omit<Props, "children"> & { value: number | null }) {
  if (value === null) return <span class="soft">Hidden</span>;
  return <Opens {...rest}>{formatCount(value)}</Opens>;
}
