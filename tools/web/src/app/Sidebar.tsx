// The menu and the account. On a narrow screen they fold away behind a button.
import "./Sidebar.css";

import { useRef, useState } from "preact/hooks";

import { Icon } from "../components/Icon.tsx";
import { Logo } from "./Logo.tsx";
import { allowed, menu, type PageEntry } from "./pages.ts";
import { link } from "./route.ts";
import { useSession } from "./session.ts";

interface Props {
  open: PageEntry | undefined;
  onSignOut: () => void;
}

export function Sidebar({ open, onSignOut }: Props) {
  const { user, workspace, may } = useSession();
  const [unfolded, setUnfolded] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const foldOnEscape = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    setUnfolded(false);
    button.current?.focus();
  };
  return (
    <header class="sidebar screen-only" onKeyDown={foldOnEscape}>
      <div class="workspace">
        <Logo />
        <p class="soft">{workspace}</p>
      </div>
      <button
        type="button"
        class="menu-button"
        ref={button}
        aria-expanded={unfolded}
        onClick={() => setUnfolded(!unfolded)}
      >
        <Icon name="menu" /> Menu
      </button>
      <nav aria-label="Pages">
        {Object.entries(menu).map(([group, pages]) => (
          <div key={group} role="group" aria-label={group}>
            <p aria-hidden="true">{group}</p>
            {allowed(pages, may).map((page) => (
              <a
                key={page.path}
                href={link(page.path)}
                aria-current={page === open && "page"}
                onClick={() => setUnfolded(false)}
              >
                <Icon name={page.icon} /> {page.title}
              </a>
            ))}
          </div>
        ))}
      </nav>
      <div class="account">
        <p>
          <bdi>{user.name}</bdi> {user.name !== user.role && <span class="soft">{user.role}</span>}
        </p>
        <button type="button" class="quiet" onClick={onSignOut}>
          Sign out
        </button>
      </div>
    </header>
  );
}
