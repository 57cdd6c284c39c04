// Line drawings on a grid of 20. They stand beside words, and never in their place.
import "./Icon.css";

const outlines = {
  tag: "M3 3h6.5l7.5 7.5-6.5 6.5L3 9.5zM6.8 6.8h.01",
  clock: "M10 2.5a7.5 7.5 0 1 0 .01 0M10 6v4l2.8 1.8",
  scales: "M10 3v14M6.5 17h7M4.5 5.5h11M4.5 5.5 2 11.5q2.5 2 5 0zM15.5 5.5l-2.5 6q2.5 2 5 0z",
  curve: "M3 3v14h14M6 13.5C8 7 11 6 17 5.5",
  search: "M9 3a6 6 0 1 0 .01 0M13.5 13.5l4 4",
  page: "M4.5 2.5h7l4 4v11h-11zM7.5 10h5M7.5 13.5h5",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  sliders: "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 .01 0M8 12a2 2 0 1 0 .01 0",
  checklist: "M2.5 5.5 4 7l3-3.5M10 5.5h7.5M2.5 13.5 4 15l3-3.5M10 13.5h7.5",
  calculator: "M4.5 2.5h11v15h-11zM7.5 6h5M7.5 10.5h.01M12.5 10.5h.01M7.5 14h.01M12.5 14h.01",
  menu: "M3 5h14M3 10h14M3 15h14",
  pulse: "M2 10.5h3.5L8 4l4 12 2.5-5.5H18",
  person: "M10 3a3.25 3.25 0 1 0 .01 0M3.5 17.5c.5-7 12.5-7 13 0",
  bars: "M4 17v-6M8 17V4M12 17V8M16 17v-4",
  tick: "M4 10.5l4 4 8-9",
};

export type IconName = keyof typeof outlines;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}
