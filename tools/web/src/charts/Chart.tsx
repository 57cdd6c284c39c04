// Draws an Observable Plot at the width of its box, in the design's type and colours.
import "./Chart.css";

import { plot, type PlotOptions } from "@observablehq/plot";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  /** Memoise these: the chart is drawn anew when they change. They may depend on its width. */
  options: PlotOptions | ((width: number) => PlotOptions);
  /** In pixels. In a narrower box, it is drawn this wide and shrunk. */
  leastWidth?: number;
}

export function Chart({ label, options, leastWidth = 0 }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setWidth(entry.contentRect.width);
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const given = typeof options === "function" ? options(width) : options;
    const chart = plot({ width: Math.max(width, leastWidth), ...given });
    // The content policy forbids Plot's own style elements; Chart.css stands in for them.
    for (const style of chart.querySelectorAll("style")) style.remove();
    // The box is one image with one label, so Plot's labels on its groups would only be noise.
    chart.setAttribute("aria-hidden", "true");
    box.current?.replaceChildren(chart);
  }, [options, width, leastWidth]);

  return <div class="chart" role="img" aria-label={label} ref={box} />;
}
