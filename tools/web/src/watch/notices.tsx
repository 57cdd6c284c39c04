// What the watch list lacks, and what to import or train for it.
import type { Api } from "../api/client.ts";
import { ImportLink } from "../app/AppPage.tsx";
import { useSession } from "../app/session.ts";
import { Empty, Problem } from "../components/states.tsx";
import { formatClock, formatHours } from "../design/clock.ts";
import { kindsOf } from "./risks.tsx";

export function NobodyInHospital() {
  return (
    <Empty icon="pulse" title="Import today’s stays to start the watch list">
      <p>
        It lists each stay that has no discharge yet. It needs a table with{" "}
        <code>encounter_id</code>, <code>patient_id</code>, <code>admitted</code>,{" "}
        <code>discharged</code> and <code>ward</code>, and for the risks a table of vital signs and
        labs.
      </p>
      <ImportLink what="stays" />
    </Empty>
  );
}

export function OutOfDate({ list: { out_of_date, as_of, age_hours } }: { list: Api["WatchList"] }) {
  if (!out_of_date) return null;
  return (
    <Problem
      title={`This list is ${formatHours(age_hours ?? 0)} old.`}
      message={`It shows ${formatClock(as_of)}, and not today. Import the latest stays and measurements.`}
    />
  );
}

const recipes = { warning: "12- and 24-hour risks", blood: "blood-count risk" };

export function MissingModels({ models }: Pick<Api["WatchList"], "models">) {
  const { workspace } = useSession();
  const missing = Object.entries(recipes).filter(
    ([name]) => !kindsOf(models).some(({ recipe }) => recipe === name),
  );
  if (missing.length === 0) return null;
  return (
    <div class="notice screen-only" role="note">
      <p>
        <strong>
          No model gives the {missing.map(([, risks]) => risks).join(" or the ")} yet.
        </strong>{" "}
        Import past stays with their measurements, and then train on them:
      </p>
      {missing.map(([recipe]) => (
        <p key={recipe}>
          <code>
            clotscan risk train {recipe} {workspace} --store
          </code>
        </p>
      ))}
    </div>
  );
}
