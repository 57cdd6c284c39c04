// A file from `risk train`, which has no columns to check and is imported at once.
import { api, type Api, bodyOf, fileCall } from "../api/client.ts";
import { link } from "../app/route.ts";
import { Card } from "../components/layout.tsx";

const signature = "\x89CLOTSCAN";
const largest = 2 ** 28; // Bytes.

export async function isModelFile(file: File): Promise<boolean> {
  const start = new Uint8Array(await file.slice(0, signature.length).arrayBuffer());
  return String.fromCharCode(...start) === signature;
}

export async function importModel(file: File): Promise<Api["RiskModelImport"]> {
  if (file.size > largest) throw new Error("A workspace holds risk models of up to 256 MiB.");
  return bodyOf(api.POST("/api/risk/models", fileCall(file)));
}

export function ModelOutcome({ model, added }: Api["RiskModelImport"]) {
  return (
    <Card title={added ? `Imported ${model.name}` : `Already here as ${model.name}`}>
      <div class="stack">
        <p role="status">
          {added ? "Everyone who signs in can now use this risk model." : "Nothing has changed."}
        </p>
        <div class="row">
          <a class="button primary" href={link("calculator", { model: String(model.id) })}>
            Open the calculator
          </a>
        </div>
      </div>
    </Card>
  );
}
