// The tables that a flow puts before the person. The panel's scores are drawn too.

import { scoreChart } from "./chart.js";
import { h } from "./dom.js";
import { t, term } from "./words.js";

export function tables(all, overview, goToPoint, points) {
  const word = (text) => overview.words.tables[text] ?? term("state", text);
  const cell = (text) =>
    points.some((point) => point.id === text)
      ? h("button.link.id", { onclick: () => goToPoint(text) }, text)
      : word(text);
  const grid = ({ head, rows }) =>
    h(
      ".wide",
      h(
        "table",
        h(
          "thead",
          h(
            "tr",
            head.map((name) => h("th", word(name))),
          ),
        ),
        h(
          "tbody",
          rows.map((row) =>
            h(
              "tr",
              row.map((text) => h("td", cell(text))),
            ),
          ),
        ),
      ),
    );
  const scores = all.find((table) => table.name === "scores");
  const card = (table) =>
    h(
      "details.card.exhibit",
      { open: !scores || table.name === "must_fix" },
      h("summary", h("h3", word(table.name)), scores && h("small", table.rows.length)),
      grid(table),
    );
  const others = all.filter((table) => table !== scores).map(card);
  if (!scores) return others;
  const scales = all.find((table) => table.name === "scales");
  const numbers = h("details", h("summary.muted", t("chart.numbers")), grid(scores));
  return h(
    ".columns.board",
    h("section.card.stack", h("h3", word("scores")), scoreChart(scores, word, scales), numbers),
    h(".stack", others),
  );
}
