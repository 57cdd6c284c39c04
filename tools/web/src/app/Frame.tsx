// The menu, and beside it the page that the route names.
import "./Frame.css";

import { api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { Icon } from "../components/Icon.tsx";
import { Problem } from "../components/states.tsx";
import { DraftKeeper } from "../labelling/drafts.tsx";
import { MissingPage } from "./AppPage.tsx";
import { Logo } from "./Logo.tsx";
import { home, menu, type PageEntry } from "./pages.ts";
import { link, useRoute } from "./route.ts";
import { useSession } from "./session.ts";

async function signOut() {
  await bodyOf(api.DELETE("/api/session"));
  // Loading the app afresh leaves no report in its memory, and no search in the address.
  location.replace(location.pathname);
}

export function Frame() {
  const { user, workspace, may } = useSession();
  const [path = home] = useRoute().path;
  const leaving = useAction();
  const allowed = (pages: PageEntry[]) => pages.filter(({ role }) => !role || may(role));
  const open = allowed(Object.values(menu).flat()).find((page) => page.path === path);
  const Page = open?.Page ?? MissingPage;
  return (
    <div class="frame">
      <header class="sidebar screen-only">
        <div>
          <Logo />
          <p class="soft workspace-name">{workspace}</p>
        </div>
        <nav aria-label="Pages">
          {Object.entries(menu).map(([group, pages]) => (
            <div key={group} role="group" aria-label={group}>
              <p aria-hidden="true">{group}</p>
              {allowed(pages).map((page) => (
                <a key={page.path} href={link(page.path)} aria-current={page === open && "page"}>
                  <Icon name={page.icon} /> {page.title}
                </a>
              ))}
            </div>
          ))}
        </nav>
        <div class="account">
          <p>
            <bdi>{user.name}</bdi>{" "}
            {user.name !== user.role && <span class="soft">{user.role}</span>}
          </p>
          <button type="button" class="quiet" onClick={() => leaving.run(signOut)}>
            Sign out
          </button>
        </div>
      </header>
      <main class="stack">
        <Problem title="You are still signed in." message={leaving.error} />
        <DraftKeeper>
          <Page />
        </DraftKeeper>
      </main>
    </div>
  );
}
