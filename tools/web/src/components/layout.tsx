// The frame of a page, and the boxes inside it.
import "./layout.css";

import type { ComponentChildren, Ref } from "preact";
import { useEffect, useId } from "preact/hooks";

interface PageProps {
  title: string;
  /** What the page is about, as names and values under the title. */
  facts: readonly (readonly [string, string])[];
  children: ComponentChildren;
}

export function usePageTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Clotscan`;
  }, [title]);
}

export function Facts({ facts }: Pick<PageProps, "facts">) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Page({ title, facts, children }: PageProps) {
  usePageTitle(title);
  return (
    <div class="page">
      <header>
        <p class="brand">Clotscan</p>
        <h1>{title}</h1>
        <Facts facts={facts} />
      </header>
      <main>{children}</main>
    </div>
  );
}

interface CardProps {
  title: string;
  /** How to read what is in it. */
  note?: ComponentChildren;
  /** Lets other parts of the page move the focus here. */
  headingRef?: Ref<HTMLHeadingElement>;
  children?: ComponentChildren;
}

export function Card({ title, note, headingRef, children }: CardProps) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <h2 id={id} ref={headingRef} tabIndex={-1}>
        {title}
      </h2>
      {note && <p class="soft card-note">{note}</p>}
      {children}
    </section>
  );
}

/** Cards side by side, where there is room. */
export function Columns({ children }: { children: ComponentChildren }) {
  return <div class="columns">{children}</div>;
}

export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <p class="notice" role="note">
      {children}
    </p>
  );
}

/** Lets a table that is too wide scroll, by keyboard too. */
export function WideTable({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="wide-table" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
