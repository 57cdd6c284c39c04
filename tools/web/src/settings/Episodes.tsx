// The windows that make reports into episodes, and which episodes count.
import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { Field, type FieldReader } from "../components/forms.tsx";
import { AdminForm } from "./AdminForm.tsx";

type Settings = Api["EpisodeSettings"];

const days = { unit: "days", most: 3650 };
const hours = { unit: "hours", most: 720 };

const windows = [
  {
    name: "onset_hours",
    title: "Hospital-onset after",
    ...hours,
    hint: "A clot found sooner after admission was present on admission. Usually 48.",
  },
  {
    name: "discharge_days",
    title: "Hospital-associated within",
    ...days,
    hint: "A clot found this soon after a discharge is put down to that stay. Usually 90.",
  },
  {
    name: "transfer_hours",
    title: "Same stay within",
    ...hours,
    hint: "An admission this soon after a discharge continues the stay. Usually 6.",
  },
  {
    name: "episode_days",
    title: "Same clot within",
    ...days,
    hint: "A clot seen again in its place this soon after its last scan is not new. Usually 90.",
  },
  {
    name: "together_days",
    title: "PE and DVT together within",
    ...days,
    hint: "Found this soon after an onset, they are one episode. Usually 7.",
  },
] as const;

const kinds = [
  { name: "count_chronic", title: "Count chronic and known clots" },
  { name: "count_superficial", title: "Count superficial clots" },
] as const;

function Fields({ settings }: { settings: Settings }) {
  return (
    <div class="stack">
      <div class="fields setting-fields">
        {windows.map(({ name, title, unit, most, hint }) => (
          <Field key={name} label={`${title}, ${unit}`} hint={hint}>
            <input
              name={name}
              type="number"
              min={0}
              max={most}
              required
              defaultValue={settings[name]}
            />
          </Field>
        ))}
      </div>
      <div class="field" role="group" aria-label="In headline rates and risk outcomes">
        <span aria-hidden="true">In headline rates and risk outcomes</span>
        {kinds.map(({ name, title }) => (
          <label key={name} class="row">
            <input type="checkbox" name={name} defaultChecked={settings[name]} /> {title}
          </label>
        ))}
        <span class="soft">They are listed either way.</span>
      </div>
    </div>
  );
}

function save(field: FieldReader) {
  const body = Object.fromEntries([
    ...windows.map(({ name }) => [name, Number(field(name))]),
    ...kinds.map(({ name }) => [name, field(name) !== ""]),
  ]) as Settings;
  return bodyOf(api.PUT("/api/episodes/settings", { body }));
}

export function Episodes() {
  const query = useQuery(() => bodyOf(api.GET("/api/episodes/settings")));
  return (
    <AdminForm
      title="Episodes"
      note="A change finds every episode again, so past months’ rates change too."
      query={query}
      save={save}
    >
      {(settings) => <Fields settings={settings} />}
    </AdminForm>
  );
}
