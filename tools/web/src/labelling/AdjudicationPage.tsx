// Reports on which two readers differ, one at a time.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { link } from "../app/route.ts";
import { Empty, Loaded } from "../components/states.tsx";
import { countOf } from "../design/format.ts";
import { Desk } from "./Desk.tsx";
import { EntryClass, EntryRemarks, LastAnswer, saveAnswer } from "./entries.tsx";
import { Help } from "./Help.tsx";
import { Shortcut } from "./Shortcut.tsx";
import { Verdict } from "./Suggestion.tsx";

const findDispute = (offset: number) =>
  bodyOf(api.GET("/api/disputes", { params: { query: { offset, limit: 1 } } }));

/** The first after those that were put off. Past the end, the queue starts again. */
async function loadDispute(putOff: number) {
  const found = await findDispute(putOff);
  const offset = putOff < found.total ? putOff : 0;
  const {
    total,
    items: [dispute],
  } = offset === putOff ? found : await findDispute(0);
  if (!dispute) return null;
  const view = await bodyOf(api.GET("/api/reports/{id}", withId(dispute.report.id)));
  return { total, offset, view, readings: dispute.entries };
}

function Readings({ entries }: { entries: Api["Entry"][] }) {
  return (
    <ul class="fields" aria-label="Readings">
      {entries.map((entry) => (
        <li key={entry.id} class="dispute-reading">
          <Verdict title={entry.user}>
            <EntryClass entry={entry} />
          </Verdict>
          <EntryRemarks entry={entry} />
        </li>
      ))}
    </ul>
  );
}

function NoDisputes() {
  return (
    <Empty icon="scales" title="No disagreement is waiting">
      <p>
        When two people give one report different classes, it comes here to be settled. An admin
        sets the share of reports that are read twice in <a href={link("settings")}>Settings</a>.
      </p>
    </Empty>
  );
}

export function AdjudicationPage() {
  const [offset, setOffset] = useState(0);
  const [settled, setSettled] = useState<Api["Entry"][]>([]);
  const query = useQuery(() => loadDispute(offset), [offset]);
  const go = (place: number, entries = settled) => {
    setOffset(place);
    setSettled(entries);
    query.reload();
  };
  const open = query.data;
  return (
    <AppPage
      title="Adjudication"
      lead={open && `${countOf(open.total, "disagreement")} waiting`}
      controls={
        <>
          {open && open.total > 1 && (
            <Shortcut name="s" class="quiet" onPress={() => go(open.offset + 1)}>
              Skip for now
            </Shortcut>
          )}
          <Help />
        </>
      }
    >
      <LastAnswer
        entry={settled[0]}
        hint={open ? "The class that you choose outranks both readings." : ""}
        onUndo={() => go(offset, settled.slice(1))}
      />
      <Loaded query={query}>
        {(dispute) => {
          if (query.loading) return null;
          if (!dispute) return <NoDisputes />;
          const { view, readings } = dispute;
          const save = async (answer: Api["Answer"]) => {
            const { entry } = await saveAnswer("adjudication", view.report, answer);
            go(dispute.offset, [entry, ...settled]);
          };
          return <Desk view={view} banner={<Readings entries={readings} />} save={save} />;
        }}
      </Loaded>
    </AppPage>
  );
}
