// The errors, with their filters, one page at a time.
import "./errors.css";

import type { Ref } from "preact";
import { useContext, useMemo } from "preact/hooks";

import { Classes, unreadTitle } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { Pager } from "../components/Pager.tsx";
import { countOf, formatCount } from "../design/format.ts";
import { HighlightKey } from "../reports/ReportText.tsx";
import { type Evaluation, predictionsOf } from "./data.ts";
import { ErrorItem } from "./ErrorItem.tsx";
import { type ErrorFilter, errorFinder, noFilter } from "./filter.ts";

const pageSize = 25;

interface SelectProps<Name> {
  title: string;
  names: readonly Name[];
  value: Name | undefined;
  onChange: (name: Name | undefined) => void;
}

function ClassSelect<Name extends string | null>(props: SelectProps<Name>) {
  const { title, names, value, onChange } = props;
  const scheme = useContext(Classes);
  // Options go by their place, since a class may have any name.
  return (
    <label>
      <span class="soft">{title}</span>
      <select
        value={value === undefined ? -1 : names.indexOf(value)}
        onChange={(event) => onChange(names[Number(event.currentTarget.value)])}
      >
        <option value={-1}>Any class</option>
        {names.map((name, place) => (
          <option key={name} value={place}>
            {name === null ? unreadTitle : scheme(name).title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface FilterProps {
  data: Evaluation;
  filter: ErrorFilter;
  onFilter: (filter: ErrorFilter) => void;
}

function Filters({ data, filter, onFilter }: FilterProps) {
  const change = (changes: Partial<ErrorFilter>) => onFilter({ ...filter, ...changes, page: 0 });
  return (
    <div class="error-filters screen-only" role="search">
      <ClassSelect
        title="Label"
        names={data.class_names}
        value={filter.label}
        onChange={(label) => change({ label })}
      />
      <ClassSelect
        title="Predicted"
        names={predictionsOf(data)}
        value={filter.predicted}
        onChange={(predicted) => change({ predicted })}
      />
      <label class="error-search">
        <span class="soft">Words or report ID</span>
        <input
          type="search"
          autocomplete="off"
          spellcheck={false}
          value={filter.search}
          onInput={(event) => change({ search: event.currentTarget.value })}
        />
      </label>
      <button type="button" onClick={() => onFilter(noFilter)}>
        Clear
      </button>
    </div>
  );
}

function summary(first: number, shown: number, matching: number, all: number): string {
  if (matching === 0) return "No error matches the filters";
  const range =
    shown < matching ? `${formatCount(first + 1)}–${formatCount(first + shown)} of ` : "";
  const filtered = matching < all ? `, filtered from ${formatCount(all)}` : "";
  return range + countOf(matching, "error") + filtered;
}

interface Props extends FilterProps {
  onTurn: (page: number) => void;
  headingRef: Ref<HTMLHeadingElement>;
}

export function ErrorsCard({ data, filter, onFilter, onTurn, headingRef }: Props) {
  const { errors } = data;
  const find = useMemo(() => errorFinder(errors), [errors]);
  if (errors.length === 0) {
    return <Card title="Errors" note="None: every prediction agrees with its label." />;
  }

  const matching = find(filter);
  const first = filter.page * pageSize;
  const shown = matching.slice(first, first + pageSize);
  const whole = errors.filter((error) => error.text !== undefined).length;
  const note =
    "Reports whose prediction differs from their label; either may be the wrong one. Highlights show what the reader found." +
    (whole < errors.length
      ? ` The first ${formatCount(whole)} have their whole text; the others, only the deciding sentence.`
      : "");
  return (
    <Card title="Errors" note={note} headingRef={headingRef}>
      <Filters data={data} filter={filter} onFilter={onFilter} />
      <div class="error-summary">
        <p role="status">{summary(first, shown.length, matching.length, errors.length)}</p>
        <HighlightKey />
      </div>
      <ol class="errors">
        {shown.map((error) => (
          // Report IDs may repeat, so the error itself is the key.
          <ErrorItem key={error} error={error} />
        ))}
      </ol>
      <Pager
        label="Pages of errors"
        page={filter.page}
        pages={Math.ceil(matching.length / pageSize)}
        onTurn={onTurn}
      />
    </Card>
  );
}
