// One name and one colour for each class, the same on every page.

export interface ClassStyle {
  title: string;
  /** A CSS colour. It never stands alone: the title is always beside it. */
  colour: string;
}

export type ClassScheme = (name: string) => ClassStyle;

const vteClasses = new Map([
  ["no_vte", { title: "No VTE", hue: "grey" }],
  ["pe_only", { title: "PE only", hue: "vermilion" }],
  ["proximal_dvt", { title: "Proximal DVT", hue: "blue" }],
  ["distal_dvt", { title: "Distal DVT", hue: "sky" }],
  ["thrombophlebitis", { title: "Thrombophlebitis", hue: "green" }],
  ["other_dvt", { title: "Other DVT", hue: "orange" }],
  ["pe_and_dvt", { title: "PE and DVT", hue: "purple" }],
]);

const hues = ["blue", "orange", "green", "purple", "sky", "vermilion", "yellow", "grey"];

/** A site's own classes keep their names, and take in turn the colours that are left. */
export function classScheme(names: readonly string[]): ClassScheme {
  const own = names.filter((name) => !vteClasses.has(name));
  const free = hues.filter((hue) => !names.some((name) => vteClasses.get(name)?.hue === hue));
  return (name) => {
    const known = vteClasses.get(name);
    const hue = known?.hue ?? free[own.indexOf(name) % free.length] ?? "grey";
    return { title: known?.title ?? name, colour: `var(--class-${hue})` };
  };
}

export const classTitle = (name: string) => vteClasses.get(name)?.title ?? name;
