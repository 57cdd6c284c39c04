// Downloads labels, predictions and findings.
import { useSession } from "../app/session.ts";
import { downloadExport } from "./download.ts";
import { ExportButton } from "./ExportButton.tsx";

const kinds = {
  classes: "Every report, with its label or prediction",
  labels: "Labelled reports",
  predictions: "The model’s predictions",
  findings: "Findings, as corrected",
  history: "Every answer, note and undo",
};

export function ExportArchive() {
  const { may } = useSession();
  return (
    <ExportButton
      about="It covers the whole archive, whatever the search."
      tables={may("admin") ? { ...kinds, log: "The log" } : kinds}
      download={(format, field) =>
        downloadExport({
          kind: field("table") as keyof typeof kinds,
          format,
          text: field("text") !== "",
        })
      }
    >
      <label class="row">
        <input type="checkbox" name="text" /> Include report text, evidence and notes
      </label>
    </ExportButton>
  );
}
