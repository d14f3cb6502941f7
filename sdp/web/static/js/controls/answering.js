// A person's answers: to one point, to several at once, and to each open finding in turn.

import { ask } from "../dialog.js";
import { h, region } from "../dom.js";
import { pointId } from "../parts.js";
import { thread } from "../thread.js";
import { t, term } from "../words.js";
import { box, folded, scopeOf } from "./fields.js";

/** The fields of an answer. With status words to choose from, the text is the reason. */
export function answering(project, point, { words = [], need_a_reason = [] } = {}) {
  const key = `${scopeOf(project, "answer")}.${point.id}`;
  const text = box(key, "text", t(words.length ? "answer.why" : "answer.text"), { required: !words.length });
  const choose = (word) => (text.querySelector("textarea").required = need_a_reason.includes(word));
  const option = (word) =>
    h(
      "label.choice",
      h("input", { type: "radio", name: "status", value: word, required: true, onchange: () => choose(word) }),
      h("span", term("state", word)),
    );
  const status =
    words.length > 0 && h("fieldset", h("legend", t("answer.status")), h(".statuses", words.map(option)));

  const rows = region("div");
  const also = folded(t("answer.also"), rows.el);
  /** Lists the other open points that take the same words. Only when unfolded: there may be hundreds. */
  function update() {
    const isAlike = (one) => one.point.id !== point.id && String(one.words) === String(words);
    const others = words.length ? project.data.awaited.filter(isAlike).map((one) => one.point) : [];
    const ticked = [...rows.el.querySelectorAll(":checked")].map((one) => one.value);
    const row = (other) =>
      h(
        "label.choice",
        h("input", { type: "checkbox", name: "also", value: other.id, checked: ticked.includes(other.id) }),
        h("span", pointId(other), " ", other.title),
      );
    const shown = also.open ? others : [];
    also.hidden = !others.length;
    rows.show(shown, () => shown.map(row));
  }
  also.addEventListener("toggle", update);

  function send(values) {
    const word = values.get("status");
    const points = [point.id, ...values.getAll("also")];
    return project.act("answer", { points, text: (word ? `${word}. ` : "") + values.get("text") });
  }

  update();
  return { fields: [status, text, also], send, update };
}

export function answer(project, { point: id } = {}) {
  if (!id) return goThrough(project);
  const due = project.data.awaited.find((one) => one.point.id === id);
  const point = due?.point ?? { id };
  const { fields, send } = answering(project, point, due);
  ask(
    { title: t(due ? "yours.answer" : "answer.remark", point), yes: t("answer.yes"), send },
    due ? thread(point, project.data.overview, { open: true }) : h("p.muted", t("answer.remark.means")),
    fields,
  );
}

/** Each answer is stored at once, so stopping loses none. `seen` are the points that have had their turn. */
export function goThrough(project, seen = []) {
  const { awaited, overview } = project.data;
  const [due, ...rest] = awaited.filter((one) => !seen.includes(one.point.id));
  if (!due) return seen.length || project.goTo("");
  const { fields, send } = answering(project, due.point, due);
  const next = () => goThrough(project, [...seen, due.point.id]);
  const pass = () => (dialog.close(), next());
  const dialog = ask(
    {
      title: t("answer.in_turn", { n: seen.length + 1, of: seen.length + 1 + rest.length }),
      yes: t(rest.length ? "answer.next" : "answer.yes"),
      no: t("answer.stop"),
      beside: rest.length > 0 && h("button", { type: "button", onclick: pass }, t("answer.pass")),
      send,
      after: next,
    },
    thread(due.point, overview, { open: true }),
    due.words.includes("fixed") && h("p.muted", t("yours.edit_first")),
    fields,
  );
}
