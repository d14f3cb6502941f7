// The mode switch, and the names of the chat tabs.

import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { field, notice } from "../parts.js";
import { t, term } from "../words.js";

export const MODES = ["full", "lite", "same-model"];

export function switchMode(project, { mode }) {
  if (!mode) return project.open("set", { name: "mode" });
  ask(
    {
      title: t("mode.ask", { mode: term("mode", mode) }),
      yes: t("mode.switch"),
      send: () => project.act("set", { settings: { mode } }),
    },
    h("p", term("mode.hint", mode)),
    h("p.muted", t("mode.warning")),
    project.data.status.recorded && notice("warn", t("recording.mode")),
  );
}

export function modeSwitch(project, { mode }) {
  const button = (name) =>
    h(
      "button",
      {
        "aria-pressed": String(name === mode),
        "data-key": name,
        title: term("mode.hint", name),
        onclick: () => name !== mode && switchMode(project, { mode: name }),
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
    h("p.muted", t("desk.name_tab.means")),
    field(label, h("input", { name: "name", value: name, placeholder: "Claude, ChatGPT, Gemini…" })),
  );
}
