// How many labels each learner and strategy needs to reach a score.
import { useState } from "preact/hooks";

import { LineName } from "../charts/LearningCurves.tsx";
import { Card, WideTable } from "../components/layout.tsx";
import { Score } from "../components/scores.tsx";
import { formatCount, formatScore } from "../design/format.ts";
import {
  type Average,
  averages,
  averageTitles,
  labelsNeeded,
  pointsOf,
  type SimulatedCurve,
  type Simulation,
} from "./data.ts";
import { strategyStyle } from "./styles.ts";

const targets = [0.5, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.98];

function Row(props: { data: Simulation; curve: SimulatedCurve; average: Average }) {
  const points = pointsOf(props.data, props.curve, props.average);
  return (
    <tr>
      <th scope="row">{props.curve.learner}</th>
      <th scope="row">
        <LineName {...strategyStyle(props.curve.strategy)} />
      </th>
      {targets.map((target) => {
        const needed = labelsNeeded(points, target);
        return (
          <td class="number" key={target}>
            {needed === undefined ? "–" : formatCount(needed)}
          </td>
        );
      })}
      {points.slice(-1).map(({ labels, value, interval }) => (
        <td key={labels}>
          {interval ? <Score estimate={{ value, interval }} /> : formatScore(value)}
        </td>
      ))}
    </tr>
  );
}

export function LabelsNeededCard({ data, shown }: { data: Simulation; shown: readonly string[] }) {
  const [average, setAverage] = useState<Average>("micro");
  return (
    <Card
      title="Labels needed"
      note="The number of labels from which the mean stays at each score or above, to the end of the run. A dash means that the run ended below it."
    >
      <fieldset class="choices">
        <legend>Score</legend>
        {averages.map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name="average"
              checked={choice === average}
              onChange={() => setAverage(choice)}
            />
            {averageTitles[choice]}
          </label>
        ))}
      </fieldset>
      <WideTable label="Labels needed for each score">
        <table class="ruled labels-needed">
          <thead>
            <tr>
              <th scope="col">Learner</th>
              <th scope="col">Strategy</th>
              {targets.map((target) => (
                <th scope="col" class="number" key={target}>
                  {target.toFixed(2)}
                </th>
              ))}
              <th scope="col">Final score</th>
            </tr>
          </thead>
          <tbody>
            {data.curves
              .filter(({ strategy }) => shown.includes(strategy))
              .map((curve) => (
                <Row key={curve.learner + curve.strategy} {...{ data, curve, average }} />
              ))}
          </tbody>
        </table>
      </WideTable>
    </Card>
  );
}
