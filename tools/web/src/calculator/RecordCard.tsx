// What a risk model was trained on and how it scored, and its removal.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useSession } from "../app/session.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Form } from "../components/forms.tsx";
import { Card, Facts, Notice } from "../components/layout.tsx";
import { ScoreList, type TitledScore } from "../components/scores.tsx";
import { countOf, formatCount, formatNumber } from "../design/format.ts";
import { isRisk } from "./terms.ts";

function scoreOf(part: Api["RiskPart"], key: string) {
  const found = part.scores.find((score) => score.key === key)?.estimate;
  return found ? { value: found.value, interval: [found.low, found.high] as const } : null;
}

function scoresOf(part: Api["RiskPart"]): TitledScore[] {
  const titles: Record<string, string> = isRisk(part)
    ? {
        auc: "AUC (chance scores 0.5)",
        brier: "Brier score (lower is better)",
        sensitivity: "Sensitivity",
        specificity: "Specificity",
        ppv: "Positive predictive value",
        npv: "Negative predictive value",
      }
    : {
        r2: "R² (the mean alone scores 0)",
        rmse: "Root mean squared error",
        mae: "Mean absolute error",
        calibration_slope: "Calibration slope",
      };
  return Object.entries(titles).map(([key, title]) => ({
    title,
    estimate: scoreOf(part, key),
    format: isRisk(part) ? undefined : formatNumber,
  }));
}

export function ChanceNotice({ part }: { part: Api["RiskPart"] }) {
  const [key, chance] = isRisk(part) ? ["auc", 0.5] : ["r2", 0];
  if ((scoreOf(part, key)?.interval[0] ?? chance) > chance) return null;
  return (
    <Notice>
      <strong>Its test does not show that this model beats chance.</strong> See its scores below.
    </Notice>
  );
}

function describe({ rows, patients, events }: Api["RiskCohort"]): string {
  const people = countOf(patients, "patient");
  const size = rows === patients ? people : `${countOf(rows, "row")} of ${people}`;
  return events === null ? size : `${size}, ${formatCount(events)} with the event`;
}

interface Props {
  model: Api["RiskModel"];
  part: Api["RiskPart"];
  onRemove: () => void;
}

export function RecordCard({ model, part, onRemove }: Props) {
  const { may } = useSession();
  const [asking, setAsking] = useState(false);
  const remove = () => bodyOf(api.DELETE("/api/risk/models/{id}", withId(model.id))).then(onRemove);
  const facts = {
    Table: part.table,
    "Trained on": describe(part.training),
    "Tested on": describe(part.test),
    Learner: part.learner,
    ...(isRisk(part) && { "Threshold by": part.threshold_rule }),
    Fingerprint: model.fingerprint,
  };
  return (
    <Card
      title="About this model"
      note="Scores are on patients that it had not seen, with 95% intervals. They may not hold for other kinds of patients."
    >
      <div class={isRisk(part) ? "stack" : "stack amounts"}>
        <Facts facts={Object.entries(facts)} />
        <ScoreList scores={scoresOf(part)} />
        {part.notes.length > 0 && (
          <details class="training-notes">
            <summary>{countOf(part.notes.length, "note")} from training</summary>
            <ul>
              {part.notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </details>
        )}
        {may("admin") && (
          <div class="screen-only">
            <button type="button" onClick={() => setAsking(true)}>
              Remove this model
            </button>
          </div>
        )}
      </div>
      {asking && (
        <Dialog title={`Remove ${model.name}?`} onClose={() => setAsking(false)}>
          <Form submit="Remove" onSubmit={remove}>
            <p>Nobody can use it until its file is imported again.</p>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
