// Whether a trained model's probabilities can be taken at their word.
import { useMemo } from "preact/hooks";

import { CalibrationChart } from "../charts/CalibrationChart.tsx";
import { Card, Columns } from "../components/layout.tsx";
import { Score } from "../components/scores.tsx";
import { formatCount, formatScore } from "../design/format.ts";
import type { Calibration } from "./data.ts";

export function CalibrationCard({ calibration }: { calibration: Calibration }) {
  const points = useMemo(
    () =>
      calibration.bins.map((bin) => ({
        count: bin.reports,
        predicted: bin.mean_probability,
        observed: bin.accuracy,
        interval: bin.interval,
      })),
    [calibration],
  );
  return (
    <Card
      title="Calibration"
      note={
        <>
          Reports grouped by the probability of their predicted class. Below the dashed line, the
          model is too sure of itself. The mean gap (expected calibration error) is{" "}
          <strong>{formatScore(calibration.expected_error)}</strong>.
        </>
      }
    >
      <Columns>
        <CalibrationChart bins={points} unit="report" observed="Share right" />
        <div>
          <table class="ruled">
            <thead>
              <tr>
                <th scope="col">Probability</th>
                <th scope="col" class="number">
                  Reports
                </th>
                <th scope="col">Share right</th>
              </tr>
            </thead>
            <tbody>
              {calibration.bins.map(({ low, high, reports, accuracy, interval }) => (
                <tr key={low}>
                  <th scope="row">
                    {low.toFixed(1)}–{high.toFixed(1)}
                  </th>
                  <td class="number">{formatCount(reports)}</td>
                  <td>
                    <Score estimate={{ value: accuracy, interval }} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Columns>
    </Card>
  );
}
