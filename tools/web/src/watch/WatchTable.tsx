// The rows of the watch list. What is old or unknown is marked, so that it never reads as low.
import type { Api } from "../api/client.ts";
import { ClassName } from "../components/ClassName.tsx";
import { WideTable } from "../components/layout.tsx";
import { formatClock, formatDay, formatHours } from "../design/clock.ts";
import { capitalised } from "../design/format.ts";
import { describePerson, patientLink } from "../patient/terms.ts";
import { useFilter } from "./filters.tsx";
import { freshHours, improveItems, ImproveScore, Reasons, Risk, type RiskKind } from "./risks.tsx";

const isStale = ({ data_age_hours: hours }: Api["WatchRow"]) =>
  hours === null || hours > freshHours;

function DataAge({ row }: { row: Api["WatchRow"] }) {
  const { data_age_hours: hours, measured } = row;
  if (hours === null) return <span class="badge caution">No data</span>;
  const age = capitalised(formatHours(hours));
  return (
    <p class="soft" title={`Last measured ${formatClock(measured)}`}>
      {isStale(row) ? <span class="badge caution">Stale: {age}</span> : age}
    </p>
  );
}

interface RowProps {
  row: Api["WatchRow"];
  kinds: readonly RiskKind[];
}

/** The reasons for a risk that is high, or else for the one that orders the list. */
function Why({ row: { stay }, kinds }: RowProps) {
  const { sort } = useFilter();
  const ranked = kinds.toSorted((a, b) => Number(b.key === sort) - Number(a.key === sort));
  const scored = ranked.filter(({ key }) => stay[key].value !== null);
  const shown = scored.find(({ key }) => stay[key].high) ?? scored[0];
  const [first] = ranked;
  if (!shown) return first ? <p class="soft">{capitalised(stay[first.key].why_not)}.</p> : null;
  return (
    <>
      {shown !== first && <p class="soft">Of the {shown.title.toLowerCase()}:</p>}
      <Reasons reasons={stay[shown.key].reasons} />
    </>
  );
}

function RiskCells({ row, kinds }: RowProps) {
  const { stay } = row;
  if (stay.clot) {
    return (
      <td class="fill" colSpan={kinds.length + 2}>
        <strong>
          <ClassName name={stay.clot.label} />
        </strong>
        <p class="soft">Found {formatClock(stay.clot.onset)}, so no risk is predicted.</p>
      </td>
    );
  }
  return (
    <>
      {kinds.map((kind) => (
        <td key={kind.key} data-title={kind.title} title={capitalised(stay[kind.key].why_not)}>
          <Risk forecast={stay[kind.key]} kind={kind} />
        </td>
      ))}
      <td data-title="IMPROVE" class="improve">
        <ImproveScore improve={stay.improve} />
        <p class="soft">{capitalised(improveItems(stay.improve, true))}</p>
      </td>
      <td class="fill">
        <Why row={row} kinds={kinds} />
        {stay.unread && <span class="badge caution">A report waits for review</span>}
      </td>
    </>
  );
}

function Row({ row, kinds }: RowProps) {
  const { patient, patient_id, stay } = row;
  const name = patient_id || `Stay ${stay.encounter_id}`;
  return (
    <tr class={isStale(row) ? "stale" : undefined}>
      <th scope="row">
        {patient === null ? (
          name
        ) : (
          <a class="report-link" href={patientLink(patient)}>
            {name}
          </a>
        )}
        <p class="soft">{describePerson(stay)}</p>
      </th>
      <td class="ward">
        {stay.ward || "No ward"}
        <p class="soft nowrap">From {formatDay(stay.admitted)}</p>
      </td>
      <RiskCells row={row} kinds={kinds} />
      <td data-title="Age of data" class="data-age">
        <DataAge row={row} />
      </td>
    </tr>
  );
}

interface Props {
  rows: readonly Api["WatchRow"][];
  kinds: readonly RiskKind[];
}

export function WatchTable({ rows, kinds }: Props) {
  const risks = kinds.map(({ title }) => title);
  return (
    <WideTable label="Patients in hospital">
      <table class="ruled listing watch-table">
        <thead>
          <tr>
            {["Patient", "Ward", ...risks, "IMPROVE", "Main reasons", "Age of data"].map(
              (title) => (
                <th scope="col" key={title}>
                  {title}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.stay.encounter_id} row={row} kinds={kinds} />
          ))}
        </tbody>
      </table>
    </WideTable>
  );
}
