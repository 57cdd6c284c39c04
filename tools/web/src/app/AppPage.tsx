// A page of the app: its title, what it is for, its own controls, and its content.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { usePageTitle } from "../components/layout.tsx";
import { Empty } from "../components/states.tsx";
import { link } from "./route.ts";
import { useSession } from "./session.ts";

interface Props {
  /** Also goes into the browser's history, so it never names a report or a patient. */
  title: string;
  lead?: ComponentChildren;
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function AppPage({ title, lead, controls, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  usePageTitle(title);
  // As after loading a page: screen readers announce it, and Tab goes on from here.
  useLayoutEffect(() => {
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);
  return (
    <>
      <div class="page-head">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <div class="page-lead">{lead}</div>
        {controls && <div class="row screen-only">{controls}</div>}
      </div>
      {children}
    </>
  );
}

export function MissingPage() {
  return (
    <AppPage title="No such page">
      <Empty icon="search" title="There is nothing at this address">
        <p>It may be mistyped, or need another role than yours. Choose a page from the menu.</p>
      </Empty>
    </AppPage>
  );
}

/** The way out of an empty page, which only an admin can take. */
export function ImportLink({ what }: { what: string }) {
  if (!useSession().may("admin")) return <p>Ask an admin to import {what}.</p>;
  return (
    <a class="button primary" href={link("import")}>
      Import {what}
    </a>
  );
}

/** What a page shows before the first import. */
export function NoReports() {
  return (
    <Empty icon="upload" title="This workspace has no reports yet">
      <p>
        Clotscan reads each report as it arrives, and then asks for the labels that teach it most.
      </p>
      <ImportLink what="reports" />
    </Empty>
  );
}
