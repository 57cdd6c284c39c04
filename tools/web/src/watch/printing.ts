// Prints every page of the watch list, and not only the one on the screen.
import { useEffect, useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import type { Filter } from "./filters.tsx";

const limit = 200; // The most that the server gives at once.

async function loadWhole(filter: Filter): Promise<Api["WatchList"]> {
  const from = (offset: number) =>
    bodyOf(api.GET("/api/watch", { params: { query: { ...filter, offset, limit } } }));
  const list = await from(0);
  for (let offset = limit; offset < list.total; offset += limit) {
    list.items.push(...(await from(offset)).items);
  }
  return list;
}

/** `whole` is set while the browser prints, and the page shows it meanwhile. */
export function usePrinting(filter: Filter) {
  const [whole, setWhole] = useState<Api["WatchList"]>();
  const loading = useAction();
  useEffect(() => {
    if (!whole) return;
    addEventListener("afterprint", () => setWhole(undefined), { once: true });
    print();
  }, [whole]);
  const start = () => loading.run(() => loadWhole(filter).then(setWhole));
  return { whole, start, error: loading.error };
}
