// A chart that can be saved as an SVG file, for a paper or a slide.
import "./Figure.css";

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

const paints = ["fill", "stroke"] as const;

/** A copy in the light colours, which needs none of the page's styles. */
function standalone(chart: SVGSVGElement): string {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  document.documentElement.classList.add("on-paper");
  [chart, ...chart.querySelectorAll("*")].forEach((element, place) => {
    for (const paint of paints.filter((name) => element.hasAttribute(name))) {
      copies[place]?.setAttribute(paint, plainColour(getComputedStyle(element)[paint]));
    }
  });
  document.documentElement.classList.remove("on-paper");
  copy.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  copy.setAttribute("font-size", "12");
  copy.removeAttribute("aria-hidden");
  return new XMLSerializer().serializeToString(copy);
}

/** A mixed colour computes to color(srgb …), which drawing programs do not read. */
function plainColour(colour: string): string {
  const shares = /^color\(srgb (.*)\)$/.exec(colour)?.[1]?.split(" ");
  return shares ? `rgb(${shares.map((share) => Math.round(Number(share) * 255)).join()})` : colour;
}

function download(name: string, svg: string) {
  const link = document.createElement("a");
  link.download = name;
  link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  link.click();
}

/** `name` is the file's, without its ending. */
export function Figure({ name, children }: { name: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const save = () => {
    const chart = box.current?.querySelector<SVGSVGElement>(".chart svg");
    if (chart) download(`${name}.svg`, standalone(chart));
  };
  return (
    <div class="figure" ref={box}>
      {children}
      <button type="button" class="screen-only" onClick={save}>
        Save {name}.svg
      </button>
    </div>
  );
}
