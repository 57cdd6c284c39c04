// Every page of the app, in the order of the menu. A new page needs one line here.
import type { ComponentType } from "preact";

import type { Api } from "../api/client.ts";
import { ArchivePage } from "../archive/ArchivePage.tsx";
import { PastePage } from "../archive/PastePage.tsx";
import { AuditPage } from "../audit/AuditPage.tsx";
import { CalculatorPage } from "../calculator/CalculatorPage.tsx";
import type { IconName } from "../components/Icon.tsx";
import { ImportPage } from "../import/ImportPage.tsx";
import { AdjudicationPage } from "../labelling/AdjudicationPage.tsx";
import { HistoryPage } from "../labelling/HistoryPage.tsx";
import { LabelPage } from "../labelling/LabelPage.tsx";
import { OverviewPage } from "../overview/OverviewPage.tsx";
import { PatientPage } from "../patient/PatientPage.tsx";
import { ProgressPage } from "../progress/ProgressPage.tsx";
import { SettingsPage } from "../settings/SettingsPage.tsx";
import { WatchPage } from "../watch/WatchPage.tsx";

export interface PageEntry {
  /** The first part of the route. The page itself reads the rest. */
  path: string;
  /** Other first parts that it also answers. */
  others?: string[];
  title: string;
  icon: IconName;
  /** The least that may open it. */
  role?: Api["Role"];
  Page: ComponentType;
}

/** Annotators may not see patients, and without admissions there are no rates to show. */
export const homeOf = ({ user, has_admissions }: Api["Session"]) =>
  user.role !== "annotator" && has_admissions ? "overview" : "label";

export const menu: Record<string, PageEntry[]> = {
  Surveillance: [
    {
      path: "overview",
      others: ["episodes", "stays"],
      title: "Overview",
      icon: "bars",
      role: "coder",
      Page: OverviewPage,
    },
    { path: "watch", title: "Watch list", icon: "pulse", role: "coder", Page: WatchPage },
    { path: "patient", title: "Patients", icon: "person", role: "coder", Page: PatientPage },
    { path: "audit", title: "Audit", icon: "checklist", role: "coder", Page: AuditPage },
    { path: "calculator", title: "Calculator", icon: "calculator", Page: CalculatorPage },
  ],
  Labelling: [
    { path: "label", title: "Label", icon: "tag", Page: LabelPage },
    { path: "history", title: "History", icon: "clock", Page: HistoryPage },
    {
      path: "adjudication",
      title: "Adjudication",
      icon: "scales",
      role: "coder",
      Page: AdjudicationPage,
    },
    { path: "progress", title: "Progress", icon: "curve", Page: ProgressPage },
  ],
  Workspace: [
    { path: "archive", title: "Archive", icon: "search", Page: ArchivePage },
    { path: "paste", title: "Try a report", icon: "page", Page: PastePage },
    { path: "import", title: "Import", icon: "upload", role: "admin", Page: ImportPage },
    { path: "settings", title: "Settings", icon: "sliders", Page: SettingsPage },
  ],
};

export const allowed = (pages: PageEntry[], may: (role: Api["Role"]) => boolean) =>
  pages.filter(({ role }) => !role || may(role));
