// The decisions at a gate. Each is confirmed in a dialog, and names the gate exactly as it was shown.

import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { field, pointId, select } from "../parts.js";
import { t, term } from "../words.js";

export function decisions(project, gate, moves) {
  const decide = (action, fields) => project.act(action, { gate: gate.id, shown: gate.shown, ...fields });
  const button = (name, text, dialog) =>
    h(name, { "data-key": dialog.name, onclick: () => dialog(decide, gate, moves) }, text);
  const yes = gate.blocking.length
    ? t("decide.waive")
    : moves.needs_pick
      ? t("decide.pick")
      : t("decide.approve");
  return h(
    ".row.tight",
    button("button.quiet", t("decide.abandon"), abandon),
    moves.extends && button("button", t("decide.extend"), extend),
    (moves.again || moves.back_to.length > 0) && button("button", t("decide.reject"), reject),
    (!moves.needs_pick || gate.picks.length > 0) && button("button.primary", yes, approve),
  );
}

const note = (label, required) =>
  field(label, h("textarea", { name: "note", rows: 3, required, placeholder: !required && t("optional") }));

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

function approve(decide, gate) {
  const waives = gate.blocking.length > 0;
  const picks = choices(t("decide.picks"), "pick", gate.picks, gate);
  if (picks) {
    // One pick is enough, so none is required once any is made.
    const boxes = [...picks.querySelectorAll("input")];
    picks.addEventListener("change", () =>
      boxes.forEach((box) => (box.required = !boxes.some((one) => one.checked))),
    );
  }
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
    choices(t("decide.waivers"), "waive", gate.blocking, gate),
    note(waives ? t("decide.why") : t("decide.note"), waives),
  );
}

function reject(decide, gate, moves) {
  const stages = moves.back_to
    .toReversed()
    .map((stage) => [stage, t("decide.back_to", { stage: term("stage", stage) })]);
  const places = [...(moves.again ? [["", t("decide.again")]] : []), ...stages];
  const send = (values) =>
    decide("reject", { note: values.get("note"), back_to: values.get("back_to") ?? "" });
  ask(
    { title: t("decide.reject.ask"), yes: t("decide.reject.yes"), send },
    h("p.muted", t("decide.reject.means")),
    note(t("decide.what"), true),
    stages.length > 0 && field(t("decide.how_far"), select({ name: "back_to" }, places)),
  );
}

function extend(decide) {
  const send = (values) =>
    decide("reject", { extend: Number(values.get("rounds")), note: values.get("note") });
  ask(
    { title: t("decide.extend.ask"), yes: t("decide.extend.yes"), send },
    field(
      t("decide.rounds"),
      h("input", { type: "number", name: "rounds", min: 1, max: 1000, value: 5, required: true }),
    ),
    note(t("decide.note"), false),
  );
}

function abandon(decide) {
  const send = (values) => decide("reject", { abandon: true, note: values.get("note") });
  ask(
    { title: t("decide.abandon.ask"), yes: t("decide.abandon.yes"), danger: true, send },
    h("p.muted", t("decide.abandon.means")),
    note(t("decide.note"), false),
  );
}
