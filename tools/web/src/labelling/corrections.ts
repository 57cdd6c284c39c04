// Corrections as the API has them. They name a finding by its span, and findings that share one
// (a list of veins after one word for a clot) by their order.
import type { Api } from "../api/client.ts";

type Site = Api["Correction"];

const sameSpan = (a: Site, b: Site) => a.start === b.start && a.end === b.end;

const sameValues = (a: Site, b: Site | undefined) =>
  a.vessel === b?.vessel && a.side === b.side && a.acuity === b.acuity;

export function applyCorrections<Finding extends Site>(
  found: Finding[],
  corrections: Site[],
): Finding[] {
  const left = [...corrections];
  return found.map((finding) => {
    const place = left.findIndex((correction) => sameSpan(correction, finding));
    return place < 0 ? finding : { ...finding, ...left.splice(place, 1)[0] };
  });
}

/** The inverse of `applyCorrections`. */
export function correctionsBetween(found: Site[], edited: Site[]): Site[] {
  const changed = edited.filter((finding, place) => !sameValues(finding, found[place]));
  return edited
    .filter((finding) => changed.some((other) => sameSpan(other, finding)))
    .map(({ start, end, vessel, side, acuity }) => ({ start, end, vessel, side, acuity }));
}

export type Mention = Api["Finding"] & { place: number; corrected: boolean };

/** The findings that name a clot, as corrected, each with its place among all. */
export function mentionsOf(found: Api["Finding"][], corrections: Site[] = []): Mention[] {
  return applyCorrections(found, corrections)
    .map((finding, place) => ({ ...finding, place, corrected: !sameValues(finding, found[place]) }))
    .filter(({ certainty }) => certainty !== "absent");
}
