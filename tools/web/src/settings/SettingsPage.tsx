// The settings, under tabs that are part of the route.
import "./SettingsPage.css";

import type { ComponentType } from "preact";

import type { Api } from "../api/client.ts";
import { AppPage, MissingPage } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { useSession } from "../app/session.ts";
import { Tabs } from "../components/Tabs.tsx";
import { Accounts } from "./Accounts.tsx";
import { Episodes } from "./Episodes.tsx";
import { Learning } from "./Learning.tsx";
import { Log } from "./Log.tsx";
import { OwnAccount } from "./OwnAccount.tsx";

const tabs: { path: string; title: string; role: Api["Role"]; Tab: ComponentType }[] = [
  { path: "learning", title: "Learning", role: "annotator", Tab: Learning },
  { path: "episodes", title: "Episodes", role: "coder", Tab: Episodes },
  { path: "accounts", title: "Accounts", role: "admin", Tab: Accounts },
  { path: "own", title: "My account", role: "annotator", Tab: OwnAccount },
  { path: "log", title: "Log", role: "admin", Tab: Log },
];

export function SettingsPage() {
  const { may, version } = useSession();
  const [, path = "learning"] = useRoute().path;
  const allowed = tabs.filter(({ role }) => may(role));
  const open = allowed.find((tab) => tab.path === path);
  if (!open) return <MissingPage />;
  return (
    <AppPage title="Settings" controls={<span class="soft">Clotscan {version}</span>}>
      <Tabs
        label="Settings"
        tabs={allowed.map((tab) => ({
          title: tab.title,
          href: link(`settings/${tab.path}`),
          open: tab === open,
        }))}
      />
      <open.Tab />
    </AppPage>
  );
}
