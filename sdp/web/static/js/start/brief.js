// What the flows start from that begin with a brief: documents, a team, forbidden terms.

import { termFields } from "../controls/delivery.js";
import { box, filePicker, folded, line, rubricFields } from "../controls/fields.js";
import { reviewersField } from "../controls/steering.js";
import { HATS } from "../controls/team.js";
import { h } from "../dom.js";
import { draft, draftOf } from "../drafts.js";
import { field, select } from "../parts.js";
import { t, term } from "../words.js";

export function briefFields(scope, flow, choices) {
  const inputs = filePicker(scope, t("start.inputs"), { example: "notes.md", hint: t("start.path.hint") });
  const own = flow in choices.teams ? teamFields : flow === "delivery" ? deliveryFields : researchFields;
  const { main, more, value } = own(scope, flow, choices);
  const stages = choices.stages[flow].map((name, at) => [at ? name : "", term("stage", name)]);
  return {
    main: [
      box(scope, "brief", t("start.brief"), { rows: 3, required: true }),
      flow === "debate" && line(scope, "criteria", t("start.criteria")),
      inputs.el,
      main,
    ],
    more: [stages.length > 1 && field(t("start.from"), select({ name: "from_stage" }, stages)), more],
    value: async () => ({ ...(await inputs.value()), ...(await value()) }),
  };
}

function researchFields(scope, flow, choices) {
  const rubric = rubricFields(scope, choices.rubrics);
  return { more: [reviewersField(scope), rubric.el], value: rubric.value };
}

function deliveryFields(scope) {
  const terms = filePicker(`${scope}.terms`, t("forbid.file"), { example: "forbidden.txt" });
  const lessons = filePicker(`${scope}.lessons`, t("start.lessons"), { example: "MEMORY.md" });
  return {
    main: termFields(scope),
    more: [terms.el, lessons.el],
    value: async () => ({ terms_files: await terms.value(), lessons: await lessons.value() }),
  };
}

function teamFields(scope, flow, choices) {
  const file = filePicker(`${scope}.team`, t("team.file"), { example: "team.yaml" });
  const key = (at, name) => `${scope}.member.${at}.${name}`;
  const rows = h(".stack.tight");
  const members = [];

  function addRow() {
    const at = members.length;
    const input = (name) =>
      draft(
        key(at, name),
        h("input", { placeholder: t(`team.${name}`), "aria-label": `${t(`team.${name}`)} ${at + 1}` }),
      );
    const choice = (name, any, options) =>
      select({ "aria-label": `${t(`team.${name}`)} ${at + 1}` }, [["", any], ...options]);
    const member = {
      name: input("name"),
      expertise: input("expertise"),
      hats: choice(
        "hats",
        t("team.any_hat"),
        HATS.map((hat) => [hat, term("hat", hat)]),
      ),
      seat: choice(
        "seat",
        t("team.any_seat"),
        ["author", "reviewer"].map((seat) => [seat, term("seat", seat)]),
      ),
    };
    members.push(member);
    rows.append(h(".member", Object.values(member)));
    return member;
  }

  while (members.length < 2 || draftOf(key(members.length, "name"))) addRow();
  const usual = choices.teams[flow].filter((one) => one.role === "member" && one.active);
  const el = folded(
    t("start.team"),
    h("small", usual.length ? t("start.team.usual", { n: usual.length }) : t("start.team.proposed")),
    rows,
    h(
      ".row",
      h("button.slim", { type: "button", onclick: () => addRow().name.focus() }, t("start.team.more")),
    ),
    file.el,
  );
  el.open = Boolean(members[0].name.value);

  async function value() {
    const filled = members.filter(({ name, expertise }) => (name.value + expertise.value).trim());
    if (filled.length && !file.isEmpty()) throw new Error(t("start.team.both"));
    const traits = (member) =>
      Object.fromEntries(Object.entries(member).map(([name, one]) => [name, one.value]));
    return { team: filled.map(traits), team_file: await file.value() };
  }

  return { main: el, value };
}
