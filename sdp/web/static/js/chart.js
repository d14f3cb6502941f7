// The panel's scores: a row for each criterion, a mark for each reviewer, and a stroke for the mean.

import { h, svg } from "./dom.js";
import { t, term } from "./words.js";

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [620, 130, 62, 22, 33];
const SHAPES = ["M-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0", "M-4-4h8v8h-8z", "M0-5l5 9h-10z"];
const place = (score, [low, high]) => LEFT + ((score - low) / (high - low)) * (WIDTH - LEFT - RIGHT);
const clipped = (name) => (name.length > 17 ? `${name.slice(0, 16)}…` : name);

/** `scales` is a venue's table of them. Each row spans its own, and the axis is the overall score's. */
export function scoreChart({ head, rows: all }, word, scales) {
  const ends = new Map(scales?.rows.map(([name, low, high]) => [name, [Number(low), Number(high)]]));
  const axis = ends.get("overall") ?? [1, 10];
  const x = (score, name) => place(score, ends.get(name) ?? axis);
  const ownScale = (name) => (String(ends.get(name) ?? axis) === String(axis) ? "" : `/${ends.get(name)[1]}`);
  const step = Math.ceil((axis[1] - axis[0]) / 10);
  const rows = all.filter(([name]) => name !== "confidence"); // it has another scale
  const reviewers = head
    .slice(1, -1)
    .map((name) => ({ name, side: name.split("-")[0], reader: name.split("-")[1] }));
  const [sides, readers] = ["side", "reader"].map((key) => [...new Set(reviewers.map((one) => one[key]))]);
  const shape = (reader, side, attributes, ...title) =>
    svg(
      "path",
      {
        d: SHAPES[readers.indexOf(reader) % SHAPES.length],
        class: `side-${sides.indexOf(side)}`,
        ...attributes,
      },
      title,
    );
  const height = TOP + rows.length * ROW;

  function marks(scores, name) {
    return reviewers.map((one, at) => {
      const ties = reviewers.filter(
        (other, n) => other.side === one.side && Math.abs(scores[n] - scores[at]) < 0.16,
      );
      const across = x(Number(scores[at]), name) + (ties.indexOf(one) - (ties.length - 1) / 2) * 10;
      const down = (sides.indexOf(one.side) - (sides.length - 1) / 2) * 12;
      return shape(
        one.reader,
        one.side,
        { transform: `translate(${across} ${down})` },
        svg("title", `${one.name}: ${scores[at]}`),
      );
    });
  }

  const row = ([name, ...values], at) =>
    svg(
      "g",
      {
        transform: `translate(0 ${TOP + (at + 0.5) * ROW})`,
        class: ["weighted", "overall"].includes(name) && "total",
      },
      at % 2 === 0 && svg("rect.band", { y: -ROW / 2, width: WIDTH, height: ROW, rx: 6 }),
      svg("text.name", { x: 8, dy: "0.35em" }, clipped(word(name)), svg("title", word(name))),
      svg("path.mean", { d: `M${x(Number(values.at(-1)), name)} -14v28` }),
      marks(values.slice(0, -1), name),
      svg(
        "text",
        { x: WIDTH - 8, dy: "0.35em", "text-anchor": "end" },
        Number(values.at(-1)).toFixed(1) + ownScale(name),
      ),
    );
  const tick = (score) => [
    svg("path.grid", { d: `M${x(score)} ${TOP}V${height}` }),
    svg("text.axis", { x: x(score), y: 13, "text-anchor": "middle" }, score),
  ];
  const key = (figure, text) => h("span", svg("svg", { viewBox: "-7 -7 14 14" }, figure), text);
  return h(
    "figure.chart",
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": t("chart.label") },
      Array.from({ length: (axis[1] - axis[0]) / step + 1 }, (_, n) => tick(axis[0] + n * step)),
      svg("text.axis", { x: WIDTH - 8, y: 13, "text-anchor": "end" }, word("mean")),
      rows.map(row),
    ),
    h(
      "figcaption",
      sides.map((side, n) =>
        key(
          svg("rect", { x: -6, y: -3, width: 12, height: 6, rx: 3, class: `side-${n}` }),
          t("chart.side", { side }),
        ),
      ),
      readers.map((reader) => key(shape(reader, null, {}), term("reader", reader))),
      key(svg("path.mean", { d: "M0-7v14" }), word("mean")),
    ),
  );
}
