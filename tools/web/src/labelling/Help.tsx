// The keys, and the rules of the class guide.
import "./Help.css";

import { useState } from "preact/hooks";

import { Dialog } from "../components/Dialog.tsx";
import { rules } from "./guide.ts";
import { Shortcut } from "./Shortcut.tsx";

const keys = {
  "1–7": "Save that class",
  Enter: "Accept the suggestion",
  S: "Skip the report",
  F: "Flag it for a second look",
  N: "Add a note",
  C: "Correct a finding",
  U: "Undo; Ctrl+Z does too",
  "↑ ↓": "Scroll a long report",
};

export function Rules() {
  return (
    <dl class="rules">
      {Object.entries(rules).map(([topic, rule]) => (
        <div key={topic}>
          <dt>{topic}</dt>
          <dd class="soft">{rule}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Help() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Shortcut name="?" class="quiet" onPress={() => setOpen(true)}>
        Help
      </Shortcut>
      {open && (
        <Dialog title="Keys and rules" onClose={() => setOpen(false)} wide>
          <dl class="key-list">
            {Object.entries(keys).map(([key, meaning]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <p>
            Each report gets one class, which answers:{" "}
            <strong>what clot does this examination show now?</strong>
          </p>
          <Rules />
        </Dialog>
      )}
    </>
  );
}
