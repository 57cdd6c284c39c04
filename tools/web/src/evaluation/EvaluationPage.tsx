// The page behind `evaluate --report`.
import { useMemo, useRef, useState } from "preact/hooks";

import { type Cell, ConfusionMatrix } from "../charts/ConfusionMatrix.tsx";
import { Classes } from "../components/ClassName.tsx";
import { Card, Notice, Page } from "../components/layout.tsx";
import { classScheme } from "../design/classes.ts";
import { countOf, formatCount } from "../design/format.ts";
import { CalibrationCard } from "./CalibrationCard.tsx";
import { countIn, type Evaluation, predictionsOf } from "./data.ts";
import { ErrorsCard } from "./ErrorsCard.tsx";
import { type ErrorFilter, noFilter } from "./filter.ts";
import { ClassScoresCard, HeadlineScores, OtherScoresCard } from "./scores.tsx";

function factsOf(data: Evaluation): [string, string][] {
  const facts: [string, string][] = [["Scored", countOf(data.reports, "report")]];
  if (data.unread > 0) facts.push(["Not read, counted as errors", formatCount(data.unread)]);
  if (data.unlabelled > 0) facts.push(["Left out, with no label", formatCount(data.unlabelled)]);
  return [...facts, ["Model", data.model], ["Lexicon", data.lexicon]];
}

export function EvaluationPage({ data }: { data: Evaluation }) {
  const scheme = useMemo(() => classScheme(data.class_names), [data]);
  const [filter, setFilter] = useState<ErrorFilter>(noFilter);
  const errorsHeading = useRef<HTMLHeadingElement>(null);

  const showErrors = (next: ErrorFilter) => {
    setFilter(next);
    errorsHeading.current?.focus({ preventScroll: true });
    errorsHeading.current?.scrollIntoView();
  };
  const selectCell = (cell: Cell) => {
    if (filter.label === cell.label && filter.predicted === cell.predicted) setFilter(noFilter);
    else showErrors({ ...noFilter, ...cell });
  };

  return (
    <Classes.Provider value={scheme}>
      <Page title="Evaluation" facts={factsOf(data)}>
        {data.errors.length > 0 && (
          <Notice>
            <strong>This file holds report text.</strong> Store and share it as patient data.
          </Notice>
        )}
        <HeadlineScores data={data} />
        <Card
          title="Confusion matrix"
          note={
            <>
              Right answers are blue and errors orange, shaded by their share of the row.{" "}
              <span class="screen-only">Choose a cell of errors to read its reports.</span>
            </>
          }
        >
          <ConfusionMatrix
            labels={data.class_names}
            predictions={predictionsOf(data)}
            count={(cell) => countIn(data, cell)}
            selected={filter}
            onSelect={selectCell}
          />
        </Card>
        <ClassScoresCard data={data} />
        <OtherScoresCard data={data} />
        {data.calibration && <CalibrationCard calibration={data.calibration} />}
        <ErrorsCard
          data={data}
          filter={filter}
          onFilter={setFilter}
          onTurn={(page) => showErrors({ ...filter, page })}
          headingRef={errorsHeading}
        />
      </Page>
    </Classes.Provider>
  );
}
