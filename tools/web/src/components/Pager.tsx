// Steps through a long list, one page at a time.
import "./Pager.css";

interface Props {
  label: string;
  /** Counted from 0. */
  page: number;
  pages: number;
  onTurn: (page: number) => void;
}

export function Pager({ label, page, pages, onTurn }: Props) {
  if (pages < 2) return null;
  const step = (title: string, target: number) => (
    <button
      type="button"
      disabled={target < 0 || target >= pages || target === page}
      onClick={() => onTurn(target)}
    >
      {title}
    </button>
  );
  return (
    <nav class="pager screen-only" aria-label={label}>
      {step("First", 0)}
      {step("Previous", page - 1)}
      <span class="soft">
        Page {page + 1} of {pages}
      </span>
      {step("Next", page + 1)}
      {step("Last", pages - 1)}
    </nav>
  );
}
