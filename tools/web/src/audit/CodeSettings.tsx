// The site's ICD edition, and the table that says what its codes mean.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { useSession } from "../app/session.ts";
import { saveFile } from "../archive/download.ts";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
import { Card } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";

const editions: Record<Api["Edition"], string> = {
  icd10cm: "ICD-10-CM",
  icd10: "WHO ICD-10, and its national forms",
  icd9cm: "ICD-9-CM",
};

function Editor({ settings, onSave }: { settings: Api["CodeSettings"]; onSave: () => void }) {
  const [file, setFile] = useState<File>();
  const save = async (field: FieldReader) => {
    const table = field("built_in") ? "" : await file?.text();
    const body = { edition: field("edition") as Api["Edition"], table };
    await bodyOf(api.PUT("/api/audit/codes", { body }));
    onSave();
  };
  return (
    <Form submit="Save" done="Saved, and audited again." onSubmit={save}>
      <div class="fields">
        <Field label="Edition" hint="Of suggestions, and of codes whose row does not say.">
          <Select name="edition" initial={settings.edition} titles={editions} />
        </Field>
        <Field label="Another code table" hint="Start from a copy of the one in use.">
          <input
            type="file"
            class="audit-file"
            onChange={(event) => setFile(event.currentTarget.files?.[0])}
          />
        </Field>
      </div>
      {settings.own_table && (
        <label class="row">
          <input type="checkbox" name="built_in" /> Go back to the built-in table
        </label>
      )}
    </Form>
  );
}

export function CodeSettings({ onSave }: { onSave: () => void }) {
  const query = useQuery(() => bodyOf(api.GET("/api/audit/codes")));
  const admin = useSession().may("admin");
  const saved = () => {
    query.reload();
    onSave();
  };
  return (
    <Card
      title="Edition and code table"
      note={admin ? "A change audits every encounter again." : "Only an admin can change these."}
    >
      <Loaded query={query}>
        {(settings) => (
          <div class="stack">
            <p class="row">
              In use: {editions[settings.edition]}, with the{" "}
              {settings.own_table ? "site’s own" : "built-in"} table.
              <button
                type="button"
                class="quiet"
                onClick={() => saveFile("codes.txt", new Blob([settings.table]))}
              >
                Download the table
              </button>
            </p>
            {admin && <Editor settings={settings} onSave={saved} />}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
