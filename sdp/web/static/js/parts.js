// Small pieces that every view uses.

import { fill, h } from "./dom.js";
import { buttons } from "./said.js";
import { term } from "./words.js";

const MARKS = { risk: "🔴", question: "❓", focus: "🔍" };
const TONES = {
  good: "pass accept resolved accepted answered survives kept agree agreed shared done fixed revised consensus low",
  warn: "revise minor major disputed wounded too-small partly-agreed waived gate needs_input unanswered",
  bad: "reject unresolved killed must-fix disagree contested damaged",
};

export const chip = (text, tone = "", title = null) => h("span.chip", { class: tone, title }, text);

export const toneOf = (word) =>
  Object.keys(TONES).find((tone) => TONES[tone].split(" ").includes(word)) ?? "";

export const stateChip = (word) => chip(term("state", word), toneOf(word));

export const pointId = (point) =>
  h("span.id", MARKS[point.kind] ? `${MARKS[point.kind]} ${point.id}` : point.id);

export const speaker = (said) => (said.member ? term("member", said.member) : term("seat", said.by));

/** A message as the page words it. Backticks mark code. */
export const sentence = (text) =>
  capitalised(text)
    .split("`")
    .map((piece, at) => (at % 2 ? h("code", piece) : piece));

/** Unless it opens with a file's name. */
const capitalised = (text) =>
  /^[a-z']+[ ,]/.test(text) && !/^[^:]*\.\w+(:\d+)?:/.test(text)
    ? text[0].toUpperCase() + text.slice(1)
    : text;

export const problemText = ({ message }) => [sentence(message), buttons(message)];

export const notice = (tone, ...content) => h(".notice", { class: tone }, content);

export const failure = (error) =>
  h(
    ".notice.bad",
    { role: "alert" },
    h("strong.said", sentence(error.message)),
    error.next && h("p.lines", sentence(error.next)),
    buttons(error.message),
    buttons(error.next),
  );

// Where an alarm stands, these are in sight already.
const AT_THE_GATE = ["reject", "back_to", "diff"];

export const alarms = (texts) =>
  texts.length > 0 &&
  notice(
    "warn",
    h(
      "ul.plain",
      texts.map((text) => h("li", sentence(text), buttons(text, AT_THE_GATE))),
    ),
  );

export const flags = (names, overview) =>
  names.length > 0 &&
  h(
    "ul.flags",
    names.map((name) => h("li", { title: name }, overview.words.flags[name] ?? name)),
  );

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );

/** Radio buttons that look like one switch. */
export function segments(name, label, options, chosen, onchange = () => {}) {
  const radio = ([value, text]) =>
    h(
      "label",
      h("input", { type: "radio", name, value, checked: value === chosen, "data-key": name + value }),
      h("span", text),
    );
  const changed = (event) => onchange(event.target.value);
  return h(".segments", { role: "radiogroup", "aria-label": label, onchange: changed }, options.map(radio));
}

/** The person said no to a question on the way, which is no failure. */
export class Cancelled extends Error {}

/** A form that sends once at a time, and shows a refusal above its last child. */
export function form(name, send, ...children) {
  const trouble = h(".region.trouble");
  const element = h(`form${name}`, children.slice(0, -1), trouble, children.at(-1));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    fill(trouble);
    try {
      await send(new FormData(element));
    } catch (error) {
      if (!(error instanceof Cancelled)) fill(trouble, failure(error)).scrollIntoView({ block: "nearest" });
    }
    element.ariaBusy = "false";
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) {
      event.preventDefault();
      element.querySelector("button.primary, button.danger")?.click();
    }
  });
  return element;
}
