// One point, from where it was raised to the last word on it.

import { h, prose } from "./dom.js";
import { proofChips } from "./evidence.js";
import { chip, flags, pointId, speaker, stateChip, toneOf } from "./parts.js";
import { t, term } from "./words.js";

const LABEL = /^\s*(?:[A-Z][a-z-]{2,11}:(?= )|\p{Script=Han}{1,4}[:：])/u;
const CHECKS = ["resolved", "unresolved", "withdrawn"];

/** With a `project`, the thread offers what the person can do about it. */
export function thread(point, overview, { open, locate, project }) {
  const live = project?.data.offers.live_points.includes(point.id);
  const button = (name, id) => live && project.button(name, { point: id }, { look: ".quiet.small" });
  const state = point.blocks ? chip(term("state", point.state), "bad") : stateChip(point.state);
  const isRepeat = point.state === "dropped" && point.thread.some((entry) => entry.by === "code");
  const raised = step(
    point,
    t("thread.raised"),
    "",
    point.quote && quote(point, locate),
    labelled(prose(point.html)),
  );
  const joined = point.joined.map((one) =>
    step(
      one,
      t("thread.joined", { id: one.id }),
      "",
      h("p", h("strong", one.title)),
      one.quote && one.quote !== point.quote && quote(one),
      labelled(prose(one.html)),
      button("unjoin", one.id),
    ),
  );
  const count =
    point.reviewers > 0 && chip(t("thread.raised_by", { n: point.raised_by.length, of: point.reviewers }));
  const answers = point.thread.map((entry) =>
    step(
      entry,
      CHECKS.includes(entry.status) ? t("thread.checked") : t("thread.answered"),
      entry.status,
      prose(entry.html),
    ),
  );
  return h(
    "details.card.thread",
    { open, class: point.blocks && "blocks", "data-point": point.id },
    h(
      "summary",
      h(".row.tight", pointId(point), state, count, proofChips(point)),
      h("span.title", point.title),
    ),
    flags(point.flags, overview),
    h("ol.steps", raised, joined, answers),
    live && h(".row.end.remarking", isRepeat && button("unjoin", point.id), button("answer", point.id)),
  );
}

const step = (said, verb, status, ...content) =>
  h(
    "li",
    { class: toneOf(status) },
    h(
      ".who",
      speaker(said),
      h("span", verb),
      status && stateChip(status),
      said.mode && said.mode !== "full" && h("span", `· ${term("mode", said.mode)}`),
    ),
    content,
  );

/** Sets off the "Why:" or "Fix:" with which a line opens. */
export function labelled(element) {
  for (const paragraph of element.querySelectorAll(":scope > p")) {
    for (const node of [...paragraph.childNodes]) {
      const opensLine = node instanceof Text && (node.previousSibling?.nodeName ?? "BR") === "BR";
      const label = opensLine && LABEL.exec(node.data)?.[0];
      if (label) node.replaceWith(h("b.label", label), node.data.slice(label.length));
    }
  }
  return element;
}

function quote(point, locate) {
  const where = `${point.file}:${point.line}`;
  const place =
    point.file &&
    (locate ? h("button.link", { onclick: () => locate(point) }, where) : h("small.link", where));
  return h("blockquote.quote", h("span.lines", point.quote), place);
}
