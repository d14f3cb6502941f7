// The open handoff, its repair note or its material: where it goes, and the button that copies it.

import { address } from "../api.js";
import { fill, h } from "../dom.js";
import { nameTab } from "../controls/mode.js";
import { chip, notice, problemText, segments } from "../parts.js";
import { list, number, t, term } from "../words.js";

export function handoffCard(project, { ready, open, texts, choose, canSkip }) {
  const follows = open.material_path ? "material" : open.repair_path ? "repair" : "";
  const preview = h("pre.preview", { tabindex: 0, "aria-label": t("desk.text") }, texts[0]);
  const names = ready.map((one) => [one.id, `${parseInt(one.id)} · ${one.model || term("seat", one.seat)}`]);
  const rename = { onclick: () => nameTab(project, open.seat, open.model), "data-key": "rename" };
  return h(
    "section.card.stack.handoff",
    { class: follows && "repair", "data-handoff": open.id },
    h(
      ".row",
      h(
        "h2.grow",
        h("span.step", "1"),
        follows === "material" ? t("desk.material") : follows ? t("desk.repair") : t("desk.send"),
      ),
      chip(term("step", open.kind), "", open.id),
      open.share.length > 0 && chip(t("desk.share", { n: open.share[0], of: open.share[1] })),
    ),
    ready.length > 1 && segments("handoff", t("desk.several"), names, open.id, choose),
    h(
      ".destination",
      h("span.muted", follows ? t("desk.same_chat") : t("desk.new_chat")),
      h(
        ".row.tight",
        h("strong", open.model || t("desk.model_of", { seat: term("seat", open.seat) })),
        open.model && open.model !== open.seat && chip(term("seat", open.seat)),
        `${open.seat}_model` in project.data.settings && h("button.quiet.small", rename, t("desk.name_tab")),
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
    open.needs.length > 0 &&
      asked(
        open.needs,
        h("p", t("desk.asked.more"), " ", project.button("add_context", {}, { look: ".link" })),
      ),
    copier(texts, preview, follows),
    open.figures_path && !follows && figures(project, open),
    preview,
    canSkip &&
      h(
        ".row",
        project.button(
          "skip",
          { who: open.id },
          { look: ".quiet.small", label: t(open.members.length ? "desk.skip" : "control:skip") },
        ),
      ),
  );
}

const figures = (project, open) =>
  h(
    ".row",
    h(
      "a.button",
      { href: address(project.key, `figures/${open.id}`), download: open.figures_path.split(/[\\/]/).pop() },
      t("desk.figures"),
    ),
    h("span.muted", t("desk.figures.attach")),
  );

/** What a model asked to see. */
export const asked = (needs, ...more) =>
  notice(
    "good",
    h("strong", t("desk.asked")),
    h(
      "ul",
      needs.map((need) => h("li.said", need)),
    ),
    ...more,
  );

/** One button, which moves on to the next part after each copy. */
function copier(texts, preview, follows) {
  let next = 0;
  const said = h("span.muted", { role: "status" }, t("desk.chars", { n: number(texts.join("").length) }));
  const button = h("button.primary.large", { "data-key": "copy", onclick: copy });
  const label = () =>
    texts.length > 1
      ? t("desk.copy_part", { n: next + 1, of: texts.length })
      : follows === "material"
        ? t("desk.copy_material")
        : follows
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
