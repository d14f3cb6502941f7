// The tables that a flow puts before the person. Scores come with the chart that the server drew.

import { h, prose } from "./dom.js";
import { t, term } from "./words.js";

export function tables(gate, { overview, discussion }, link, shownElsewhere = []) {
  const all = gate.tables.filter((table) => !shownElsewhere.includes(table.name));
  const word = (text) => overview.words.tables[text] ?? term("type", term("member", term("state", text)));
  const ids = new Set((discussion ?? gate).points.map((point) => point.id));
  const cell = (text) => (ids.has(text) ? link(text) : word(text));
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
  const scores = all.find((table) => ["scores", "marks"].includes(table.name));
  const card = (table) =>
    h(
      "details.card.exhibit",
      { open: !scores || ["must_fix", "reviewers"].includes(table.name) },
      h("summary", h("h3", word(table.name)), scores && h("small", table.rows.length)),
      grid(table),
    );
  const others = all.filter((table) => table !== scores).map(card);
  if (!scores) return others;
  const numbers = h("details", h("summary.muted", t("chart.numbers")), grid(scores));
  return h(
    ".columns.board",
    h("section.card.stack", h("h3", word(scores.name)), prose(gate.lead.chart_html), numbers),
    h(".stack", others),
  );
}
