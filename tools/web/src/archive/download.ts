// Saves a file from the page.
import { api, bodyOf } from "../api/client.ts";
import type { operations } from "../api/schema.d.ts";
import { isDemo } from "../app/DemoNotice.tsx";

export const exportFormats = { csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" };

/** `name` never names a patient. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  const download = isDemo ? `invented-${name}` : name;
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}

type Query = NonNullable<operations["exportReports"]["parameters"]["query"]>;

/** Fetched first, since a plain link would save an error message as if it were the export. */
export async function downloadExport(query: Query & Required<Pick<Query, "kind" | "format">>) {
  const file = await bodyOf(api.GET("/api/export", { params: { query }, parseAs: "blob" }));
  saveFile(`${query.kind}.${query.format}`, file);
}
