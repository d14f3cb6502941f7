// A discussion's minutes, documents and team.

import { addForm } from "../controls/files.js";
import { isOver } from "../controls/menu.js";
import { searchForm } from "../controls/team.js";
import { h, prose, region } from "../dom.js";
import { chip } from "../parts.js";
import { list, number, t, term } from "../words.js";
import { cite, cited, showDocument } from "./citations.js";
import { avatar, hatChip } from "./labels.js";

/** A view that is drawn again whenever the discussion changes. */
export function panel(name, build) {
  const { el, show } = region(name);
  return { el, update: (data) => show(data.discussion, () => build(data)) };
}

export const minutesView = (project) =>
  panel(".stack.narrow", (data) => {
    const round = (one) =>
      h(
        "section.card.stack",
        h(
          ".row",
          h("h2.grow", t("talk.round", { n: one.round })),
          one.score !== null && chip(t("talk.score", { n: one.score }), "accent"),
        ),
        one.minutes === null ? h("p.muted", t("minutes.absent")) : cited(project, data, prose(one.html)),
        one.gaps && h("p.muted.lines", cite(project, data, `${t("talk.gaps")} ${one.gaps}`)),
      );
    return data.discussion.minutes.length
      ? data.discussion.minutes.map(round)
      : h("p.empty", t("minutes.none"));
  });

export function documentsView(project) {
  const listing = panel(".region", (data) => {
    const row = ({ id, name, chars }) =>
      h(
        "li",
        h(
          "button",
          { onclick: () => showDocument(project, data, name) },
          h("span.grow", h("strong", name), h("small.id", id)),
          h("small", t("desk.chars", { n: number(chars) })),
        ),
      );
    const { documents } = data.discussion;
    return documents.length ? h("ul.projects.card", documents.map(row)) : h("p.empty", t("documents.none"));
  });
  const adder = h("section.card.stack", h("h2", t("documents.add")), addForm(project));
  const search = h("section.card.stack", h("h2", t("search.title")), searchForm(project));
  function update(data) {
    listing.update(data);
    adder.hidden = isOver(data.status);
  }
  return { el: h(".stack.narrow", listing.el, adder, search), update };
}

export const teamView = (project) =>
  panel(".stack", ({ discussion, status }) => [
    h(
      ".team",
      discussion.team.map((one) => member(one, discussion.turns, !isOver(status) && project)),
    ),
    !isOver(status) && h(".row", project.button("add_member"), project.button("load_team")),
  ]);

/** With a `project`, the member can be changed. */
function member(one, turns, project) {
  const name = term("member", one.name);
  const spoken = turns.filter((turn) => turn.member === one.name && !turn.absent).length;
  const facts = [
    ["expertise", one.expertise],
    ["style", one.style],
    ["tools", list(one.tools)],
    ["seat", term("seat", one.seat)],
    ["turns", String(spoken)],
  ];
  return h(
    "section.card.stack.tight",
    { class: !one.active && "off", "data-member": one.name },
    h(
      ".row",
      avatar(name, one.hats.length === 1 && one.hats[0]),
      h("h3.grow", name),
      !one.active && chip(t("team.off")),
    ),
    h(
      ".row.tight",
      one.role !== "member" && one.role !== one.name && chip(term("member", one.role), "accent"),
      one.hats.map(hatChip),
    ),
    h(
      "dl",
      facts.filter(([, text]) => text).map(([key, text]) => [h("dt", t(`team.${key}`)), h("dd", text)]),
    ),
    project && h(".row.tight.last", changes(project, one)),
  );
}

function changes(project, { name, role, active }) {
  const look = ".slim";
  const label = t(active ? "team.switch_off" : "team.switch_on");
  return [
    project.button("edit_member", { name }, { look }),
    role === "member" && [
      project.button("switch_member", { name, active: !active }, { look, label }),
      project.button("remove_member", { name }, { look: ".slim.quiet" }),
    ],
  ];
}
