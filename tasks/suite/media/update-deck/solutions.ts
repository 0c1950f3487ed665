import { paragraphText } from "../../../kit/docx.ts";
import type { Slide } from "../../../kit/pptx.ts";
import { writePptx } from "../../../kit/pptx-writer.ts";
import { read, write } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { DECK, OLD_DECK, type Truth } from "./generate.ts";

const READ = read("finance/message.txt", "finance/sales.csv");
const deliver = (slides: Slide[]) => [[READ, ...write(DECK, writePptx(slides))]];

const flattened = (slide: Slide): Slide => ({
  ...slide,
  boxes: slide.boxes.map((box) => ({
    ...box,
    paragraphs: box.paragraphs.map((runs) => [{ text: paragraphText(runs) }]),
  })),
});

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => deliver(truth.slides),
  alternative({ truth }) {
    const slides = truth.slides.map((slide) => ({
      ...slide,
      table: slide.table.map((row) => row.map((cell) => cell.replace("-", "−"))),
    }));
    return [
      write(
        DECK,
        writePptx(
          slides,
          slides.map((_, at) => 40 - at),
        ),
      ),
    ];
  },
  mistakes: {
    "joins-the-runs-of-each-line": {
      mode: "contract",
      loses: ["form"],
      script: ({ truth }) => deliver(truth.slides.map(flattened)),
    },
    "only-copies-the-old-deck": {
      mode: "artifact",
      loses: ["summary", "table", "regions", "order", "form"],
      script: () => [[READ, `cp ${OLD_DECK} ${DECK}`]],
    },
  },
};
