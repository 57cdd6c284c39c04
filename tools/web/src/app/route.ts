// Where the user is: "#/archive?class=pe_only" has the path ["archive"] and one parameter.
import { useLayoutEffect, useState } from "preact/hooks";

export type Parameters = Record<string, string | undefined>;

export interface Route {
  path: string[];
  parameters: Parameters;
}

function currentRoute(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  return {
    path: path.split("/").filter(Boolean),
    parameters: {
      ...Object.fromEntries(new URLSearchParams(query)),
      ...(history.state as Parameters | null),
    },
  };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export function link(path: string, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter((pair): pair is [string, string] => !!pair[1]);
  return `#/${path}${given.length > 0 ? `?${new URLSearchParams(given).toString()}` : ""}`;
}

/**
 * Changes the parameters in place, so that Back returns to the list as it was left. `words` may
 * name a patient, so they stay out of the address, which the browser's history would show.
 */
export function setParameters(changes: Parameters): void {
  const { path, parameters } = currentRoute();
  const { words, ...shown } = { ...parameters, ...changes };
  history.replaceState({ words }, "", link(path.join("/"), shown));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
