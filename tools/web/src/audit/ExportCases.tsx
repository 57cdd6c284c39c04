// Downloads the worklist as it is filtered.
import { downloadExport } from "../archive/download.ts";
import { ExportButton } from "../archive/ExportButton.tsx";
import { queryOf, useFilter } from "./filters.tsx";

export function ExportCases() {
  const filter = useFilter();
  return (
    <ExportButton
      about="It has the cases that the filters let through, on all pages."
      download={(format, field) =>
        downloadExport({ ...queryOf(filter), kind: "audit", format, text: field("text") !== "" })
      }
    >
      <label class="row">
        <input type="checkbox" name="text" defaultChecked /> Include evidence, queries and notes
      </label>
    </ExportButton>
  );
}
