// Who had a clot, was it ours, and was it coded.
import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage, NoReports } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { useSession } from "../app/session.ts";
import { Notice } from "../components/layout.tsx";
import { formatCount, formatPercent } from "../design/format.ts";
import { CaptureCard } from "./CaptureCard.tsx";
import { Figures } from "./Figures.tsx";
import { Filters, useFilter } from "./filters.tsx";
import { HasRows } from "./links.tsx";
import { EpisodesPage, StaysPage } from "./lists.tsx";
import { Section } from "./Section.tsx";
import { periodOf } from "./terms.ts";
import { WaitingCard } from "./WaitingCard.tsx";

function AuditFigure({ capture: { coded, of, share } }: { capture: Api["Captured"] }) {
  if (!share) return <>Whether each episode has an ICD code for VTE.</>;
  return (
    <>
      This counts episodes. The audit counts each encounter with a positive report, follow-ups and
      chronic clots too, in all months, and finds{" "}
      <a href={link("audit/summary")}>
        {formatPercent(share.value)} ({formatCount(coded)} of {formatCount(of)})
      </a>
      .
    </>
  );
}

function NoAdmissions() {
  const { may } = useSession();
  return (
    <Notice>
      Rates and origins need a table of encounters, with their patients and times of admission and
      discharge. {may("admin") ? <a href={link("import")}>Import one</a> : "Ask an admin for one"}.
    </Notice>
  );
}

function isEmpty({ has_admissions, rates, waiting }: Api["Overview"]) {
  const isUnread = rates.months.every(({ coverage }) => coverage === "no_reports");
  return !has_admissions && isUnread && Object.values(waiting).every((count) => count === 0);
}

function RatesPage() {
  const filter = useFilter();
  const { reports } = useSession();
  const query = useQuery(
    () => bodyOf(api.GET("/api/overview", { params: { query: filter } })),
    [filter],
  );
  const selection = query.data?.rates.selection;
  // The session's count is as old as the sign-in.
  if (reports === 0 && query.data && isEmpty(query.data)) {
    return (
      <AppPage title="Overview">
        <NoReports />
      </AppPage>
    );
  }
  return (
    <Section
      title="Overview"
      lead={selection && `VTE by imaging, ${periodOf(selection)}.`}
      query={query}
      filter={selection ?? filter}
      tables={{ rates: "Rates by month", classes: "Rates by class", wards: "Rates by ward" }}
    >
      {({ rates, choices, has_admissions, audit_capture, waiting }) => (
        <HasRows.Provider value>
          <Filters choices={choices} usual={rates.selection} />
          {!has_admissions && <NoAdmissions />}
          <div class="stack" aria-busy={query.loading}>
            <Figures rates={rates}>
              <CaptureCard rates={rates} note={<AuditFigure capture={audit_capture} />} />
              <WaitingCard waiting={waiting} />
            </Figures>
          </div>
        </HasRows.Provider>
      )}
    </Section>
  );
}

export function OverviewPage() {
  const [path] = useRoute().path;
  if (path === "episodes") return <EpisodesPage />;
  return path === "stays" ? <StaysPage /> : <RatesPage />;
}
