// A report to be read: whose it is, its text with the evidence, and the clots that were found in it.
import "./ReportCard.css";

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { capitalised, words } from "../design/format.ts";
import { HighlightKey, ReportText } from "../reports/ReportText.tsx";
import { vesselTitles } from "../reports/vessels.ts";
import { applyCorrections, sameValues } from "./corrections.ts";

export function HighlightedText({
  text,
  reading,
}: {
  text: string;
  reading: Api["Reading"] | null;
}) {
  if (!text.trim()) return <p class="soft">This report has no text.</p>;
  const findings = reading?.findings ?? [];
  return (
    <div class="stack reading">
      <ReportText text={text} evidence={reading?.evidence_span ?? null} findings={findings} />
      {(findings.length > 0 || reading?.evidence_span) && <HighlightKey />}
    </div>
  );
}

interface Props {
  report: Api["Report"];
  reading: Api["Reading"] | null;
  children: ComponentChildren;
}

export function ReportCard({ report, reading, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const facts = [
    report.modality,
    report.time,
    report.patient_id && `Patient ${report.patient_id}`,
    report.version > 1 && `Version ${String(report.version)}`,
  ];
  return (
    <article class="card stack report-card" aria-label="Report">
      <div class="row">
        <h2 ref={heading} tabIndex={-1}>
          {report.report_id}
        </h2>
        <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <HighlightedText text={report.text} reading={reading} />
      {children}
    </article>
  );
}

/** The findings that name a clot, as corrected, each with its place among all. */
export function correctable(found: Api["Finding"][], corrections: Api["Correction"][] = []) {
  return applyCorrections(found, corrections)
    .map((finding, place) => ({ ...finding, place, corrected: !sameValues(finding, found[place]) }))
    .filter(({ certainty }) => certainty !== "absent");
}

interface ListProps {
  findings: Api["Finding"][];
  corrections?: Api["Correction"][];
  /** Stands beside the heading. */
  children?: ComponentChildren;
}

export function FindingList({ findings, corrections, children }: ListProps) {
  const clots = correctable(findings, corrections);
  if (clots.length === 0) return null;
  const unstated = ["none", "unspecified", "definite"];
  const stated = (...names: string[]) =>
    names.filter((name) => !unstated.includes(name)).map(words);
  return (
    <div class="findings">
      <div class="row">
        <h3>Findings</h3>
        {children}
      </div>
      <ul>
        {clots.map(({ place, side, vessel, acuity, certainty, change, counts, corrected }) => (
          <li key={place} class="row">
            {capitalised([...stated(side), vesselTitles[vessel]].join(" "))}{" "}
            <span class="soft">
              {[...stated(acuity, certainty, change), ...(counts ? [] : ["does not count"])].join(
                ", ",
              )}
            </span>{" "}
            {corrected && <span class="badge caution">Corrected</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
