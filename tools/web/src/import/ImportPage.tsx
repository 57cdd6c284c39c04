// Brings a file of reports or a clinical table in: choose it, check its columns, import it.
// A risk model skips the check.
import "./ImportPage.css";

import { useState } from "preact/hooks";

import { api, type Api, bodyOf, fileCall } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { link } from "../app/route.ts";
import { useSession } from "../app/session.ts";
import { Icon } from "../components/Icon.tsx";
import { Card, Facts, Notice } from "../components/layout.tsx";
import { Empty, Problem } from "../components/states.tsx";
import { formatCount } from "../design/format.ts";
import { withFields } from "./fields.ts";
import { PreviewCard } from "./PreviewCard.tsx";
import { importModel, isModelFile, ModelOutcome } from "./riskModel.tsx";

const largest = 2 ** 30; // Bytes. The server would hang up on more, before it could say why.

function upload(file: File): Promise<Api["Preview"]> {
  if (file.size > largest) {
    return Promise.reject(new Error("The file is over 1 GiB. Split it, or use clotscan import."));
  }
  return bodyOf(api.POST("/api/uploads", fileCall(file)));
}

const hasRows = ({ added, updated, unchanged }: Api["Tally"]) => added + updated + unchanged > 0;

const countsOf = (noun: string, tally: Api["Tally"]): Record<string, number> =>
  hasRows(tally)
    ? {
        [`New ${noun}`]: tally.added,
        [`Changed ${noun}`]: tally.updated,
        [`Unchanged ${noun}`]: tally.unchanged,
      }
    : {};

function Outcome({ name, imported }: { name: string; imported: Api["Imported"] }) {
  const { encounters, code_lists, measurements, drug_orders } = imported;
  const { added, unchanged, updated, revised, withdrawn, measurements_withdrawn } = imported;
  // A feed holds both reports and measurements.
  const isClinical =
    added + unchanged + updated + revised + withdrawn === 0 &&
    (measurements_withdrawn > 0 ||
      [encounters, code_lists, measurements, drug_orders].some(hasRows));
  const counts: Record<string, number> = {
    ...(!isClinical && {
      "New reports": added,
      "Already here": unchanged,
      "With new details": updated,
      "With new text": revised,
      ...(withdrawn > 0 && { Withdrawn: withdrawn }),
      Labels: imported.labels,
    }),
    ...countsOf("encounters", encounters),
    ...countsOf("code lists", code_lists),
    ...countsOf("measurements", measurements),
    ...(measurements_withdrawn > 0 && { "Withdrawn measurements": measurements_withdrawn }),
    ...countsOf("drug orders", drug_orders),
    ...(imported.codes_removed > 0 && { "Codes removed": imported.codes_removed }),
  };
  return (
    <Card title={`Imported ${name}`}>
      <div class="stack">
        <div role="status">
          <Facts
            facts={Object.entries(counts).map(([title, count]) => [title, formatCount(count)])}
          />
        </div>
        {imported.notes.map((note) => (
          <Notice key={note}>{withFields(note)}</Notice>
        ))}
        <div class="row">
          <a class="button primary" href={link(isClinical ? "audit" : "label")}>
            {isClinical ? "Open the audit" : "Start labelling"}
          </a>
          <a href={link("archive")}>Open the archive</a>
        </div>
      </div>
    </Card>
  );
}

export function ImportPage() {
  if (!useSession().demo) return <Importer />;
  return (
    <AppPage title="Import">
      <Empty icon="upload" title="The demo takes no files">
        <p>
          Its pages say that the data is invented, so nothing real may join it. For your own files,
          start <code class="nowrap">clotscan serve site.clotscan</code> and import them there.
        </p>
        <p>
          To try that first, <code class="nowrap">clotscan generate 5839 --hospital samples</code>{" "}
          writes this hospital as files.
        </p>
      </Empty>
    </AppPage>
  );
}

function Importer() {
  const [step, setStep] = useState<{
    name: string;
    preview?: Api["Preview"];
    imported?: Api["Imported"];
    stored?: Api["RiskModelImport"];
  }>();
  const uploading = useAction();
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
    setStep(undefined);
    uploading.run(async () => {
      if (await isModelFile(file)) setStep({ name: file.name, stored: await importModel(file) });
      else setStep({ name: file.name, preview: await upload(file) });
    });
  };
  return (
    <AppPage title="Import" lead="Importing a file again adds nothing twice.">
      {step?.imported && <Outcome name={step.name} imported={step.imported} />}
      {step?.stored && <ModelOutcome {...step.stored} />}
      {step?.preview ? (
        <PreviewCard
          name={step.name}
          first={step.preview}
          onCancel={() => setStep(undefined)}
          onImport={(imported) => setStep({ name: step.name, imported })}
        />
      ) : (
        <label class="card empty drop-zone">
          <Icon name="upload" />
          <strong>{uploading.busy ? "Uploading…" : "Choose a file, or drop it here"}</strong>
          <span class="soft">
            Reports, encounters, diagnoses, measurements or drug orders, as CSV, Excel, JSON Lines
            or Parquet, or a feed in HL7 or FHIR. You will see its columns before anything is
            imported. A risk model’s file is imported at once.
          </span>
          <input
            type="file"
            title=""
            disabled={uploading.busy}
            onChange={(event) => choose(event.currentTarget)}
          />
        </label>
      )}
      <Problem title="Not uploaded." message={uploading.error} />
    </AppPage>
  );
}
