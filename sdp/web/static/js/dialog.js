// Dialogs: one that asks before it acts, and one that only shows.

import { h } from "./dom.js";
import { form } from "./parts.js";
import { t } from "./words.js";

function open(title, build) {
  const dialog = h("dialog", { "aria-label": title });
  const close = () => dialog.close();
  dialog.append(h("h2", title), build(close));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** It stays open, with what was typed, while `send` is refused. Cancel comes first, so a second Enter confirms nothing. */
export const ask = ({ title, yes, danger, send }, ...content) =>
  open(title, (close) =>
    form(
      ".stack",
      (values) => send(values).then(close),
      content,
      h(
        ".row.end",
        h("button", { type: "button", onclick: close }, t("cancel")),
        h(danger ? "button.danger" : "button.primary", yes),
      ),
    ),
  );

export const display = (title, ...content) =>
  open(title, (close) =>
    h(".stack", content, h(".row.end", h("button", { onclick: close, autofocus: true }, t("close")))),
  );
