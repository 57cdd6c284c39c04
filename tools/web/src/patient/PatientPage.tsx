// All that is known of one patient, on one timeline.
import "./patient.css";

import { useEffect, useMemo, useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { type Query, useQuery } from "../api/hooks.ts";
import { AppPage, MissingPage } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { saveFile } from "../archive/download.ts";
import { ExportButton } from "../archive/ExportButton.tsx";
import { Card, Notice } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { countOf } from "../design/format.ts";
import { EpisodesCard } from "./EpisodesCard.tsx";
import { EventList } from "./EventList.tsx";
import { eventsOf, isStay } from "./events.ts";
import { FindPage } from "./finding.tsx";
import { RiskCard } from "./RiskCard.tsx";
import { describePerson } from "./terms.ts";
import { TimeAxis } from "./TimeAxis.tsx";

function Who({ timeline: { patient_id, encounters } }: { timeline: Api["Timeline"] }) {
  const known = encounters.findLast(({ age, sex }) => age !== null || sex);
  return (
    <p class="row patient-name">
      <strong>
        <bdi>{patient_id || "No ID"}</bdi>
      </strong>{" "}
      {known && describePerson(known)}
    </p>
  );
}

/** The report to mark, which is brought into view each time that it is chosen. */
function useChosenReport() {
  const [chosen, setChosen] = useState({ report: Number(useRoute().parameters.report) });
  useEffect(() => {
    const line = document.querySelector<HTMLElement>('.events [aria-current="true"]');
    line?.closest("details")?.setAttribute("open", "");
    line?.focus();
  }, [chosen]);
  return { chosen: chosen.report, choose: (report: number) => setChosen({ report }) };
}

interface RecordProps {
  timeline: Api["Timeline"];
  risks: Query<Api["PatientRisks"]>;
}

function PatientRecord({ timeline, risks }: RecordProps) {
  const { chosen, choose } = useChosenReport();
  const { dated, undated } = useMemo(() => eventsOf(timeline), [timeline]);
  const { stays = [], improvements = [], models = [] } = risks.data ?? {};
  const latest = [dated.at(-1)?.time, stays[0]?.stay.scored_at].filter(Boolean).sort().at(-1);
  const predicts = models.some(({ recipe }) => recipe === "improvement");
  return (
    <>
      {timeline.omitted > 0 && (
        <Notice>
          The earliest {countOf(timeline.omitted, "item")} of this record cannot be shown. An ID
          with so many may stand for several people.
        </Notice>
      )}
      {latest && <TimeAxis timeline={timeline} latest={latest} onChoose={choose} />}
      <div class="patient-record">
        <EpisodesCard
          timeline={timeline}
          improvements={predicts ? improvements : []}
          onChoose={choose}
        />
        {timeline.encounters.some(isStay) && (
          <div class="risk-column">
            <Loaded query={risks}>{(loaded) => <RiskCard risks={loaded} />}</Loaded>
          </div>
        )}
        <Card title="Timeline">
          {dated.length > 0 && <EventList events={dated} timeline={timeline} chosen={chosen} />}
          {undated.length > 0 && (
            <>
              <h3 class="undated">Without a date</h3>
              <EventList events={undated} timeline={timeline} chosen={chosen} />
            </>
          )}
          {!latest && undated.length === 0 && <p class="patient-none">Nothing is on record now.</p>}
        </Card>
      </div>
    </>
  );
}

function TimelinePage({ id }: { id: number }) {
  const query = useQuery(() => bodyOf(api.GET("/api/patients/{id}", withId(id))));
  const risks = useQuery(() => bodyOf(api.GET("/api/patients/{id}/risks", withId(id))));
  const controls = (
    <>
      <a class="button quiet" href={link("patient")}>
        Find another
      </a>
      <button type="button" onClick={() => print()}>
        Print
      </button>
      <ExportButton
        about="It has a row for each encounter, episode and report, with the deciding sentence."
        download={async (format) => {
          const params = { path: { id }, query: { format } };
          saveFile(
            `timeline.${format}`,
            await bodyOf(api.GET("/api/patients/{id}/export", { params, parseAs: "blob" })),
          );
        }}
      />
    </>
  );
  return (
    <AppPage
      title="Patient"
      lead={query.data && <Who timeline={query.data} />}
      controls={query.data && controls}
    >
      <Loaded query={query}>
        {(timeline) => <PatientRecord timeline={timeline} risks={risks} />}
      </Loaded>
    </AppPage>
  );
}

export function PatientPage() {
  const [, number] = useRoute().path;
  if (number === undefined) return <FindPage />;
  return /^\d+$/.test(number) ? <TimelinePage key={number} id={Number(number)} /> : <MissingPage />;
}
