// What stands in for content: nothing yet, nothing at all, or a failure.
import "./states.css";

import type { ComponentChildren } from "preact";

import type { Query } from "../api/hooks.ts";
import { Icon, type IconName } from "./Icon.tsx";

interface ProblemProps {
  title?: string;
  /** Nothing is shown without one. */
  message: string | null | undefined;
  children?: ComponentChildren;
}

export function Problem({ title, message, children }: ProblemProps) {
  if (!message) return null;
  return (
    <div class="problem" role="alert">
      <p>
        {title && <strong>{title} </strong>}
        {message}
      </p>
      {children}
    </div>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  /** Why, and what to do about it. */
  children: ComponentChildren;
}

export function Empty({ icon, title, children }: EmptyProps) {
  return (
    <div class="card empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Query<Data>;
  children: (data: Data) => ComponentChildren;
}

export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.error) {
    return (
      <Problem title="This could not be loaded." message={query.error}>
        <button type="button" onClick={query.reload}>
          Try again
        </button>
      </Problem>
    );
  }
  return query.data === undefined ? (
    <p class="soft loading">Loading…</p>
  ) : (
    <>{children(query.data)}</>
  );
}
