// One patient's values through one of the workspace's risk models.
import "./calculator.css";

import { useState } from "preact/hooks";

import { api, type Api, bodyOf, promptly, withId } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage, ImportLink } from "../app/AppPage.tsx";
import { link, setParameters, useRoute } from "../app/route.ts";
import { Empty, Loaded } from "../components/states.tsx";
import { Tabs } from "../components/Tabs.tsx";
import { formatTime } from "../design/format.ts";
import { ChanceNotice, RecordCard } from "./RecordCard.tsx";
import { ResultCard } from "./ResultCard.tsx";
import { horizonOf } from "./terms.ts";
import { type Typed, ValuesCard } from "./ValuesCard.tsx";

function NoModels() {
  return (
    <Empty icon="calculator" title="This workspace has no risk model yet">
      <p>
        Clotscan ships none, since a model has to learn from your own patients. Train one on a table
        of them:
      </p>
      <code>clotscan risk train blood counts.csv --target dvt -o blood.model</code>
      <ImportLink what="a model" />
    </Empty>
  );
}

interface PartProps {
  model: Api["RiskModel"];
  place: number;
  part: Api["RiskPart"];
  typed: Typed;
  onType: (typed: Typed) => void;
}

function Calculation({ model, place, part, typed, onType }: PartProps) {
  const values = part.fields
    .map(({ name }) => ({ name, text: typed.get(name) ?? "" }))
    .filter(({ text }) => text.trim());
  const query = useQuery(
    () =>
      bodyOf(
        api.POST("/api/risk/models/{id}/calculate", {
          ...withId(model.id),
          ...promptly(),
          body: { part: place, values },
        }),
      ),
    [values],
  );
  const isHourly = model.recipe === "warning";
  const entries = (!query.error && query.data?.entries) || [];
  return (
    <div class="calculation">
      <ValuesCard {...{ fields: part.fields, isHourly, typed, entries, onType }} />
      <ResultCard {...{ part, query }} isBlank={values.length === 0} />
    </div>
  );
}

function Model({ model, onRemove }: { model: Api["RiskModel"]; onRemove: () => void }) {
  const { parameters } = useRoute();
  // Only here: never in the address, the browser's history or its storage.
  const [typed, setTyped] = useState<Typed>(new Map());
  const query = useQuery(() => bodyOf(api.GET("/api/risk/models/{id}", withId(model.id))));
  const show = (parts: Api["RiskPart"][]) => {
    const part = parts.find(({ name }) => name === parameters.part) ?? parts[0];
    if (!part) return null;
    const tabs = parts.map(({ name }) => ({
      title: horizonOf(name),
      href: link("calculator", { model: String(model.id), part: name }),
      open: name === part.name,
    }));
    return (
      <>
        {parts.length > 1 && <Tabs label="Horizons" tabs={tabs} />}
        <ChanceNotice part={part} />
        <Calculation
          key={part.name}
          {...{ model, part, typed }}
          place={parts.indexOf(part)}
          onType={setTyped}
        />
        <RecordCard {...{ model, part, onRemove }} />
      </>
    );
  };
  return <Loaded query={query}>{show}</Loaded>;
}

export function CalculatorPage() {
  const wanted = useRoute().parameters.model;
  const query = useQuery(() => bodyOf(api.GET("/api/risk/models")));
  const models = query.data ?? [];
  // A link to a model that has gone must not open another in its place.
  const model = wanted ? models.find(({ id }) => String(id) === wanted) : models[0];
  const choose = (id: string) => setParameters({ model: id, part: "" });
  const removed = () => {
    choose("");
    query.reload();
  };
  const choice = (
    <select
      aria-label="Model"
      class="model-choice"
      value={model?.id ?? ""}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {!model && <option value="">Choose a model</option>}
      {models.map(({ id, name, created }) => (
        <option key={id} value={id}>
          {name}, {formatTime(created)}
        </option>
      ))}
    </select>
  );
  return (
    <AppPage
      title="Calculator"
      lead="What you type is not saved or logged."
      controls={models.length > 0 && choice}
    >
      <Loaded query={query}>
        {() => {
          if (models.length === 0) return <NoModels />;
          if (model)
            return !query.loading && <Model key={model.id} model={model} onRemove={removed} />;
          return (
            <Empty icon="calculator" title="This model is not in the workspace">
              <p>It may have been removed. Choose another above.</p>
            </Empty>
          );
        }}
      </Loaded>
    </AppPage>
  );
}
