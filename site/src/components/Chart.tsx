import { type PlotOptions, plot } from "@observablehq/plot";
import { useEffect, useRef } from "preact/hooks";

interface ChartProps {
  /** Says in words what the chart shows. Its figures belong in a table beside it. */
  label: string;
  draw(width: number): PlotOptions;
}

/** A point whose datum has an `href` is a link for a mouse. A tap only shows its tip. */
export function Chart({ label, draw }: ChartProps) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = host.current;
    if (!element) return;
    let drawnWidth = 0;
    const redraw = () => {
      const width = element.clientWidth;
      if (width === drawnWidth) return;
      drawnWidth = width;
      const figure = plot({ className: "plot", width, ...draw(width) });
      // The policy forbids Plot's own <style>, so styles/charts.css has the rules.
      for (const style of figure.querySelectorAll("style")) style.remove();
      figure.setAttribute("aria-hidden", "true");
      element.onpointerup = ({ pointerType, button }) => {
        if (pointerType === "mouse" && button === 0 && figure.value?.href) location.assign(figure.value.href);
      };
      element.replaceChildren(figure);
    };
    redraw();
    const observer = new ResizeObserver(() => requestAnimationFrame(redraw));
    observer.observe(element);
    return () => observer.disconnect();
  }, [draw]);
  return (
    <div class="panel">
      <div ref={host} role="img" aria-label={label} />
    </div>
  );
}

/** For axes and labels, which have little room. */
export const clipped = (text: string, length = 22): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
