// The decisions at a gate. Each is confirmed in a dialog, and names the gate exactly as it was shown.

import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { field, notice, pointId, select } from "../parts.js";
import { list, t, term } from "../words.js";
import { deliverable } from "./delivery.js";
import { box, scopeOf } from "./fields.js";

/** The bar's buttons: each control's name, with its look and label. */
export function decisions({ gate, overview: { moves }, offers }) {
  const yes = gate.blocking.length ? "decide.waive" : moves.needs_pick ? "decide.pick" : "control:approve";
  return [
    ["abandon", { look: ".quiet" }],
    offers.can_ask && ["ask", {}],
    offers.can_check && ["check_only", {}],
    moves.extends && ["extend", {}],
    (moves.again || moves.back_to.length > 0) && ["reject", {}],
    (!moves.needs_pick || gate.picks.length > 0) && ["approve", { look: ".primary", label: t(yes) }],
  ].filter(Boolean);
}

/** Takes the gate as it is when the dialog opens. */
function decider(project) {
  const { gate } = project.data;
  if (!gate) throw new Error(t("decide.no_gate"));
  return (action, fields) => project.act(action, { gate: gate.id, shown: gate.shown, ...fields });
}

const note = (project, name, label, required) =>
  box(scopeOf(project, name), "note", label, { rows: 3, required, placeholder: !required && t("optional") });

const endsRecording = (project) => project.data.status.recorded && notice("warn", t("recording.ends"));

function choices(legend, name, ids, gate) {
  const row = (id) => {
    const point = gate.points.find((one) => one.id === id) ?? { id };
    return h(
      "label.choice",
      h("input", { type: "checkbox", name, value: id, required: true }),
      h("span", pointId(point), " ", point.title),
    );
  };
  return ids.length > 0 && h("fieldset", h("legend", legend), ids.map(row));
}

export function approve(project) {
  const decide = decider(project);
  const { gate, offers, status } = project.data;
  const waives = gate.blocking.length > 0;
  const picks = choices(t("decide.picks"), "pick", gate.picks, gate);
  if (picks) {
    // One pick is enough, so none is required once any is made.
    const boxes = [...picks.querySelectorAll("input")];
    picks.addEventListener("change", () =>
      boxes.forEach((one) => (one.required = !boxes.some((other) => other.checked))),
    );
  }
  const freezes = offers.has_deliverable && gate.id === status.gates.at(-1).id;
  const send = (values) =>
    decide("approve", {
      pick: values.getAll("pick"),
      waive: values.getAll("waive"),
      note: values.get("note"),
    });
  ask(
    { title: t("decide.approve.ask", { id: term("stage", gate.id) }), yes: t("decide.approve.yes"), send },
    h("p.muted", t("decide.approve.means")),
    picks,
    picks && status.recorded && notice("warn", t("recording.picks", { ids: list(offers.recorded_picks) })),
    freezes && h(".notice.busy.stack.tight", h("strong", t("decide.freezes")), deliverable(project)),
    choices(t("decide.waivers"), "waive", gate.blocking, gate),
    note(project, "approve", waives ? t("decide.why") : t("decide.note"), waives),
  );
}

export function reject(project, { stage = "" } = {}) {
  const decide = decider(project);
  const { moves } = project.data.overview;
  const stages = moves.back_to
    .toReversed()
    .map((one) => [one, t("decide.back_to", { stage: term("stage", one) })]);
  const places = [...(moves.again ? [["", t("decide.again")]] : []), ...stages];
  const send = (values) =>
    decide("reject", { note: values.get("note"), back_to: values.get("back_to") ?? "" });
  ask(
    { title: t("decide.reject.ask"), yes: t("decide.reject.yes"), send },
    h("p.muted", t("decide.reject.means")),
    endsRecording(project),
    note(project, "reject", t("decide.what"), true),
    stages.length > 0 && field(t("decide.how_far"), select({ name: "back_to" }, places, stage)),
  );
}

export function checkOnly(project) {
  const decide = decider(project);
  const send = (values) => decide("reject", { check_only: true, note: values.get("note") });
  ask(
    { title: t("decide.check.ask"), yes: t("decide.check.yes"), send },
    h("p.muted", t("decide.check.means")),
    endsRecording(project),
    note(project, "check", t("decide.note"), false),
  );
}

export function extend(project) {
  const decide = decider(project);
  const send = (values) =>
    decide("reject", { extend: Number(values.get("rounds")), note: values.get("note") });
  ask(
    { title: t("decide.extend.ask"), yes: t("decide.extend.yes"), send },
    endsRecording(project),
    field(
      t("decide.rounds"),
      h("input", { type: "number", name: "rounds", min: 1, max: 1000, value: 5, required: true }),
      t("decide.rounds.means"),
    ),
    note(project, "extend", t("decide.note"), false),
  );
}

export function abandon(project) {
  const decide = project.data.gate && decider(project);
  const send = (values) =>
    decide
      ? decide("reject", { abandon: true, note: values.get("note") })
      : project.act("abandon", { note: values.get("note") });
  ask(
    { title: t("decide.abandon.ask"), yes: t("decide.abandon.yes"), danger: true, send },
    h("p.muted", t("decide.abandon.means")),
    note(project, "abandon", t("decide.note"), false),
  );
}
