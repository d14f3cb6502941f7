// The settings, the rubric, the log and the check of the project's own files.

import { ask, display, later } from "../dialog.js";
import { fill, h } from "../dom.js";
import { notice, select, sentence } from "../parts.js";
import { lang, t, term } from "../words.js";
import { rubricFields, scopeOf } from "./fields.js";

const BOOKKEEPING = ["at", "event", "rev", "shown", "reply"];

/** A row for each setting. `changes()` gives those that now differ from `present`. */
export function settingRows(known, present, proposed) {
  const inputs = new Map();
  const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

  function row(setting) {
    const shown = proposed ?? present[setting.name];
    const [min, max] = setting.bounds;
    const type = { boolean: "checkbox", number: "number" }[typeof setting.default];
    const choices = setting.choices.map((one) => [one, term(setting.name, one)]);
    const input = choices.length
      ? select({}, choices, shown)
      : type === "checkbox"
        ? h("input", { type, checked: [true, "on"].includes(shown) })
        : h("input", { type, value: shown, ...(type && { min, max, required: true }) });
    inputs.set(setting.name, input);
    const help =
      term("setting", setting.name) === setting.name ? setting.help : term("setting", setting.name);
    return h("label.setting", h("span.grow", h("span", sentence(help)), h("small.id", setting.name)), input);
  }

  function changes() {
    const all = [...inputs].map(([name, input]) => [name, valueOf(input)]);
    return Object.fromEntries(all.filter(([name, value]) => String(value) !== String(present[name])));
  }

  return { el: h(".settings", known.map(row)), changes };
}

/** With a `name`, only that setting, and `value` is what is proposed. */
export async function settings(project, { name, value } = {}) {
  const known = (await project.get("settings")).settings.filter((one) => !name || one.name === name);
  const { el, changes } = settingRows(known, project.data.settings, value);
  const send = () => Object.keys(changes()).length && project.act("set", { settings: changes() });
  ask({ title: t("settings.title"), yes: t("save"), send }, el);
}

export async function rubric(project) {
  const fields = rubricFields(scopeOf(project, "set"), (await project.get("settings")).rubrics);
  const now = project.data.offers.rubric;
  async function send() {
    const chosen = await fields.value();
    const { paths, uploads } = chosen.rubric_file;
    if (!(chosen.rubric + paths.join("")).trim() && !Object.keys(uploads).length)
      throw new Error(t("rubric.nothing"));
    await project.act("set", chosen);
  }
  ask(
    { title: t("rubric.title"), yes: t("save"), send },
    h("p.muted", t("rubric.means"), now && ` ${t("rubric.now", { name: now })}`),
    fields.el,
  );
}

export function log(project) {
  const plain = (fact) => (typeof fact === "object" ? JSON.stringify(fact) : fact);
  const isTold = ([name, fact]) =>
    !BOOKKEEPING.includes(name) && ![null, "", "[]"].includes(fact && plain(fact));
  const row = (line) =>
    h(
      "tr",
      h("td.id", new Date(line.at).toLocaleString(lang, { dateStyle: "short", timeStyle: "medium" })),
      h("td.id", line.event),
      h(
        "td.path",
        Object.entries(line)
          .filter(isTold)
          .map(([name, fact]) => `${name}=${plain(fact)} `),
      ),
    );
  display(
    t("log.title"),
    later(project.get("log"), (lines) =>
      h(".sheet.log", { tabindex: 0 }, h("table", lines.toReversed().map(row))),
    ),
  );
}

export function doctor(project) {
  const el = h("div");
  const finding = (one) =>
    notice(
      one.mended ? "good" : "warn",
      h("strong", sentence(one.problem)),
      one.mended && h("p", t("doctor.mended")),
    );
  const check = (restore) =>
    fill(
      el,
      later(project.act("doctor", { restore }), (found) => [
        found.length ? found.map(finding) : notice("good", t("doctor.well")),
        found.some((one) => !one.mended) && [
          h("p.muted", t("doctor.restore.means")),
          h(".row", h("button", { onclick: () => check(true) }, t("doctor.restore"))),
        ],
      ]),
    );
  display(t("doctor.title"), check(false));
}
