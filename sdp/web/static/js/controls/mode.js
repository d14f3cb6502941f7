// The mode switch, and the names of the chat tabs.

import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { field } from "../parts.js";
import { t, term } from "../words.js";

export const MODES = ["full", "lite", "same-model"];

export function modeSwitch(project, { mode }) {
  const confirm = (next) =>
    ask(
      {
        title: t("mode.ask", { mode: term("mode", next) }),
        yes: t("mode.switch"),
        send: () => project.act("set", { settings: { mode: next } }),
      },
      h("p", term("mode.hint", next)),
      h("p.muted", t("mode.warning")),
    );
  const button = (name) =>
    h(
      "button",
      {
        "aria-pressed": String(name === mode),
        "data-key": name,
        title: term("mode.hint", name),
        onclick: () => name !== mode && confirm(name),
      },
      term("mode", name),
    );
  return h(".segments", { role: "group", "aria-label": t("mode.title") }, MODES.map(button));
}

export function nameTab(project, seat, name) {
  const send = (values) => project.act("set", { settings: { [`${seat}_model`]: values.get("name") } });
  const label = t("start.tab", { seat: term("seat", seat) });
  ask(
    { title: t("desk.name_tab"), yes: t("save"), send },
    field(label, h("input", { name: "name", value: name })),
  );
}
