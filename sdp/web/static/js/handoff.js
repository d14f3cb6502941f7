// The open handoff, or its repair note: where it goes, and the button that copies it.

import { ask } from "./dialog.js";
import { fill, h } from "./dom.js";
import { nameTab } from "./mode.js";
import { chip, notice, problemText, segments } from "./parts.js";
import { list, number, t, term } from "./words.js";

export function handoffCard(project, { ready, open, texts, choose, canSkip }) {
  const repair = Boolean(open.repair_path);
  const preview = h("pre.preview", { tabindex: 0, "aria-label": t("desk.text") }, texts[0]);
  const names = ready.map((one) => [one.id, `${parseInt(one.id)} · ${one.model || term("seat", one.seat)}`]);
  const rename = { onclick: () => nameTab(project, open.seat, open.model), "data-key": "rename" };
  return h(
    "section.card.stack.handoff",
    { class: repair && "repair", "data-handoff": open.id },
    h(
      ".row",
      h("h2.grow", h("span.step", "1"), repair ? t("desk.repair") : t("desk.send")),
      chip(term("step", open.kind), "", open.id),
    ),
    ready.length > 1 && segments("handoff", t("desk.several"), names, open.id, choose),
    h(
      ".destination",
      h("span.muted", repair ? t("desk.same_chat") : t("desk.new_chat")),
      h(
        ".row.tight",
        h("strong", open.model || t("desk.model_of", { seat: term("seat", open.seat) })),
        open.model && chip(term("seat", open.seat)),
        ["author", "reviewer"].includes(open.seat) && h("button.quiet.small", rename, t("desk.name_tab")),
      ),
      open.members.length > 0 &&
        h("small", t("desk.speaks_for", { names: list(open.members.map((name) => term("member", name))) })),
    ),
    open.problems.length > 0 &&
      notice(
        "warn",
        h("strong", t("desk.refused")),
        h(
          "ul",
          open.problems.map((p) => h("li.said", problemText(p))),
        ),
      ),
    copier(texts, preview, repair),
    preview,
    canSkip && h(".row", h("button.quiet.small", { onclick: () => skip(project, open) }, t("desk.skip"))),
  );
}

/** One button, which moves on to the next part after each copy. */
function copier(texts, preview, repair) {
  let next = 0;
  const said = h("span.muted", { role: "status" }, t("desk.chars", { n: number(texts.join("").length) }));
  const button = h("button.primary.large", { "data-key": "copy", onclick: copy });
  const label = () =>
    texts.length > 1
      ? t("desk.copy_part", { n: next + 1, of: texts.length })
      : repair
        ? t("desk.copy_repair")
        : t("desk.copy");

  async function copy() {
    const part = next;
    fill(preview, texts[part]);
    next = (part + 1) % texts.length;
    fill(button, label());
    try {
      await navigator.clipboard.writeText(texts[part]);
      fill(
        said,
        h("span.copied", texts.length > 1 ? t("desk.copied_part", { n: part + 1 }) : t("desk.copied")),
      );
    } catch {
      getSelection().selectAllChildren(preview);
      fill(said, t("desk.copy_by_hand"));
    }
  }

  return h(".row", fill(button, label()), said);
}

const skip = (project, open) =>
  ask(
    { title: t("desk.skip.ask"), yes: t("desk.skip"), send: () => project.act("skip", { who: open.id }) },
    h("p", t("desk.skip.means")),
  );
