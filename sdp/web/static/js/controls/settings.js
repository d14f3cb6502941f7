// The settings, the rubric, the log and the check of the project's own files.

import { ask, display, later } from "../dialog.js";
import { fill, h } from "../dom.js";
import { field, notice, select, sentence } from "../parts.js";
import { lang, t, term } from "../words.js";
import { rubricFields, scopeOf, textsOf } from "./fields.js";

const BOOKKEEPING = ["at", "event", "rev", "shown", "reply"];

/** With a `name`, only that setting, and `value` is what is proposed. */
export function settings(project, { name, value } = {}) {
  const present = project.data.settings;
  const inputs = new Map();
  const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

  function row(setting) {
    const shown = value ?? present[setting.name];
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

  async function send() {
    const changed = [...inputs].filter(([key, input]) => String(valueOf(input)) !== String(present[key]));
    const changes = Object.fromEntries(changed.map(([key, input]) => [key, valueOf(input)]));
    if (changed.length) await project.act("set", { settings: changes });
  }

  ask(
    { title: t("settings.title"), yes: t("save"), send },
    later(project.get("settings"), (found) =>
      h(".settings", found.settings.filter((one) => !name || one.name === name).map(row)),
    ),
  );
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

/** Has seats answered through an API, for as long as this server runs. Sending it also tries a failed one again. */
export function run(project) {
  const { status, routes } = project.data;
  const seats = [...(status.estimate?.seats ?? []), ...status.handoffs].map((one) => one.seat);
  const seat = (name) =>
    field(
      term("seat", name),
      h("input", { name, value: routes[name], placeholder: "api:openai/MODEL", spellcheck: "false" }),
    );
  const most = h("input", { type: "number", min: 1, max: 1000, value: 10, required: true });
  const send = (values) => project.act("run", { seats: textsOf(values), max_requests: Number(most.value) });
  ask(
    { title: t("run.title"), yes: t("run.yes"), send },
    h("p.muted", t("run.means")),
    [...new Set(seats)].map(seat),
    field(t("run.most"), most),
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
