// Signs the user in, and then shows the frame.
import { useEffect, useState } from "preact/hooks";

import { api, type Api, bodyOf, Refusal, sessionEvents } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { Frame } from "./Frame.tsx";
import { SessionContext } from "./session.ts";
import { FirstPassword, SignIn, SignInAgain } from "./SignIn.tsx";

const linkPrefix = "#sign-in=";

/** Uses the link that `serve` prints, and takes its secret out of the address. */
function signInByLink(): Promise<Api["Session"]> {
  const secret = location.hash.slice(linkPrefix.length);
  location.replace("#/");
  return bodyOf(api.POST("/api/session/link", { body: { secret } }));
}

function findSession(): Promise<Api["Session"] | null> {
  return bodyOf(api.GET("/api/session")).catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  });
}

export function App() {
  const [session, setSession] = useState<Api["Session"] | null>();
  const [ended, setEnded] = useState(false);
  const start = useAction();

  const enter = (next: Api["Session"] | null) => {
    setSession(next);
    setEnded(false);
  };
  const resume = async () => enter(await findSession());
  // A link that was used already is no obstacle to someone who is still signed in.
  const follow = () => signInByLink().finally(resume);

  useEffect(() => {
    const hasLink = () => location.hash.startsWith(linkPrefix);
    start.run(hasLink() ? follow : resume);
    addEventListener("hashchange", () => {
      if (hasLink()) start.run(follow);
    });
    sessionEvents.addEventListener("ended", () => setEnded(true));
  }, []);

  if (session === undefined && !start.error) return null;
  if (!session) return <SignIn problem={start.error} onSignIn={enter} />;
  // The frame stays behind the form of an ended session, so that no unsaved work is lost.
  return (
    <SessionContext.Provider value={session}>
      {session.user.has_password || session.demo ? (
        <Frame key={session.user.id} />
      ) : (
        <FirstPassword onSet={resume} />
      )}
      {ended && <SignInAgain name={session.user.name} onSignIn={enter} />}
    </SessionContext.Provider>
  );
}
