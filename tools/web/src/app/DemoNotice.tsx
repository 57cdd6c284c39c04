// Says above every page, and on every printed sheet, that the demo's data is invented.
import "./DemoNotice.css";

/** The server marks the document, so that this is known before anyone has signed in. */
export const isDemo = document.documentElement.hasAttribute("data-demo");

export function DemoNotice() {
  if (!isDemo) return null;
  return (
    <aside class="demo-notice" aria-label="Demo">
      <strong>All data here is invented.</strong>{" "}
      <span>No patient is real, and no figure shows how accurate Clotscan is.</span>
    </aside>
  );
}
