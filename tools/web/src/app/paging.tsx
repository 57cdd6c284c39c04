// A long list that the server gives a page at a time. The page's number is part of the route.
import { useEffect } from "preact/hooks";

import { useQuery } from "../api/hooks.ts";
import { Pager } from "../components/Pager.tsx";
import { setParameters, useRoute } from "./route.ts";

const limit = 25;

const turnTo = (page: number) => setParameters({ page: page > 0 ? String(page + 1) : undefined });

export function usePaged<List extends { total: number }>(
  label: string,
  load: (query: { offset: number; limit: number }) => Promise<List>,
  inputs: unknown[] = [],
) {
  const page = Math.max(parseInt(useRoute().parameters.page ?? "") - 1 || 0, 0);
  const query = useQuery(() => load({ offset: page * limit, limit }), [page, ...inputs]);
  const pages = Math.ceil((query.data?.total ?? 0) / limit);

  // The list may have shrunk since the address was made.
  const beyond = !query.loading && !query.error && page > 0 && page >= pages;
  useEffect(() => {
    if (beyond) turnTo(pages - 1);
  }, [beyond, pages]);

  const turn = (next: number) => {
    turnTo(next);
    document.activeElement?.closest(".card")?.scrollIntoView();
  };
  return { query, pager: <Pager label={label} page={page} pages={pages} onTurn={turn} /> };
}
