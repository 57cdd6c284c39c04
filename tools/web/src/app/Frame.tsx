// The menu, and beside it the page that the route names.
import "./Frame.css";

import { api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { Problem } from "../components/states.tsx";
import { DraftKeeper } from "../labelling/drafts.tsx";
import { MissingPage } from "./AppPage.tsx";
import { allowed, homeOf, menu } from "./pages.ts";
import { useRoute } from "./route.ts";
import { useSession } from "./session.ts";
import { Sidebar } from "./Sidebar.tsx";

async function signOut() {
  await bodyOf(api.DELETE("/api/session"));
  // Loading the app afresh leaves no report in its memory, and no search in the address.
  location.replace(location.pathname);
}

export function Frame() {
  const { may, ...session } = useSession();
  const [path = homeOf(session)] = useRoute().path;
  const leaving = useAction();
  const open = allowed(Object.values(menu).flat(), may).find(
    (page) => page.path === path || page.others?.includes(path),
  );
  const Page = open?.Page ?? MissingPage;
  return (
    <div class="frame">
      <Sidebar open={open} onSignOut={() => leaving.run(signOut)} />
      <main class="stack">
        <Problem title="You are still signed in." message={leaving.error} />
        <DraftKeeper>
          <Page />
        </DraftKeeper>
      </main>
    </div>
  );
}
