import { useState } from "preact/hooks";
import { counted } from "../lib/format.ts";

const CHARACTERS_A_LINE = 120;

/** Text as it was written. Only the start of a long one is in the page until it is asked for. */
export function Folded({
  text,
  lines = 10,
  kind = "output",
}: {
  text: string;
  lines?: number;
  kind?: "output" | "speech";
}) {
  const [isOpen, setOpen] = useState(false);
  const whole = text.trimEnd();
  const start = whole
    .slice(0, lines * CHARACTERS_A_LINE)
    .split("\n", lines)
    .join("\n");
  const left = whole.length - start.length;
  const folds = left > CHARACTERS_A_LINE;
  return (
    <div class={`folded-text ${kind}`}>
      <pre>{folds && !isOpen ? `${start} …` : whole}</pre>
      {folds && (
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Fold" : `Show ${counted(left, "more character")}`}
        </button>
      )}
    </div>
  );
}
