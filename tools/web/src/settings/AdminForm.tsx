// Settings that an admin can change, and that others can only read.
import type { ComponentChildren } from "preact";

import type { Query } from "../api/hooks.ts";
import { useSession } from "../app/session.ts";
import { type FieldReader, Form } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";

interface Props<Data> {
  title: string;
  /** What a change does. */
  note: string;
  query: Query<Data>;
  save: (field: FieldReader) => Promise<unknown>;
  /** The fields. */
  children: (data: Data) => ComponentChildren;
}

export function AdminForm<Data>({ title, note, query, save, children }: Props<Data>) {
  const admin = useSession().may("admin");
  return (
    <Card title={title} note={admin ? note : "Only an admin can change these."}>
      <Loaded query={query}>
        {(data) =>
          admin ? (
            <Form submit="Save" done="Saved." onSubmit={save}>
              {children(data)}
            </Form>
          ) : (
            <fieldset disabled>{children(data)}</fieldset>
          )
        }
      </Loaded>
    </Card>
  );
}
