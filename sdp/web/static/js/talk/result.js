// What a discussion has come to, dissent included.

import { cite, cited } from "./citations.js";
import { takeAway } from "../files.js";
import { h, prose } from "../dom.js";
import { panel } from "./panels.js";
import { chip, flags, notice, stateChip, toneOf } from "../parts.js";
import { list, t, term } from "../words.js";

export const resultView = (project) =>
  panel(".stack.narrow", (data) => [
    outcome(project, data),
    data.status.state === "done" && takeAway(project, data),
  ]);

export const isSettled = (item) => ["", "decided"].includes(item.outcome);

export function outcome(project, data) {
  const { result } = data.discussion;
  const tools = {
    linked: (text) => cite(project, data, text),
    links: (ids) => ids.map((id) => cite(project, data, id)),
    text: (html) => cited(project, data, prose(html)),
    overview: data.overview,
  };
  return h(".stack", data.status.flow === "debate" ? debate(result, tools) : agenda(result, tools));
}

const section = (title, items, hint) =>
  h(
    "section.card.stack",
    h("header", h("h3", title), hint && h("small", hint)),
    items.length ? h("ul.entries", items) : h("p.muted", t("result.none")),
  );

const entry = (text, ...labels) => h("li", h("p.lines", text), h(".row.tight", labels));

const sides = (said, linked) =>
  said.map((one) =>
    h(
      "blockquote.quote.lines",
      h("strong", `${term("member", one.member)}: `),
      linked(one.text.replace(/^disagree\. /, "")), // the heading says so
    ),
  );

function debate(result, { links, linked, text, overview }) {
  const conclusion = (one) =>
    h(
      "li",
      h("p", linked(one.text)),
      h(".row.tight", h("small", t("result.rests_on")), links(one.claims)),
      flags(one.flags, overview),
    );
  const dispute = (claim) =>
    h(
      "li",
      h("p", links([claim.id]), " ", linked(claim.title)),
      sides(
        claim.answers
          .filter((one) => one.status === "disagree")
          .map((one) => ({ ...one, text: one.text.replace(/^disagree\. /, "") })),
        linked,
      ),
    );
  const appendix = (one) =>
    h(
      "details.card",
      h("summary", h("h3", `${t("result.appendix")} ${one.name}`)),
      one.missing.length > 0 &&
        notice("warn", t("result.missing", { parts: list(one.missing), of: one.count })),
      text(one.html),
    );
  return [
    result.answer === null
      ? h("p.empty", t("result.later"))
      : h("section.card.stack.verdict", h("h3", t("result.answer")), text(result.html)),
    result.answer !== null &&
      h(
        ".pair",
        section(t("result.proven"), result.proven.map(conclusion), t("result.proven.means")),
        section(t("result.theoretical"), result.theoretical.map(conclusion)),
      ),
    section(t("result.dissent"), result.dissent.map(dispute)),
    result.appendices.map(appendix),
  ];
}

function agenda(result, { links, linked, text, overview }) {
  const item = (one) =>
    h(
      "li.row",
      h("span.id", one.id),
      h("span.grow", one.title),
      one.state === "done" && !isSettled(one)
        ? chip(t(`outcome.${one.outcome}`, { name: term("member", one.owner) }), "warn")
        : chip(term("item", one.state), toneOf(one.state)),
    );
  const decision = (one) =>
    entry(one.text, stateChip(one.support), h("small", t("result.rests_on")), links(one.points));
  const action = (one) =>
    h(
      "li",
      h("p.lines", one.text),
      h(
        ".row.tight",
        chip(term("priority", one.priority), "accent"),
        chip(term("member", one.owner), one.flags.includes("several_owners") && "warn"),
        chip(one.due, one.flags.includes("past_due") && "warn"),
      ),
      flags(one.flags, overview),
    );
  const dispute = (one) =>
    h("li", h(".row.tight", links([one.point]), stateChip(one.label)), sides(one.sides, linked));
  const measure = ({ name, value, target, percent, met }) =>
    h(
      "li.row",
      h("span.grow", term("measure", name)),
      h("small", t("result.target", { n: target + (percent ? "%" : "") })),
      chip(value + (percent ? "%" : ""), met ? "good" : "warn"),
    );
  return [
    result.summary !== null &&
      h("section.card.stack.verdict", h("h3", term("field", "SUMMARY")), text(result.html)),
    section(t("result.items"), result.items.map(item)),
    section(t("result.decisions"), result.decisions.map(decision)),
    section(t("result.actions"), result.actions.map(action), t("result.proposed")),
    section(t("result.dissent"), result.disagreements.map(dispute)),
    result.questions.length > 0 &&
      section(
        t("result.questions"),
        result.questions.map((one) => entry(one.text, links([one.id]))),
      ),
    section(t("result.measures"), result.measures.map(measure)),
  ];
}
