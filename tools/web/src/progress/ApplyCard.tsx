// Applies the model to the whole archive, and lists the reports that changed class.
import { useEffect, useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { usePaged } from "../app/paging.tsx";
import { useSession } from "../app/session.ts";
import { reportColumns } from "../archive/rows.tsx";
import { ClassName } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded, Problem } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { countOf, formatTime } from "../design/format.ts";
import { useTraining } from "../labelling/training.tsx";

const classColumn = (title: string, when: "before" | "after"): Column<Api["Change"]> => ({
  title,
  cell: (change) =>
    change.report.blind ? <span class="soft">Hidden</span> : <ClassName name={change[when]} />,
});

const columns = [
  ...reportColumns(({ report }: Api["Change"]) => report),
  classColumn("Before", "before"),
  classColumn("After", "after"),
];

interface Props {
  training: Api["Training"];
  /** Called when work starts or ends. */
  onChange: () => void;
}

export function ApplyCard({ training: known, onChange }: Props) {
  const { may } = useSession();
  const [started, setStarted] = useState<Api["Training"]>();
  const { state, model } = useTraining(started ?? known);
  const starting = useAction();
  const { query, pager } = usePaged(
    "Pages of changes",
    (page) => bodyOf(api.GET("/api/application", { params: { query: page } })),
    [state],
  );
  useEffect(() => {
    if (state !== known.state) onChange();
  }, [state]);

  const applying = starting.busy || state === "applying";
  const apply = async () => {
    setStarted(await bodyOf(api.POST("/api/application")));
    query.reload();
  };
  return (
    <Card
      title="Apply the model"
      note="The archive keeps its predicted classes until an admin applies a newer model. People’s labels always stand."
    >
      <div class="stack">
        <Problem title="Not applied." message={starting.error} />
        <Loaded query={query}>
          {({ time, total, items }) => (
            <>
              <div class="row">
                {may("admin") && (
                  <button
                    type="button"
                    class="primary"
                    disabled={!model || applying}
                    onClick={() => starting.run(apply)}
                  >
                    {applying ? "Applying…" : "Apply to the whole archive"}
                  </button>
                )}
                <p role="status">
                  {time
                    ? `Last applied ${formatTime(time)}: ${countOf(total, "report")} changed class.`
                    : `No model has been ${model ? "applied" : "trained"} yet.`}
                </p>
              </div>
              {total > 0 && (
                <Table label="Reports that changed class" columns={columns} rows={items} />
              )}
              {pager}
            </>
          )}
        </Loaded>
      </div>
    </Card>
  );
}
