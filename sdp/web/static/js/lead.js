// What a gate leads with: the question, the summary, what blocks, what changed, and what is settled.

import { h, prose } from "./dom.js";
import { chip, speaker, stateChip } from "./parts.js";
import { t, term } from "./words.js";

const MOST = 6; // points or files, before the rest are only counted

/** `summarised` leaves the summary out, where the result stands right below. */
export function lead(gate, { goTo, summarised }) {
  const { question, summary, tally, checked } = gate.lead;
  const parts = [blocking(gate.points, goTo), changed(gate)].filter(Boolean);
  return h(
    "section.card.stack.lead",
    h(
      ".row.gate-heading",
      h("h2", t("gate.title", { id: term("stage", gate.id) })),
      gate.verdict && h(".row.tight", h("span.muted", t("gate.verdict")), stateChip(gate.verdict)),
      h("span.grow"),
      h(".row.tight", tally.map((line) => chip(line))),
    ),
    h("p.to-decide", question),
    summary && !summarised && h("blockquote", h(".who", speaker(summary)), prose(summary.html)),
    checked.map((line) => h("p.checked", line)),
    !summarised && h(".facts", parts),
  );
}

const part = (title, items) =>
  h(
    "div",
    h("h3.group", title),
    h("ul.plain", items.slice(0, MOST), items.length > MOST && h("li.muted", t("lead.more", { n: items.length - MOST }))),
  );

function blocking(points, goTo) {
  const items = points
    .filter((point) => point.blocks)
    .map(({ id, title }) => h("li.one-line", h("button.link.id", { onclick: () => goTo(id) }, id), " ", title));
  return part(t("group.blocking"), items.length ? items : [h("li", t("lead.nothing"))]);
}

function changed({ version, changes, commits }) {
  if (!version) return null;
  const files = changes.files.map(({ name, added, removed }) =>
    h("li", h("span.path", name), " ", h("ins", `+${added}`), " ", h("del", `−${removed}`)),
  );
  const range = commits && `${commits.base.slice(0, 7)}..${commits.head.slice(0, 7)}`;
  const about = range ? [h("li.muted", t("lead.commits", { range }))] : [];
  if (files.length) return part(t("lead.changed_from", { old: changes.old, new: changes.new }), [...about, ...files]);
  return part(t("lead.edits"), [h("li", t(range ? "lead.no_review_edits" : "lead.no_edits")), ...about]);
}

/** The brief, and each decision that still holds. */
export function settled({ brief, criteria, settled: decisions }) {
  if (!brief && !decisions.length) return null;
  const given = (name, text) => text && [h("dt", name), h("dd.lines", text)];
  const row = ({ decision, facts }) => [
    h("dt", term("stage", decision.gate)),
    h(
      "dd",
      facts.map((fact) => h("p", fact)),
      decision.note && h("p.lines.muted", t("lead.note", { text: decision.note })),
      (!(facts.length || decision.note) || decision.action !== "approve") &&
        h("p.muted", t(`lead.${decision.action}`, { who: decision.who || term("seat", decision.by) })),
    ),
  ];
  return h(
    "section.card.settled",
    h("h3.group", t("lead.settled")),
    h("dl", given(t("lead.brief"), brief), given(t("lead.criteria"), criteria), decisions.map(row)),
  );
}
