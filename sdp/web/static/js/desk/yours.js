// When the project waits for the person: files to bring, or points to answer.

import { h } from "../dom.js";
import { addForm } from "../controls/files.js";
import { draftBox, form, pointId, sentence } from "../parts.js";
import { t } from "../words.js";

const OPENINGS = {
  blocking: "fixed. … / disputed. …",
  suggestion: "accepted. … / rejected. …",
  passage: "none / fixed. … / disputed. … / accepted. … / rejected. …",
};

export function yourTurn(project, { status, overview }) {
  const points = status.points.filter((point) => overview.yours.includes(point.id));
  return h(
    "section.card.stack.yours",
    h("h2", t("yours.title")),
    status.next.map((step) => h("p.muted", sentence(step))),
    points.map((point) => answerForm(project, point)),
    !points.length && !status.tests.some((test) => test.result === "due") && addForm(project),
    points.some((point) => point.kind === "passage") && noMoreFindings(project),
  );
}

function noMoreFindings(project) {
  const send = () => project.act("answer", { point: "passages", text: "none" });
  return form(".stack", send, h(".row", h("button", t("yours.none"))));
}

function answerForm(project, point) {
  const label = t("yours.answer", { id: point.id });
  const box = draftBox(`answer.${project.key}.${point.id}`, {
    rows: 2,
    required: true,
    "aria-label": label,
    placeholder: OPENINGS[point.kind],
  });
  const send = () => project.act("answer", { point: point.id, text: box.el.value }).then(box.clear);
  return form(
    ".stack.answer",
    send,
    h("p.lines", pointId(point), " ", point.text),
    box.el,
    h(".row", h("button.primary", label)),
  );
}
