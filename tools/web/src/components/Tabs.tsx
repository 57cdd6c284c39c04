// The parts of a page, each at an address of its own.
import "./Tabs.css";

interface Props {
  label: string;
  tabs: readonly { title: string; count?: string; href: string; open: boolean }[];
}

export function Tabs({ label, tabs }: Props) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ title, count, href, open }) => (
        <a key={title} href={href} aria-current={open && "page"}>
          {title} {count && <span class="badge">{count}</span>}
        </a>
      ))}
    </nav>
  );
}
