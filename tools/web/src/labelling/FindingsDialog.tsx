// Corrects the vessel, side and acuity of each clot that was found.
import "./FindingsDialog.css";

import type { Api } from "../api/client.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, Options } from "../components/forms.tsx";
import { ReportText } from "../reports/ReportText.tsx";
import { sentenceAround } from "../reports/structure.ts";
import { vesselGroups } from "../reports/vessels.ts";
import { applyCorrections, correctionsBetween, mentionsOf } from "./corrections.ts";

const sides: Record<Api["Side"], string> = {
  left: "left",
  right: "right",
  bilateral: "both",
  none: "not stated",
};

const acuities: Record<Exclude<Api["Acuity"], "none">, string> = {
  acute: "acute",
  chronic: "chronic",
  acute_on_chronic: "acute on chronic",
  unspecified: "not stated",
};

interface Props {
  text: string;
  findings: Api["Finding"][];
  corrections: Api["Correction"][];
  onChange: (corrections: Api["Correction"][]) => void;
  onClose: () => void;
}

export function FindingsDialog({ text, findings, corrections, onChange, onClose }: Props) {
  const correct = (place: number, finding: Api["Finding"]) =>
    onChange(
      correctionsBetween(findings, applyCorrections(findings, corrections).with(place, finding)),
    );
  return (
    <Dialog title="Correct the findings" onClose={onClose} wide done>
      <p class="soft">Saved with your label. Tab moves on, and typing picks a value.</p>
      {mentionsOf(findings, corrections).map((clot) => {
        const bind = (part: "vessel" | "side" | "acuity") => ({
          value: clot[part],
          onChange: ({ currentTarget }: { currentTarget: HTMLSelectElement }) =>
            correct(clot.place, { ...clot, [part]: currentTarget.value }),
        });
        const excerpt = sentenceAround(text, clot);
        return (
          <fieldset key={clot.place} class="correction">
            <legend>
              <ReportText text={text} evidence={null} findings={[clot]} excerpt={excerpt} />
            </legend>
            <div class="fields">
              <Field label="Vessel">
                <select {...bind("vessel")}>
                  {Object.entries(vesselGroups).map(([group, titles]) => (
                    <optgroup key={group} label={group}>
                      <Options titles={titles} />
                    </optgroup>
                  ))}
                </select>
              </Field>
              <Field label="Side">
                <select {...bind("side")}>
                  <Options titles={sides} />
                </select>
              </Field>
              <Field label="Acuity">
                <select {...bind("acuity")}>
                  <Options titles={acuities} />
                </select>
              </Field>
            </div>
          </fieldset>
        );
      })}
    </Dialog>
  );
}
