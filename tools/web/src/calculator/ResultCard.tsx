// The prediction, and how far each feature pushed it.
import { useState } from "preact/hooks";

import type { Api } from "../api/client.ts";
import type { Query } from "../api/hooks.ts";
import { isDemo } from "../app/DemoNotice.tsx";
import { Card, Notice } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { featureWords } from "../design/features.ts";
import { countOf, formatPercent, words } from "../design/format.ts";
import { formatPrediction, formatPush, horizonOf, isRisk, looksAhead } from "./terms.ts";

const pushesAtFirst = 8;

interface Shown {
  part: Api["RiskPart"];
  answer: Api["RiskAnswer"];
}

function Pushes({ part, answer: { pushes } }: Shown) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? pushes : pushes.slice(0, pushesAtFirst);
  const rest = pushes.slice(shown.length);
  const largest = Math.abs(pushes[0]?.push ?? 1);
  const percent = (share: number) => `${String(50 * share)}%`;
  return (
    <div>
      <p class="soft">
        From a start of {formatPrediction(part, part.base)}
        {isRisk(part) && ", in percentage points"}. Pushes explain the model, and are not causes.
      </p>
      <ul class="pushes" aria-label="Pushes">
        {shown.map(({ name, value, push }) => (
          <li key={name}>
            <span>
              {featureWords(name)} <span class="soft">{value ?? "missing"}</span>
            </span>
            <svg aria-hidden="true">
              <rect
                class={push > 0 ? "up" : "down"}
                x={percent(1 + Math.min(push, 0) / largest)}
                width={percent(Math.abs(push) / largest)}
                y="20%"
                height="60%"
              />
              <line x1="50%" x2="50%" y2="100%" />
            </svg>
            <span class="number">{formatPush(part, push)}</span>
          </li>
        ))}
      </ul>
      {rest.length > 0 && (
        <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
          Show {rest.length} more, together{" "}
          {formatPush(
            part,
            rest.reduce((sum, { push }) => sum + push, 0),
          )}
        </button>
      )}
    </div>
  );
}

function Verdict({ part, answer, isBlank }: Shown & { isBlank: boolean }) {
  const { prediction, high_risk, doubt, entries } = answer;
  if (prediction === null) {
    return (
      <>
        <p class="prediction none">No result</p>
        <p>
          {isBlank ? "Enter the patient’s values." : `Because ${words(doubt ?? "")}.`}{" "}
          {!isBlank && isRisk(part) && "This does not mean a low risk."}
        </p>
      </>
    );
  }
  const known = entries.filter(({ value }) => value !== null).length;
  const doubted = entries.filter(({ problem }) => problem).map(({ name }) => featureWords(name));
  return (
    <>
      <p class="prediction">{formatPrediction(part, prediction)}</p>
      {part.threshold !== null && (
        <p>
          <span class={high_risk ? "badge caution" : "badge"}>
            {high_risk ? "High risk" : "Under the threshold"}
          </span>{" "}
          <span class="soft">High is from {formatPercent(part.threshold)}.</span>
        </p>
      )}
      {known < part.fields.length && (
        <p class="soft">
          It rests on {known} of {countOf(part.fields.length, "value")}.
        </p>
      )}
      {doubted.length > 0 && <p class="doubted">Check {doubted.join(", ")}.</p>}
    </>
  );
}

interface Props {
  part: Api["RiskPart"];
  /** Nothing is typed. */
  isBlank: boolean;
  query: Query<Api["RiskAnswer"]>;
}

export function ResultCard({ part, isBlank, query }: Props) {
  const subject = `${isRisk(part) ? "Risk of" : "Predicted"} ${featureWords(part.target)}`;
  return (
    <Card title={[subject, horizonOf(part.name)].filter(Boolean).join(", ")}>
      <div class="stack">
        {isDemo && (
          <Notice>This model learnt from invented patients. It says nothing of a real one.</Notice>
        )}
        <div class="result stack" aria-busy={query.loading}>
          <Loaded query={query}>
            {(answer) => (
              <>
                <div class="verdict" role="status">
                  <Verdict {...{ part, answer, isBlank }} />
                </div>
                {answer.pushes.length > 0 && <Pushes {...{ part, answer }} />}
              </>
            )}
          </Loaded>
        </div>
        <p class="soft">
          {looksAhead(part) &&
            "This risk ranks patients, and is not the chance of the event in those hours. "}
          <strong>This supports a clinician’s judgement, and does not replace it.</strong>
        </p>
      </div>
    </Card>
  );
}
