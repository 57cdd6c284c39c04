// Who viewed, changed and exported what.
import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { usePaged } from "../app/paging.tsx";
import { setParameters, useRoute } from "../app/route.ts";
import { Field, Options } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { capitalised, formatTime, words } from "../design/format.ts";

const shownAtOnce = 120;

/** The look at a list names everyone who was on it. */
function Detail({ text }: { text: string }) {
  if (text.length <= shownAtOnce) return <p class="soft">{text}</p>;
  return (
    <details class="soft log-detail">
      <summary>{text.slice(0, shownAtOnce / 2)}…</summary>
      {text}
    </details>
  );
}

const columns: Column<Api["LogEntry"]>[] = [
  { title: "When", cell: ({ time }) => formatTime(time) },
  { title: "Who", cell: ({ user }) => user },
  { title: "What", cell: ({ action }) => capitalised(words(action)) },
  { title: "Report", cell: ({ report_id }) => report_id },
  { title: "Detail", kind: "fill", cell: ({ detail }) => <Detail text={detail} /> },
];

export function Log() {
  const { user } = useRoute().parameters;
  const users = useQuery(() => bodyOf(api.GET("/api/users"))).data ?? [];
  const { query, pager } = usePaged(
    "Pages of the log",
    (page) => bodyOf(api.GET("/api/log", { params: { query: { ...page, user } } })),
    [user],
  );
  return (
    <Card
      title="Log"
      note="Who viewed, changed and exported what, the newest first. It holds no report text."
    >
      <div class="row">
        <Field label="Person">
          <select
            value={user ?? ""}
            onChange={(event) => setParameters({ user: event.currentTarget.value, page: "" })}
          >
            <Options
              titles={{
                "": "Everyone",
                ...Object.fromEntries(users.map(({ name }) => [name, name])),
              }}
            />
          </select>
        </Field>
      </div>
      <Loaded query={query}>
        {({ items }) => <Table label="Lines of the log" columns={columns} rows={items} />}
      </Loaded>
      {pager}
    </Card>
  );
}
