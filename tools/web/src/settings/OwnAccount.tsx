// The user's password, and the tokens with which their scripts sign in.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useAction, useQuery } from "../api/hooks.ts";
import { Field, type FieldReader, Form } from "../components/forms.tsx";
import { Card, Columns, Notice } from "../components/layout.tsx";
import { Loaded, Problem } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatTime } from "../design/format.ts";
import { PasswordForm } from "./PasswordForm.tsx";

function Tokens() {
  const query = useQuery(() => bodyOf(api.GET("/api/tokens")));
  const revoking = useAction();
  const [secret, setSecret] = useState<string>();
  const add = async (field: FieldReader) => {
    const body = { name: field("name"), days: Number(field("days")) };
    setSecret((await bodyOf(api.POST("/api/tokens", { body }))).secret);
    query.reload();
  };
  const revoke = async (id: number) => {
    await bodyOf(api.DELETE("/api/tokens/{id}", withId(id)));
    setSecret(undefined);
    query.reload();
  };
  const columns: Column<Api["Token"]>[] = [
    { title: "Token", kind: "fill", cell: ({ name }) => name },
    { title: "Expires", cell: ({ expires }) => formatTime(expires) },
    {
      title: "Revoke",
      kind: "controls",
      cell: ({ id, name }) => (
        <button
          type="button"
          class="quiet"
          aria-label={`Revoke ${name}`}
          onClick={() => revoking.run(() => revoke(id))}
        >
          Revoke
        </button>
      ),
    },
  ];
  return (
    <Card
      title="Tokens"
      note="A script sends one as “Authorization: Bearer …”, and can then do all that you can."
    >
      <div class="stack">
        <Form submit="Make a token" reset onSubmit={add}>
          <div class="fields">
            <Field label="What it is for">
              <input name="name" autocomplete="off" required />
            </Field>
            <Field label="Days until it expires">
              <input name="days" type="number" min={1} max={3650} defaultValue={90} required />
            </Field>
          </div>
        </Form>
        {secret && (
          <Notice>
            Copy it now. It will not be shown again. <code class="secret">{secret}</code>
          </Notice>
        )}
        <Problem title="Not revoked." message={revoking.error} />
        <Loaded query={query}>
          {(rows) =>
            rows.length > 0 && (
              <Table label="Your tokens" columns={columns} rows={rows} keyOf={({ id }) => id} />
            )
          }
        </Loaded>
      </div>
    </Card>
  );
}

export function OwnAccount() {
  return (
    <Columns>
      <Card title="Password" note="Changing it signs you out everywhere else.">
        <PasswordForm />
      </Card>
      <Tokens />
    </Columns>
  );
}
