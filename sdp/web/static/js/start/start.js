// The form that starts a project.

import { address, post } from "../api.js";
import { fill, h } from "../dom.js";
import { fileFields, filesOf } from "../controls/files.js";
import { MODES } from "../controls/mode.js";
import { draftBox, failure, field, form, segments } from "../parts.js";
import { lang, t, term } from "../words.js";

const FLOWS = ["review", "debate", "agenda", "research", "delivery"];

export function startForm() {
  let flow = "review";
  const text = draftBox("start.text", { name: "text", rows: 6 });
  const brief = draftBox("start.brief", { name: "brief", rows: 3, required: true });
  const [about, subject, demoTrouble] = [h("small"), h(".stack"), h(".region")];
  const modeHint = h("small", term("mode.hint", "full"));

  function choose(chosen) {
    flow = chosen;
    fill(about, term("flow.hint", flow));
    const criteria = flow === "debate" && field(t("start.criteria"), h("input", { name: "criteria" }));
    if (flow === "review")
      fill(subject, fileFields(t("start.path")), field(t("start.text"), text.el, t("start.text.hint")));
    else fill(subject, field(t("start.brief"), brief.el), criteria, fileFields(t("start.inputs")));
  }

  async function begin(body) {
    const { key } = await post(address(), body);
    location.hash = `#/${encodeURIComponent(key)}`;
  }

  async function send(values) {
    const given = (name) => values.get(name) ?? "";
    const settings = {
      lang,
      mode: given("mode"),
      author_model: given("author"),
      reviewer_model: given("reviewer"),
    };
    const words = { text: given("text"), brief: given("brief"), criteria: given("criteria") };
    const files = await filesOf(values);
    if (!(words.text + words.brief + given("path")).trim() && !Object.keys(files.uploads).length)
      throw new Error(t("start.nothing"));
    await begin({ flow, settings, ...words, ...files });
    text.clear();
    brief.clear();
  }

  const demo = () =>
    begin({ flow, demo: true, settings: { mode: element.elements.mode.value } }).catch((error) =>
      fill(demoTrouble, failure(error)),
    );
  const options = (group, names) => names.map((name) => [name, term(group, name)]);
  const tab = (seat) =>
    field(
      t("start.tab", { seat: term("seat", seat) }),
      h("input", { name: seat, placeholder: t("optional") }),
    );
  const element = form(
    ".card.stack",
    send,
    h("h2", t("start.title")),
    h(".field", segments("flow", t("start.flow"), options("flow", FLOWS), flow, choose), about),
    subject,
    h(".pair", tab("author"), tab("reviewer")),
    h(
      ".field",
      h("span", t("mode.title")),
      segments("mode", t("mode.title"), options("mode", MODES), "full", (mode) =>
        fill(modeHint, term("mode.hint", mode)),
      ),
      modeHint,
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
