// An axis of names, which a user chose and may be long. Its values are their places.

const mostCharacters = 32;

function shortened(name: string): string {
  return name.length > mostCharacters ? `${name.slice(0, mostCharacters - 1)}…` : name;
}

/** In pixels. */
export function roomFor(names: readonly string[]): number {
  return 20 + 7 * Math.max(...names.map((name) => shortened(name).length), 4);
}

export function namesAxis(names: readonly string[]) {
  return { tickSize: 0, label: null, tickFormat: (place: number) => shortened(names[place] ?? "") };
}
