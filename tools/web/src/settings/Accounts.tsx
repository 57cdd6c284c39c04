// Who may sign in, and in which role.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, withId } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { roles } from "../app/session.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { capitalised } from "../design/format.ts";
import { NewPassword, Owner } from "./PasswordForm.tsx";

const roleTitles = Object.fromEntries(roles.map((role) => [role, capitalised(role)]));

function RoleField({ current }: { current?: Api["Role"] }) {
  return (
    <Field label="Role">
      <Select name="role" initial={current} titles={roleTitles} />
    </Field>
  );
}

function add(field: FieldReader) {
  const body = {
    name: field("name").trim(),
    role: field("role") as Api["Role"],
    password: field("password"),
  };
  return bodyOf(api.POST("/api/users", { body }));
}

function change({ id }: Api["User"], field: FieldReader) {
  const body = {
    role: field("role") as Api["Role"],
    disabled: field("disabled") !== "",
    password: field("password") || undefined,
  };
  return bodyOf(api.PATCH("/api/users/{id}", { ...withId(id), body }));
}

export function Accounts() {
  const query = useQuery(() => bodyOf(api.GET("/api/users")));
  const [changing, setChanging] = useState<Api["User"]>();
  const close = () => {
    setChanging(undefined);
    query.reload();
  };
  const columns: Column<Api["User"]>[] = [
    { title: "Name", kind: "fill", cell: ({ name }) => <bdi>{name}</bdi> },
    { title: "Role", cell: ({ role }) => capitalised(role) },
    {
      title: "Status",
      cell: ({ disabled }) => (disabled ? <span class="badge caution">Disabled</span> : "Active"),
    },
    {
      title: "Change",
      kind: "controls",
      cell: (user) => (
        <button
          type="button"
          class="quiet"
          aria-label={`Change ${user.name}`}
          onClick={() => setChanging(user)}
        >
          Change
        </button>
      ),
    },
  ];
  return (
    <>
      <Card
        title="Accounts"
        note="Annotators label and search. Coders also see patients, rates and the audit, adjudicate and export. Admins also import, apply the model and change settings."
      >
        <Loaded query={query}>
          {(rows) => <Table label="People" columns={columns} rows={rows} keyOf={({ id }) => id} />}
        </Loaded>
      </Card>
      <Card
        title="Add an account"
        note="Give each person their own, so that labels and the log say who did what."
      >
        <Form submit="Add" done="Added." reset onSubmit={(field) => add(field).then(query.reload)}>
          <div class="fields">
            <Field label="Name">
              <input name="name" autocomplete="off" required />
            </Field>
            <RoleField />
            <NewPassword label="First password" />
          </div>
        </Form>
      </Card>
      {changing && (
        <Dialog title={`Change ${changing.name}`} onClose={close}>
          <Form submit="Save" onSubmit={(field) => change(changing, field).then(close)}>
            <RoleField current={changing.role} />
            <Owner name={changing.name} />
            <NewPassword label="New password, if it was forgotten" required={false} />
            <label class="row">
              <input type="checkbox" name="disabled" defaultChecked={changing.disabled} /> Disabled;
              their labels stay
            </label>
          </Form>
        </Dialog>
      )}
    </>
  );
}
