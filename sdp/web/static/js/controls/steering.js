// Steering a project between gates: constraints, points of one's own, reviewers, and taking a step back.

import { ask, display, later } from "../dialog.js";
import { h } from "../dom.js";
import { field, pointId, segments, select } from "../parts.js";
import { thread } from "../thread.js";
import { t, term } from "../words.js";
import { box, folded, line, scopeOf, textsOf } from "./fields.js";

export const EXPOSED = ["risk", "question", "focus"];

export const spotsFields = (scope) =>
  folded(
    t("start.spots"),
    h("small", t("start.spots.hint")),
    EXPOSED.map((kind) => box(scope, kind, t(`exposed.${kind}.ask`))),
  );

export const reviewersField = (scope) =>
  box(scope, "reviewers", t("start.reviewers"), {
    placeholder: "chatgpt\ngemini",
    hint: t("start.reviewers.hint"),
  });

const sender = (project, action, more) => (values) => project.act(action, { ...textsOf(values), ...more });

export const note = (project) =>
  ask(
    { title: t("note.title"), yes: t("files.add"), send: sender(project, "note") },
    project.data.overview.constraints.map((text) => h("p.lines.muted", `📌 ${text}`)),
    box(scopeOf(project, "note"), "text", t("note.label"), { required: true, hint: t("note.means") }),
  );

export function raise(project, { kind = "risk" } = {}) {
  const kinds = EXPOSED.map((one) => [one, t(`exposed.${one}`)]);
  const send = (values) => project.act("answer", { points: [values.get("point")], text: values.get("text") });
  ask(
    { title: t("raise.title"), yes: t("files.add"), send },
    segments("point", t("raise.title"), kinds, kind),
    box(scopeOf(project, "raise"), "text", t("raise.label"), { required: true, rows: 3 }),
  );
}

export const show = (project, { point: id }) =>
  display(
    id,
    later(project.get("point", { id }), (point) => thread(point, project.data.overview, { open: true })),
  );

export const undo = (project) =>
  ask(
    { title: t("desk.undo.ask"), yes: t("desk.undo"), send: () => project.act("undo") },
    h("p", t(project.data.offers.undoes_a_try ? "desk.undo.try" : "desk.undo.means")),
  );

export function askReviewer(project, { points = [] } = {}) {
  const { offers, status } = project.data;
  const deadlock = (id) =>
    h(
      "label.choice",
      h("input", { type: "checkbox", name: "points", value: id, checked: points.includes(id) }),
      h("span", pointId({ id }), " ", status.points.find((one) => one.id === id)?.text.split("\n")[0]),
    );
  const send = (values) => project.act("ask", { name: values.get("name"), points: values.getAll("points") });
  ask(
    { title: t("ask.title"), yes: t("ask.yes"), send },
    h("p.muted", t("ask.means")),
    line(scopeOf(project, "ask"), "name", t("ask.name"), { required: true, placeholder: "gemini" }),
    offers.deadlocks.length > 0 &&
      h("fieldset", h("legend", t("ask.deadlocks")), offers.deadlocks.map(deadlock)),
  );
}

export function skip(project, { who } = {}) {
  const { status, discussion, offers } = project.data;
  const open = status.handoffs.filter((one) => discussion || offers.can_skip.includes(one.id));
  const handoff = open.find((one) => [one.id, one.seat].includes(who));
  const options = (handoff ? [handoff] : open).flatMap((one) => [
    [one.id, `${parseInt(one.id)} · ${one.model || term("seat", one.seat)}`],
    ...(one.members.length > 1 ? one.members : []).map((name) => [
      name,
      t("skip.only", { name: term("member", name) }),
    ]),
  ]);
  ask(
    { title: t("desk.skip.ask"), yes: t("skip.yes"), send: sender(project, "skip") },
    h("p", t("desk.skip.means")),
    field(t("skip.who"), select({ name: "who" }, options, who)),
    line(scopeOf(project, "skip"), "reason", t("skip.reason"), { placeholder: t("optional") }),
  );
}

export const unjoin = (project, { point }) =>
  ask(
    {
      title: t("unjoin.title", { id: point }),
      yes: t("unjoin.yes"),
      send: sender(project, "unjoin", { point }),
    },
    h("p", t("unjoin.means")),
  );

export const skipTests = (project) =>
  ask(
    { title: t("tests.skip.ask"), yes: t("skip.yes"), send: sender(project, "skip_tests") },
    h("p", t("tests.skip.means")),
  );

export const say = (project) =>
  ask(
    { title: t("boss.label"), yes: t("boss.say"), send: sender(project, "say") },
    box(scopeOf(project, "interrupt"), "text", t("boss.label"), { required: true, hint: t("boss.means") }),
  );
