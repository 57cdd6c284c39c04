// One case with all that is needed to decide it. A decision leads on to the next.
import { useRef, useState } from "preact/hooks";

import { api, type Api, bodyOf, promptly, Refusal } from "../api/client.ts";
import { useAction, useQuery } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { Loaded, Problem } from "../components/states.tsx";
import { useSeen } from "../labelling/Desk.tsx";
import { useUnsaved } from "../labelling/drafts.tsx";
import { Shortcut } from "../labelling/Shortcut.tsx";
import { PatientButton } from "../patient/finding.tsx";
import { Comparison, Decisions, Reopening, Reports } from "./CaseCards.tsx";
import { DismissDialog, QueryDialog } from "./dialogs.tsx";
import { caseLink, listLink, queryOf, useFilter } from "./filters.tsx";
import { type Last, LastDecision } from "./LastDecision.tsx";
import { caseName } from "./parts.tsx";
import { promise } from "./terms.ts";

interface DeskProps {
  file: Api["CaseFile"];
  /** The query as the user has edited it. */
  draft: string | undefined;
  onEdit: (draft: string) => void;
  decide: (outcome: Api["Outcome"], note?: string) => Promise<void>;
}

function CaseDesk({ file, draft, onEdit, decide }: DeskProps) {
  const [dialog, setDialog] = useState<"dismiss" | "query">();
  const saving = useAction(useUnsaved().lock);
  const waiting = !useSeen() || saving.busy;
  const close = () => setDialog(undefined);
  const choice = (key: string, title: string, hint: string, press: () => void) => (
    <Shortcut name={key} waiting={waiting} onPress={press}>
      <span class="class-name">{title}</span>
      <span class="soft">{hint}</span>
    </Shortcut>
  );
  const lastQuery = file.history.find(({ outcome }) => outcome === "queried")?.note;
  const isReopened = file.case.outcome === "open" && !!file.case.decision;
  return (
    <div class="desk">
      <div class="desk-problem">
        <Problem title="Not saved." message={saving.error} />
      </div>
      <div class="stack">
        <Reopening one={file.case} />
        <Comparison one={file.case} />
        <Reports reports={file.reports} />
        <Decisions history={file.history} />
      </div>
      <div class="desk-answers" role="group" aria-label="Your decision" aria-busy={waiting}>
        <div class="card class-choices">
          {choice("c", "Confirm", "The audit is right. Follow it up in your coding system.", () =>
            saving.run(() => decide("confirmed")),
          )}
          {choice("d", "Dismiss…", "Nothing needs to change, for a reason.", () =>
            setDialog("dismiss"),
          )}
          {choice("q", "Query…", "Ask the clinician, from a neutral draft.", () =>
            setDialog("query"),
          )}
        </div>
        <p class="soft audit-caveat">
          A code needs the treating clinician’s documentation, and not a radiology report alone. No
          decision here changes a code.
        </p>
      </div>
      {dialog === "dismiss" && (
        <DismissDialog onSave={(reason) => decide("dismissed", reason)} onClose={close} />
      )}
      {dialog === "query" && (
        <QueryDialog
          draft={draft ?? (isReopened ? undefined : lastQuery) ?? file.case.query}
          onEdit={onEdit}
          onSave={(words) => decide("queried", words)}
          onClose={close}
        />
      )}
    </div>
  );
}

export function CasePage({ id, last }: { id: number; last: Last }) {
  const filter = useFilter();
  const params = { path: { id }, query: queryOf(filter) };
  // An undo may lead to the case that is already open.
  const query = useQuery(() => bodyOf(api.GET("/api/audit/cases/{id}", { params })), [last.undos]);
  const [draft, setDraft] = useState<string>();
  const [conflict, setConflict] = useState<string>();
  // The same decision keeps its key, so that it is stored once even if only the reply was lost.
  const keys = useRef(new Map<string, string>()).current;
  const go = (next: number | null) =>
    location.assign(next === null ? listLink(filter) : caseLink(next, filter));

  const decide = async (one: Api["AuditCase"], outcome: Api["Outcome"], note = "") => {
    const entry = { outcome, note, revision: one.revision };
    const key = keys.get(JSON.stringify(entry)) ?? crypto.randomUUID();
    keys.set(JSON.stringify(entry), key);
    const call = { params, ...promptly(), body: { ...entry, key } };
    try {
      const { decision, next } = await bodyOf(api.POST("/api/audit/cases/{id}/decisions", call));
      last.add({ ...decision, name: caseName(one) });
      go(next);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      setConflict(error.message);
      query.reload();
    }
  };
  const next = query.data?.next;
  return (
    <AppPage
      title="Audit case"
      lead={promise}
      controls={
        <>
          <PatientButton patientId={query.data?.case.patient_id} />
          <Shortcut name="l" class="quiet" onPress={() => go(null)}>
            List
          </Shortcut>
          {!!next && (
            <Shortcut name="s" class="quiet" onPress={() => go(next)}>
              Skip for now
            </Shortcut>
          )}
        </>
      }
    >
      <LastDecision last={last} hint="Press C, D or Q to decide. The next case follows." />
      <Problem title="Not saved." message={conflict} />
      <Loaded query={query}>
        {(file) =>
          !query.loading && (
            <CaseDesk
              file={file}
              draft={draft}
              onEdit={setDraft}
              decide={(outcome, note) => decide(file.case, outcome, note)}
            />
          )
        }
      </Loaded>
    </AppPage>
  );
}
