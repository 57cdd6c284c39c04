// The coding audit: where imaging and ICD codes disagree.
import "./audit.css";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useCatchingUp, useQuery } from "../api/hooks.ts";
import { AppPage, ImportLink, MissingPage } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { Notice } from "../components/layout.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { Tabs } from "../components/Tabs.tsx";
import { countOf } from "../design/format.ts";
import { CasePage } from "./CasePage.tsx";
import { CodeSettings } from "./CodeSettings.tsx";
import { ExportCases } from "./ExportCases.tsx";
import { type Last, LastDecision, useLast } from "./LastDecision.tsx";
import { Summary } from "./Summary.tsx";
import { promise } from "./terms.ts";
import { Worklist } from "./Worklist.tsx";

const tabs = { "": "Worklist", summary: "Summary", codes: "Codes" };

function NoCodes({ hasEncounters }: { hasEncounters: boolean }) {
  return (
    <Empty icon="checklist" title="Import diagnoses to start the audit">
      <p>
        The audit finds clots that imaging shows and ICD codes miss. Besides the reports, it needs a
        table with <code>encounter_id</code> and <code>code</code>, or columns <code>dx1</code>,{" "}
        <code>dx2</code> and so on.
      </p>
      {!hasEncounters && (
        <p>
          If the reports name no encounter, add a table of encounters with their patients and times.
        </p>
      )}
      <ImportLink what="diagnoses" />
    </Empty>
  );
}

interface Props {
  tab: string;
  last: Last;
}

function Overview({ tab, last }: Props) {
  const query = useQuery(() => bodyOf(api.GET("/api/audit/totals")));
  useCatchingUp(query);

  const show = (totals: Api["AuditTotals"]) => {
    if (tab === "codes") return <CodeSettings onSave={query.reload} />;
    if (!totals.has_diagnoses) return <NoCodes hasEncounters={totals.has_encounters} />;
    return (
      <>
        {totals.pending > 0 && (
          <Notice>The audit is catching up: {countOf(totals.pending, "change")} to go.</Notice>
        )}
        {tab === "summary" ? <Summary totals={totals} /> : <Worklist totals={totals} />}
      </>
    );
  };
  return (
    <AppPage
      title="Coding audit"
      lead={promise}
      controls={tab === "" && query.data?.has_diagnoses && <ExportCases />}
    >
      <Tabs
        label="Coding audit"
        tabs={Object.entries(tabs).map(([path, title]) => ({
          title,
          href: link(path ? `audit/${path}` : "audit"),
          open: path === tab,
        }))}
      />
      {tab === "" && last.latest && <LastDecision last={last} />}
      <Loaded query={query}>{show}</Loaded>
    </AppPage>
  );
}

export function AuditPage() {
  const [, part = ""] = useRoute().path;
  const last = useLast();
  if (/^\d+$/.test(part)) return <CasePage key={part} id={Number(part)} last={last} />;
  return Object.hasOwn(tabs, part) ? <Overview tab={part} last={last} /> : <MissingPage />;
}
