// A class, as its colour and its name.
import "./ClassName.css";

import { createContext } from "preact";
import { useContext } from "preact/hooks";

import { classScheme } from "../design/classes.ts";

/** A page with classes of a site's own provides their scheme. */
export const Classes = createContext(classScheme([]));

/** What stands for the class of a report that could not be read. */
export const unreadTitle = "Not read";

export function ClassName({ name }: { name: string | null }) {
  const scheme = useContext(Classes);
  const style = name === null ? undefined : scheme(name);
  return (
    <span class="class-name">
      <span class="class-dot" style={{ "--colour": style?.colour }} />
      <bdi>{style?.title ?? unreadTitle}</bdi>
    </span>
  );
}
