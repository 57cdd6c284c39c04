// The page behind `simulate --report`.
import "./simulation.css";

import { useState } from "preact/hooks";

import { Notice, Page } from "../components/layout.tsx";
import { countOf, formatCount } from "../design/format.ts";
import type { Simulation } from "./data.ts";
import { LabelsNeededCard } from "./LabelsNeededCard.tsx";
import { LearnerCard } from "./LearnerCard.tsx";

// Below this, one report moves accuracy by over half a point.
const smallTestSet = 200;

function factsOf(data: Simulation): [string, string][] {
  const splits = data.same_split ? "on one split" : "each on a new split";
  return [
    ["Pool", countOf(data.pool, "report")],
    ["Test set", countOf(data.test, "report")],
    ["Repeats", data.repeats > 1 ? `${formatCount(data.repeats)}, ${splits}` : "1"],
    ["Labels a step", formatCount(data.batch)],
    ["Seed", data.seed],
  ];
}

export function SimulationPage({ data }: { data: Simulation }) {
  const learners = [...new Set(data.curves.map(({ learner }) => learner))];
  const strategies = [...new Set(data.curves.map(({ strategy }) => strategy))];
  const [shown, setShown] = useState(strategies);
  const toggle = (name: string) =>
    setShown(strategies.filter((other) => shown.includes(other) !== (other === name)));

  return (
    <Page title="Learning curves" facts={factsOf(data)}>
      {data.test < smallTestSet && (
        <Notice>
          <strong>The test set is small.</strong> A few reports can move these scores by several
          points, macro-F1 most of all.
        </Notice>
      )}
      <p>
        Micro-F1 counts every report alike, and macro-F1 every class.{" "}
        {data.repeats > 1
          ? "Lines are means over the repeats. Bands are 95% intervals for those means, on these reports."
          : "One repeat gives no intervals."}
      </p>
      {strategies.length > 2 && (
        <fieldset class="choices screen-only">
          <legend>Show</legend>
          {strategies.map((name) => (
            <label key={name}>
              <input type="checkbox" checked={shown.includes(name)} onChange={() => toggle(name)} />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      {learners.map((learner) => (
        <LearnerCard key={learner} {...{ data, learner, shown }} />
      ))}
      <LabelsNeededCard data={data} shown={shown} />
    </Page>
  );
}
