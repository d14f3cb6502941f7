// Changing a discussion's team, and searching what it knows.

import { ask, later } from "../dialog.js";
import { fill, h } from "../dom.js";
import { field, form, select } from "../parts.js";
import { t, term } from "../words.js";
import { box, filePicker, line, scopeOf, textsOf, tick } from "./fields.js";

export const HATS = ["white", "black", "yellow", "green", "red"];

/** Changes the member `name`, or with none adds one. */
export function member(project, { name = "" } = {}) {
  const old = project.data.discussion.team.find((one) => one.name === name);
  const scope = `${scopeOf(project, "member")}.${name}`;
  const speaks = !old || old.role === "member";
  const hat = (value) => tick("hats", term("hat", value), { value, checked: old?.hats.includes(value) });
  const seats = h(
    "datalist",
    { id: "seats" },
    ["author", "reviewer"].map((value) => h("option", { value }, term("seat", value))),
  );
  const expertise = box(scope, "expertise", t("team.expertise"));
  expertise.querySelector("textarea").value ||= old?.expertise ?? "";
  const send = (values) =>
    project.act("member", {
      name,
      traits: { ...textsOf(values), ...(speaks && { hats: values.getAll("hats") }) },
    });
  ask(
    {
      title: old ? t("team.edit.title", { name: term("member", name) }) : t("team.add.title"),
      yes: t("save"),
      send,
    },
    !old && line(scope, "name", t("team.name"), { required: true, maxlength: 40 }),
    expertise,
    line(scope, "style", t("team.style"), { value: old?.style, hint: t("team.style.hint") }),
    speaks && h("fieldset", h("legend", t("team.hats.any")), h(".row", HATS.map(hat))),
    h(
      ".pair",
      line(scope, "seat", t("team.seat"), { value: old?.seat, list: "seats", hint: t("team.seat.hint") }),
      line(scope, "tools", t("team.tools"), { value: old?.tools.join(", "), hint: t("team.tools.hint") }),
    ),
    seats,
  );
}

export const switchMember = (project, { name, active }) =>
  ask(
    {
      title: t(active ? "team.on.ask" : "team.off.ask", { name: term("member", name) }),
      yes: t(active ? "team.switch_on" : "team.switch_off"),
      send: () => project.act("member", { name, traits: { active } }),
    },
    h("p", t("team.from_when")),
  );

export const removeMember = (project, { name }) =>
  ask(
    {
      title: t("team.remove.ask", { name: term("member", name) }),
      yes: t("files.remove"),
      danger: true,
      send: () => project.act("remove_member", { name }),
    },
    h("p", t("team.remove.means")),
  );

export function loadTeam(project) {
  const file = filePicker(scopeOf(project, "team"), t("team.file"), { example: "team.yaml" });
  const send = async () => project.act("load_team", await file.value());
  ask(
    { title: t("team.load.title"), yes: t("team.load.yes"), send },
    h("p.muted", t("team.load.means")),
    file.el,
  );
}

export function searchForm(project) {
  const results = h(".region", { role: "status" });
  const members = project.data.discussion.team.map(({ name }) => [
    name,
    t("search.of", { name: term("member", name) }),
  ]);
  const passage = (one) => h("li", h("small.path", `${one.source}:${one.line}`), h("p.lines", one.text));
  function search(query, limit) {
    const more = h("button.slim", { type: "button", onclick: () => search(query, limit * 4) }, t("search.more"));
    const found = (all) => [
      all.length ? h("ul.entries", all.map(passage)) : h("p.muted", t("search.none")),
      all.length === limit && h(".row", more),
    ];
    fill(results, later(project.get("search", { ...query, limit }), found));
  }
  return form(
    ".stack",
    (values) => search(textsOf(values), 10),
    h(
      ".row.bottom",
      field(t("search.words"), h("input", { name: "words", type: "search", required: true })),
      field(t("search.in"), select({ name: "member" }, [["", t("search.all")], ...members])),
      h("button.primary", t("search.go")),
    ),
    results,
  );
}
