// Dialogs: one that asks before it acts, one that asks for a yes, and one that only shows.

import { fill, h } from "./dom.js";
import { clearDrafts } from "./drafts.js";
import { failure, form } from "./parts.js";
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

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** It stays open, with what was typed, while `send` is refused. Cancel comes first, so a second Enter confirms nothing. */
export function ask({ title, yes, no = t("cancel"), beside, danger, send, after }, ...content) {
  const dialog = open(title, (close) =>
    form(
      ".stack",
      async (values) => {
        await send(values);
        clearDrafts(dialog);
        close();
        after?.();
      },
      content,
      h(
        ".row.end",
        h("button", { type: "button", onclick: close }, no),
        beside,
        h(danger ? "button.danger" : "button.primary", yes),
      ),
    ),
  );
  return dialog;
}

export const confirmed = (options, ...content) =>
  new Promise((resolve) =>
    ask({ ...options, send: () => resolve(true) }, content).addEventListener("close", () => resolve(false)),
  );

export const display = (title, ...content) =>
  open(title, (close) =>
    h(".stack", content, h(".row.end", h("button", { onclick: close, autofocus: true }, t("close")))),
  );

/** A place for what `build` makes of the server's answer, or for its refusal. */
export function later(answer, build) {
  const el = h(".region.stack", h("p.muted", t("loading")));
  answer.then(build, failure).then((content) => fill(el, content));
  return el;
}
