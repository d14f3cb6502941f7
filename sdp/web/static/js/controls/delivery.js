// A delivery's forbidden terms, its scan, and the files that the client gets.

import { ask, display, later } from "../dialog.js";
import { fill, h } from "../dom.js";
import { chip, form, notice, sentence } from "../parts.js";
import { t } from "../words.js";
import { box, filePicker, folded, scopeOf, textsOf } from "./fields.js";
import { downloadLink } from "./files.js";

export const termFields = (scope) =>
  h(
    ".pair",
    box(scope, "terms", t("forbid.terms"), { hint: t("forbid.terms.hint") }),
    box(scope, "patterns", t("forbid.patterns"), { hint: t("forbid.patterns.hint") }),
  );

export function forbid(project) {
  const scope = scopeOf(project, "forbid");
  const list = filePicker(scope, t("forbid.file"), { example: "forbidden.txt" });
  const known = (term) =>
    h(
      "label.choice",
      h("input", { type: "checkbox", name: "remove", value: term.text }),
      h("span.grow", term.text),
      chip(term.class),
    );
  const send = async (values) =>
    project.act("forbid", { ...textsOf(values), ...(await list.value()), remove: values.getAll("remove") });
  ask(
    { title: t("forbid.title"), yes: t("save"), send },
    h("p.muted", t("forbid.means")),
    termFields(scope),
    list.el,
    later(
      project.get("deliverable"),
      ({ terms }) => terms.length > 0 && h("fieldset", h("legend", t("forbid.remove")), terms.map(known)),
    ),
  );
}

export function scan(project) {
  const faults = (items, clean) => (items.length ? notice("bad", h("ul", items)) : notice("good", clean));
  const hit = (one) =>
    h("li", h("strong", one.term), ` (${one.class}) · ${one.file} · ${one.place}`, h("p", one.context));
  const found = ({ check, scan }) => [
    scan
      ? faults(
          [scan.hits.map(hit), scan.unreadable.map((one) => h("li", `${one.name}: ${one.cause}`))].flat(),
          t("scan.clean", { n: scan.terms }),
        )
      : notice("warn", t("scan.no_terms")),
    Object.entries(scan?.pictures ?? {}).map(([name, n]) => h("p.muted", t("scan.pictures", { name, n }))),
    faults(
      check.problems.map((one) => h("li", sentence(one.message))),
      t("scan.whole"),
    ),
  ];
  const scope = scopeOf(project, "scan");
  const list = filePicker(scope, t("forbid.file"), { example: "forbidden.txt" });
  const results = h("div", later(project.ask("scan"), found));
  async function again(values) {
    const scanned = await project.ask("scan", { ...textsOf(values), ...(await list.value()) });
    fill(results, h(".stack", found(scanned))).scrollIntoView({ block: "nearest" });
  }
  const more = form(
    ".stack",
    again,
    termFields(scope),
    list.el,
    h(".pair", box(scope, "files", t("scan.files")), box(scope, "sections", t("scan.sections"))),
    h(".row", h("button.primary", t("scan.again"))),
  );
  display(t("scan.title"), results, folded(t("scan.more"), more));
}

/** The deliverable as it stands, each file to download. */
export const deliverable = (project, { zip } = {}) =>
  later(project.get("deliverable"), ({ files, missing }) => [
    h(
      "ul.entries",
      files.map((name) => h("li.row", h("span.grow.path", name), downloadLink(project, "work", name))),
      missing.map((name) => h("li.row", h("span.grow.path", name), chip(t("scan.missing"), "bad"))),
    ),
    zip &&
      files.length > 0 &&
      h(".row.end", downloadLink(project, "draft", "", t("files.draft"), `${project.key}-draft.zip`)),
  ]);
