// How the model learns, and which reports people are shown.
import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { Field, type FieldReader, Select } from "../components/forms.tsx";
import { capitalised } from "../design/format.ts";
import { AdminForm } from "./AdminForm.tsx";

const titles: Record<string, string> = {
  hybrid: "Hybrid (recommended)",
  rf: "Random forest",
  svm: "Support vector machine",
  sgd: "Linear model, by gradient descent",
  gbm: "Gradient boosting",
  tf: "Word counts",
  tfidf: "TF-IDF",
  word2vec: "Word2Vec",
  doc2vec: "Doc2Vec",
  glove: "GloVe",
  auto: "Automatic (recommended)",
  "length-words": "Length in words",
  "tfidf-similarity": "TF-IDF similarity",
};

function Choice({ name, value, among }: { name: string; value?: string; among: string[] }) {
  const titled = among.map(
    (option) => [option, titles[option] ?? capitalised(option.replaceAll("-", " "))] as const,
  );
  return <Select name={name} initial={value} titles={Object.fromEntries(titled)} />;
}

function Percent({ name, share }: { name: string; share: number }) {
  const percent = Number((share * 100).toPrecision(12));
  return (
    <input name={name} type="number" min={0} max={100} step="any" required defaultValue={percent} />
  );
}

function Fields({ settings, learners, vectors, strategies }: Api["SettingsView"]) {
  return (
    <div class="fields setting-fields">
      <Field
        label="Learner"
        hint="Hybrid starts from the built-in rules. The others start from nothing, and need far more labels."
      >
        <Choice name="learner" value={settings.learner} among={learners} />
      </Field>
      <Field
        label="Vectors"
        hint="How words become numbers. Hybrid makes its own, and ignores this."
      >
        <Choice name="vectors" value={settings.vectors} among={vectors} />
      </Field>
      <Field label="Strategy" hint="How the next report is picked from those that have no label.">
        <Choice name="strategy" value={settings.strategy} among={strategies} />
      </Field>
      <Field
        label="Validation sample, %"
        hint="Drawn at random and shown with no suggestion. Accuracy and prevalence come from these alone."
      >
        <Percent name="validation" share={settings.validation_share} />
      </Field>
      <Field
        label="Double reading, %"
        hint="Of the reports labelled from now on. A second person reads them blind, which gives Cohen’s kappa."
      >
        <Percent name="double" share={settings.double_share} />
      </Field>
    </div>
  );
}

function save(field: FieldReader) {
  const body = {
    learner: field("learner"),
    vectors: field("vectors"),
    strategy: field("strategy"),
    validation_share: Number(field("validation")) / 100,
    double_share: Number(field("double")) / 100,
  };
  return bodyOf(api.PUT("/api/settings", { body }));
}

export function Learning() {
  const query = useQuery(() => bodyOf(api.GET("/api/settings")));
  return (
    <AdminForm
      title="Learning"
      note="These hold for everyone. No change touches a label."
      query={query}
      save={save}
    >
      {(view) => <Fields {...view} />}
    </AdminForm>
  );
}
