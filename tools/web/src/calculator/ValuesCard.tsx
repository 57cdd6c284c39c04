// The fields of a risk model, the weightiest first, and what became of the text in each.
import { useId, useState } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { Card } from "../components/layout.tsx";
import { featureWords } from "../design/features.ts";
import { formatLimit } from "./terms.ts";

/** Texts by the names of their fields. */
export type Typed = ReadonlyMap<string, string>;

const groupsAtFirst = 12;
const hours = ["Now", "1 hour ago", "2 hours ago"];

interface FieldProps {
  field: Api["RiskField"];
  /** Set for one hour of a measurement. */
  hour?: string;
  text: string;
  entry?: Api["RiskEntry"];
  onType: (text: string) => void;
}

function ValueField({ field, hour, text, entry, onType }: FieldProps) {
  const id = useId();
  const { name, group, kind, unit, levels, low, high } = field;
  const control = {
    id,
    value: text,
    "aria-describedby": `${id}-about`,
    "aria-invalid": Boolean(entry?.problem),
    onInput: (event: { currentTarget: { value: string } }) => onType(event.currentTarget.value),
  };
  const read = entry?.value;
  const isAsTyped =
    read === text || (text !== "" && Number(read) === Number(text.replace(",", ".")));
  return (
    <div class="field">
      <label for={id}>
        {hour && <span class="unseen">{featureWords(group)} </span>}
        {hour ?? featureWords(name)}{" "}
        {!hour && unit && !name.includes(unit) && <span class="soft">{unit}</span>}
      </label>
      {kind === "number" ? (
        <input {...control} type="text" maxLength={200} autocomplete="off" spellcheck={false} />
      ) : (
        <select {...control} autocomplete="off">
          <option value="">Not given</option>
          {(kind === "flag" ? ["no", "yes"] : levels).map((level) => (
            <option key={level} value={level}>
              {level}
            </option>
          ))}
        </select>
      )}
      <div id={`${id}-about`} class="soft">
        {kind === "number" && low !== null && high !== null && (
          <p>
            Trained on {formatLimit(low)} to {formatLimit(high)}
          </p>
        )}
        {entry?.problem && <p class={entry.blocks ? "blocked" : "doubted"}>{entry.problem}</p>}
        {read && !isAsTyped && (
          <p class="taken">
            Taken as {read} {unit}
          </p>
        )}
      </div>
    </div>
  );
}

interface Props {
  fields: Api["RiskField"][];
  isHourly: boolean;
  typed: Typed;
  entries: Api["RiskEntry"][];
  onType: (typed: Typed) => void;
}

export function ValuesCard({ fields, isHourly, typed, entries, onType }: Props) {
  const [filter, setFilter] = useState("");
  const [showsAll, setShowsAll] = useState(false);
  const groups = [...Map.groupBy(fields, ({ group }) => group)];
  const isLong = groups.length > groupsAtFirst;
  const plain = (name: string) => featureWords(name).replace(/[-\s]/g, " ").trim().toLowerCase();
  // Once the filter is empty, no value that counts is out of sight.
  const shown = groups.filter(([group, members], place) =>
    filter
      ? plain(group).includes(plain(filter))
      : showsAll || place < groupsAtFirst || members.some(({ name }) => typed.has(name)),
  );
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const input = (field: Api["RiskField"], hour?: string) => (
    <ValueField
      key={field.name}
      {...{ field, hour }}
      text={typed.get(field.name) ?? ""}
      entry={byName.get(field.name)}
      onType={(text) => onType(new Map(typed).set(field.name, text))}
    />
  );
  const holding = isHourly
    ? " A value holds for the hours after it, so an older result goes under 2 hours ago."
    : "";
  return (
    <Card
      title="Values"
      note={`The weightiest come first. Type another unit after the number, and it is converted.${holding}`}
    >
      <div class="stack">
        {isLong && (
          <input
            type="search"
            aria-label="Find a field"
            placeholder="Find a field"
            autocomplete="off"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
        <div class="values">
          {shown.map(([group, members]) =>
            members.length === 1 ? (
              members.map((field) => input(field))
            ) : (
              <fieldset key={group}>
                <legend>
                  {featureWords(group)} <span class="soft">{members[0]?.unit}</span>
                </legend>
                <div class="hours">{members.map((field, ago) => input(field, hours[ago]))}</div>
              </fieldset>
            ),
          )}
        </div>
        {shown.length === 0 && <p class="soft">The model has no field of that name.</p>}
        <div class="row">
          {!filter && shown.length < groups.length && (
            <button type="button" onClick={() => setShowsAll(true)}>
              Show all {groups.length}
            </button>
          )}
          <button type="button" onClick={() => onType(new Map())}>
            Clear values
          </button>
        </div>
      </div>
    </Card>
  );
}
