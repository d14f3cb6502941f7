// The form that starts a project.

import { address, post } from "../api.js";
import { box, encodingField, folded, line, textsOf, tick } from "../controls/fields.js";
import { MODES } from "../controls/mode.js";
import { settingRows } from "../controls/settings.js";
import { fill, h } from "../dom.js";
import { clearDrafts, restoreDrafts } from "../drafts.js";
import { failure, form, segments } from "../parts.js";
import { lang, list, t, term } from "../words.js";
import { briefFields } from "./brief.js";
import { reviewFields } from "./review.js";

const FLOWS = ["review", "debate", "agenda", "research", "delivery"];
const SCOPE = "start";
// The settings that have a field of their own.
const IN_SIGHT = ["mode", "author", "author_model", "reviewer_model", "autopilot", "allow_secrets"];

const options = (group, names) => names.map((name) => [name, term(group, name)]);

export function startForm(choices) {
  let flow = "review";
  const subjects = {};
  const [about, subject, own, demoTrouble] = [h("small"), h(".stack"), h(".region.stack"), h(".region")];
  const [spots, otherSettings] = [h(".region"), h("div")];
  const rows = {};
  const modeHint = h("small", term("mode.hint", "full"));
  const tab = (seat) =>
    line(SCOPE, `${seat}_model`, t("start.tab", { seat: term("seat", seat) }), {
      placeholder: t("start.tab.hint", { name: seat === "author" ? "Claude" : "ChatGPT" }),
    });
  const authorTab = tab("author");
  const author = h(
    ".field",
    h("span", t("start.author")),
    segments("author", t("start.author"), options("author", ["model", "me"]), "model", showAuthor),
  );

  function showAuthor() {
    const isMe = !author.hidden && element.elements.author.value === "me";
    authorTab.hidden = isMe;
    subjects[flow].setAuthor?.(isMe);
  }

  function choose(chosen) {
    flow = chosen;
    subjects[flow] ??= flow === "review" ? reviewFields(SCOPE, choices) : briefFields(SCOPE, flow, choices);
    fill(about, term("flow.hint", flow));
    fill(subject, subjects[flow].main);
    fill(own, subjects[flow].more);
    fill(spots, subjects[flow].spots);
    const known = choices.settings[flow].filter(({ name }) => !IN_SIGHT.includes(name));
    const defaults = Object.fromEntries(known.map((one) => [one.name, one.default]));
    rows[flow] ??= settingRows(known, { ...defaults, lang });
    fill(otherSettings, rows[flow].el);
    restoreDrafts(element);
    fill(demoTrouble);
    author.hidden = flow in choices.teams;
    showAuthor();
  }

  async function begin(body) {
    const { key } = await post(address(), body);
    location.hash = `#/${encodeURIComponent(key)}`;
  }

  async function send(values) {
    const { mode, author_model, reviewer_model, ...texts } = textsOf(values);
    const settings = {
      lang,
      ...rows[flow].changes(),
      mode,
      author_model,
      reviewer_model,
      autopilot: values.has("autopilot"),
      allow_secrets: values.has("allow_secrets"),
      ...(!author.hidden && { author: texts.author }),
    };
    await begin({ ...texts, settings, ...(await subjects[flow].value(values)) });
    clearDrafts(element);
  }

  function demo() {
    const [mode, recorded] = [element.elements.mode.value, choices.recordings[flow]];
    const modes = list(recorded.map((one) => term("mode", one)));
    const refuse = (error) => fill(demoTrouble, failure(error));
    const settings = { mode, autopilot: element.elements.autopilot.checked };
    if (recorded.includes(mode)) begin({ flow, demo: true, settings }).catch(refuse);
    else refuse(new Error(t("recording.no_mode", { mode: term("mode", mode), modes })));
  }

  const element = form(
    ".card.stack.start",
    send,
    h("h2", t("start.title")),
    h(".field", segments("flow", t("start.flow"), options("flow", FLOWS), flow, choose), about),
    subject,
    h(
      ".pair",
      author,
      h(
        ".field",
        h("span", t("mode.title")),
        segments("mode", t("mode.title"), options("mode", MODES), "full", (mode) => {
          fill(modeHint, term("mode.hint", mode));
          fill(demoTrouble);
        }),
        modeHint,
      ),
    ),
    spots,
    h(".pair", authorTab, tab("reviewer")),
    folded(
      t("more_options"),
      own,
      box(SCOPE, "constraints", t("start.constraints"), { hint: t("one_a_line") }),
      h(
        ".pair",
        line(SCOPE, "name", t("start.name"), { placeholder: t("start.name.hint") }),
        encodingField(SCOPE),
      ),
      tick("autopilot", t("start.autopilot")),
      tick("allow_secrets", t("start.allow_secrets")),
      folded(t("start.settings"), otherSettings),
    ),
    demoTrouble,
    h(
      ".row",
      h("button.primary", t("start.go")),
      h("button.quiet", { type: "button", onclick: demo }, t("start.demo")),
    ),
  );
  choose(flow);
  return element;
}
