// From a patient's ID to their page. The ID travels in a request's body, and never in an address.
import { useEffect, useRef } from "preact/hooks";

import { api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { useSession } from "../app/session.ts";
import { Field, Form } from "../components/forms.tsx";
import { Icon } from "../components/Icon.tsx";
import { Empty, Problem } from "../components/states.tsx";
import { patientLink } from "./terms.ts";

async function openPatient(patient_id: string, report?: number) {
  const { id } = await bodyOf(api.POST("/api/patients/find", { body: { patient_id } }));
  location.assign(patientLink(id, report));
}

export function FindPage() {
  const input = useRef<HTMLInputElement>(null);
  // After the page has put the focus on its heading.
  useEffect(() => input.current?.focus(), []);
  return (
    <AppPage title="Patients">
      <Empty icon="person" title="Find a patient">
        <p>
          See their stays, reports, episodes, codes and risks on one timeline. Each look is logged.
        </p>
        <div class="find-patient">
          <Form submit="Open" onSubmit={(field) => openPatient(field("patient").trim())}>
            <Field label="Patient ID">
              <input ref={input} name="patient" required autocomplete="off" spellcheck={false} />
            </Field>
          </Form>
        </div>
      </Empty>
    </AppPage>
  );
}

/** Nothing without an ID, or for a role that may not see a timeline. */
export function PatientButton({ patientId, report }: { patientId?: string; report?: number }) {
  const opening = useAction();
  if (!useSession().may("coder") || !patientId) return null;
  return (
    <>
      <Problem message={opening.error} />
      <button
        type="button"
        class="quiet"
        onClick={() => opening.run(() => openPatient(patientId, report))}
      >
        <Icon name="person" /> Patient’s timeline
      </button>
    </>
  );
}
