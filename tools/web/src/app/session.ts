// Who is signed in, and what their role allows.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Api } from "../api/client.ts";

/** Each may do all that those before it may. */
export const roles = ["annotator", "coder", "admin"] as const satisfies Api["Role"][];

export const SessionContext = createContext<Api["Session"] | null>(null);

export function useSession() {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a signed-in user");
  const may = (role: Api["Role"]) => roles.indexOf(session.user.role) >= roles.indexOf(role);
  return { ...session, may };
}
