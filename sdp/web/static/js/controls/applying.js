// Writing the approved work over the person's own files.

import { ask, display } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { folded, line, scopeOf, tick } from "./fields.js";
import { isCopy, paths } from "./files.js";

const WAYS = ["stop", "merge", "force"];

// What was chosen in the try that was refused last.
let tried = {};

/** A way past a refusal is added to the choices of the refused try. */
export const applyAgain = (more) => (project) => apply(project, { ...tried, ...more });

export function apply(project, { way = "stop", utf8 = false } = {}) {
  tried = {};
  const { data } = project;
  const copies = data.offers.files.filter((file) => isCopy(data, file));
  const choice = (value) =>
    h(
      "label.choice",
      h("input", { type: "radio", name: "way", value, checked: value === way }),
      h("span", t(`apply.${value}`)),
    );
  const more = folded(
    t("more_options"),
    tick("utf8", t("apply.utf8"), { checked: utf8 }),
    line(scopeOf(project, "apply"), "to", t("apply.to"), { placeholder: t("optional") }),
  );
  more.open = utf8;
  async function send(values) {
    tried = { way: values.get("way"), utf8: values.has("utf8") };
    const applied = await project.act("apply", {
      merge: values.get("way") === "merge",
      force: values.get("way") === "force",
      utf8: values.has("utf8"),
      paths: [values.get("to")],
    });
    tried = {};
    display(
      t(applied.written.length || applied.deleted.length ? "apply.done" : "apply.nothing"),
      told(applied, data),
    );
  }
  ask(
    { title: t("report.apply.ask"), yes: t("report.apply.yes"), send },
    h("p", t("report.apply.means")),
    copies.length > 0 && h("p.muted", t("apply.copies")),
    h("fieldset", h("legend", t("apply.if_changed")), WAYS.map(choice)),
    more,
  );
}

const told = ({ written, deleted, backup, tracked, as_comments }, data) => [
  paths(written),
  deleted.length > 0 && [h("p", t("apply.deleted")), paths(deleted)],
  written.some((path) => path in data.copies) && h("p.notice.warn", t("apply.copies")),
  tracked.length > 0 && h("p", t("report.tracked")),
  as_comments.map((edit) => h("p", t("report.by_hand"), " ", edit)),
  backup && h("p.muted", t("report.backup"), " ", h("span.path", backup)),
];
