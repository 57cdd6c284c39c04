// Reads one pasted report, and stores nothing.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { AppPage } from "../app/AppPage.tsx";
import { Field, type FieldReader, Form } from "../components/forms.tsx";
import { Columns } from "../components/layout.tsx";
import { Empty } from "../components/states.tsx";
import { Why } from "../explanation/Why.tsx";
import { FindingList } from "../labelling/FindingList.tsx";
import { HighlightedText } from "../labelling/ReportCard.tsx";
import { Suggestion } from "../labelling/Suggestion.tsx";

const example = `INDICATION: Left calf swelling. Rule out DVT.

FINDINGS: The left common femoral and femoral veins compress normally. The left popliteal vein is distended and does not compress.

IMPRESSION: Acute thrombus in the left popliteal vein. No DVT in the right leg.`;

export function PastePage() {
  const [typed, setTyped] = useState("");
  const [result, setResult] = useState<{ text: string; reading: Api["Reading"] }>();
  const read = async (field: FieldReader) => {
    const text = field("text");
    setResult(undefined);
    setResult({ text, reading: await bodyOf(api.POST("/api/classify", { body: { text } })) });
  };
  return (
    <AppPage title="Try a report" lead="See how the current model reads a text. Nothing is stored.">
      <Columns>
        <div class="card">
          <Form submit="Read it" onSubmit={read}>
            <Field label="Report, in English or Korean">
              <textarea
                name="text"
                rows={12}
                required
                autocomplete="off"
                spellcheck={false}
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            </Field>
          </Form>
        </div>
        {result ? (
          <section class="card stack" aria-label="Reading">
            <div role="status">
              <Suggestion title="Read as" reading={result.reading} />
            </div>
            <HighlightedText {...result} />
            <FindingList findings={result.reading.findings} />
            {result.reading.label && <Why text={result.text} />}
          </section>
        ) : (
          <Empty icon="page" title="Its class and evidence will show here">
            {!typed && (
              <button type="button" onClick={() => setTyped(example)}>
                Fill in an invented example
              </button>
            )}
          </Empty>
        )}
      </Columns>
    </AppPage>
  );
}
