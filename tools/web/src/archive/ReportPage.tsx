// One report: its label, which can be changed here, its history, and reports like it.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { useRoute } from "../app/route.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatTime } from "../design/format.ts";
import { Desk } from "../labelling/Desk.tsx";
import { EntryClass, EntryRemarks, LastAnswer, saveAnswer } from "../labelling/entries.tsx";
import { Help } from "../labelling/Help.tsx";
import { Verdict, ViewSuggestion } from "../labelling/Suggestion.tsx";
import { PatientButton } from "../patient/finding.tsx";
import { patientLink } from "../patient/terms.ts";
import { reportColumns, RowClass } from "./rows.tsx";

const historyColumns: Column<Api["Entry"]>[] = [
  {
    title: "Who",
    cell: ({ user, time }) => (
      <>
        {user}
        <p class="soft">{formatTime(time)}</p>
      </>
    ),
  },
  {
    title: "Answer",
    kind: "fill",
    cell: (entry) => (
      <>
        <EntryClass entry={entry} />
        <EntryRemarks entry={entry} />
      </>
    ),
  },
];

const similarColumns: Column<Api["Neighbour"]>[] = [
  ...reportColumns(({ report }: Api["Neighbour"]) => report),
  { title: "Class", cell: ({ report }) => <RowClass row={report} /> },
];

function Similar({ id }: { id: number }) {
  const query = useQuery(() => bodyOf(api.GET("/api/reports/{id}/similar", withId(id))));
  return (
    <Card title="Similar reports" note="By their wording, the closest first.">
      <Loaded query={query}>
        {(rows) =>
          rows.length > 0 ? (
            <Table label="Closest reports" columns={similarColumns} rows={rows} />
          ) : (
            <p>None was found.</p>
          )
        }
      </Loaded>
    </Card>
  );
}

function Standing({ view }: { view: Api["ReportView"] }) {
  if (!view.label) return <ViewSuggestion view={view} />;
  return (
    <>
      <Verdict title="Labelled">
        <ClassName name={view.label} />
      </Verdict>
      {view.reading && (
        <p class="soft">
          The model reads <ClassName name={view.reading.label} />
        </p>
      )}
    </>
  );
}

function offerOf({ own, label, reading }: Api["ReportView"]) {
  if (own?.label) return { label: own.label, title: "Save" };
  const shown = label ?? reading?.label;
  return shown ? { label: shown, title: "Accept" } : undefined;
}

function WaysOut({ id, view }: { id: number; view: Api["ReportView"] | undefined }) {
  const patient = Number(useRoute().parameters.patient);
  if (patient) {
    return (
      <a class="button secondary" href={patientLink(patient, id)}>
        ← Back to the patient
      </a>
    );
  }
  return (
    <>
      <button type="button" class="quiet" onClick={() => history.back()}>
        ← Back
      </button>
      {/* The timeline would give away the class of a report that is read blind. */}
      {view && !view.blind && <PatientButton patientId={view.report.patient_id} report={id} />}
    </>
  );
}

export function ReportPage({ id }: { id: number }) {
  const query = useQuery(() => bodyOf(api.GET("/api/reports/{id}", withId(id))));
  const [saved, setSaved] = useState<Api["Entry"]>();
  const refresh = (entry?: Api["Entry"]) => {
    setSaved(entry);
    query.reload();
  };
  const show = (view: Api["ReportView"]) => (
    <Desk
      view={view}
      banner={<Standing view={view} />}
      offer={offerOf(view)}
      skip="Save without a class"
      save={async (answer) => {
        const body = { ...answer, keep: answer.label === null };
        refresh((await saveAnswer("labels", view.report, body)).entry);
      }}
    >
      {view.history.length > 0 && (
        <Card title="History" note="Nothing is ever removed from it.">
          <Table label="Answers" columns={historyColumns} rows={view.history} />
        </Card>
      )}
      {!view.blind && <Similar id={id} />}
    </Desk>
  );
  return (
    <AppPage
      title="Report"
      controls={
        <>
          <WaysOut id={id} view={query.data} />
          <Help />
        </>
      }
    >
      <LastAnswer
        entry={saved}
        hint="Press a class’s number to save it as your label, or S to save only a flag or a note."
        onUndo={() => refresh()}
      />
      <Loaded query={query}>{(view) => !query.loading && show(view)}</Loaded>
    </AppPage>
  );
}
