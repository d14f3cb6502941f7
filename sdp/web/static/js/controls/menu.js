// What can be done at any time: Undo, and a menu of the rest.

import { h } from "../dom.js";
import { t } from "../words.js";

export const isOver = (status) => ["done", "abandoned"].includes(status.state);

/** The names of the controls in the menu, in groups. */
export function menuOf({ status, offers, discussion, awaited }) {
  const live = !isOver(status);
  const groups = [
    awaited.length > 0 && ["go_through"],
    live && ["note", !discussion && "raise", "add", offers.takes_context && "add_context"],
    live && [
      offers.can_ask && "ask",
      offers.takes_rubric && "rubric",
      status.flow === "agenda" && "edit_agenda",
    ],
    offers.has_deliverable && [live && "forbid", "scan"],
    [offers.can_review_again && "again"],
    live && !status.recorded && ["run", "seat"],
    [live && "set", "log", "doctor"],
    live && ["abandon"],
  ];
  return groups.map((group) => (group || []).filter(Boolean)).filter((group) => group.length);
}

export function tools(project, canUndo, groups) {
  const group = (names) =>
    h(
      "div",
      names.map((name) => project.button(name)),
    );
  // Before the control opens, so that its dialog gives the focus back to the menu's button.
  const list = h(".menu", { popover: true, id: "menu" }, groups.map(group));
  list.addEventListener("click", () => list.hidePopover(), true);
  const more = h("button.quiet", { popovertarget: "menu", "data-key": "menu" }, t("menu"));
  list.addEventListener("beforetoggle", () => {
    const { bottom, right } = more.getBoundingClientRect();
    list.style.top = `${bottom + scrollY + 4}px`;
    list.style.right = `${document.documentElement.clientWidth - right}px`;
  });
  return [canUndo && project.button("undo", {}, { look: ".quiet" }), more, list];
}
