// The box for a reply. The library judges the text as it is typed, and each point that it answers is ticked.

import { fill, h, region } from "../dom.js";
import { asked } from "./handoff.js";
import { clearDrafts, draft } from "../drafts.js";
import { failure, form, notice, pointId, problemText, sentence, stateChip } from "../parts.js";
import { buttons } from "../said.js";
import { t } from "../words.js";

const QUIET_MS = 150;

export function replyBox(project) {
  const box = draft(
    `reply.${project.key}`,
    h("textarea", {
      rows: 9,
      spellcheck: "false",
      "aria-label": t("reply.title"),
      placeholder: t("reply.placeholder"),
    }),
  );
  const [ticks, verdict, outcome] = [region(), region(), h(".region", { role: "status" })];
  const button = h("button.primary");
  let open, data, checked, timer, toldAt;
  let latest = 0;

  const isEmpty = () => !box.value.trim();
  const request = () => ({ text: box.value, to: open?.id ?? "" });

  async function check() {
    const mine = ++latest;
    const result = isEmpty() ? null : await project.ask("check", request()).catch((error) => ({ error }));
    if (mine !== latest) return;
    checked = result;
    draw();
  }

  function draw() {
    const handoff = data.status.handoffs.find((one) => one.id === checked?.handoff) ?? open;
    const rows = handoff ? checklist(handoff, checked, data.status.points) : [];
    ticks.show(
      rows,
      () => rows.length > 0 && h("ul.ticks", { "aria-label": t("reply.must_answer") }, rows.map(tick)),
    );
    verdict.show([checked, rows], () => checked && judgement(checked, rows));
    button.disabled = !checked?.attempt;
    const refused = checked?.attempt && !checked.ok;
    fill(button, checked?.needs?.length ? t("reply.serve") : refused ? t("reply.keep") : t("reply.hand_in"));
  }

  async function send() {
    const sent = request();
    const taken = await project.ask("submit", sent);
    // Only a reply that the project now holds may leave the box.
    if ((taken.ok || taken.repair_path) && box.value === sent.text) clearDrafts(box);
    await project.refresh();
    toldAt = data.status.revision;
    if (taken.ok && !taken.needs.length)
      fill(
        outcome,
        notice(
          "good",
          t("reply.taken", { id: taken.handoff }),
          taken.notices.map((text) => [h("p", sentence(text)), buttons(text)]),
        ),
      );
    await check();
    document.querySelector("[data-key=copy]")?.focus();
  }

  box.addEventListener("input", () => {
    fill(outcome);
    button.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(check, QUIET_MS);
  });

  function update(handoff, news) {
    const moved = handoff?.id !== open?.id || news.status.revision !== data?.status.revision;
    [open, data] = [handoff, news];
    if (news.status.revision !== toldAt) fill(outcome);
    draw();
    if (moved) check();
  }

  const heading = h("h2", h("span.step", "2"), t("reply.title"));
  const last = h(".row", button, h("small", t("reply.keys")));
  return {
    el: form(".card.stack.reply", send, heading, outcome, box, ticks.el, verdict.el, last),
    update,
    isEmpty,
  };
}

const sections = (reply) => [reply, ...reply.members];

/** Before a repair is pasted, what the refused try answered counts as ticked: sdp has kept it. */
function checklist(handoff, checked, points) {
  const problems = checked?.attempt ? checked.problems : handoff.repair_path ? handoff.problems : null;
  const isAnswered = (id) => !checked?.attempt || sections(checked.reply).some((one) => id in one.answers);
  return handoff.must_answer.map((id) => {
    const point = points.find((one) => one.id === id) ?? { id, text: "" };
    const wrong = problems?.filter((problem) => problem.point === id) ?? [];
    const state = wrong.length ? "missing" : problems && isAnswered(id) ? "answered" : "waiting";
    const why = wrong.filter((problem) => problem.code !== "unanswered");
    return { id, kind: point.kind, title: point.text.split("\n")[0], state, why };
  });
}

const tick = (row) =>
  h(
    "li",
    { class: row.state, "data-point": row.id },
    h("span.tick", { role: "img", "aria-label": t(`reply.${row.state}`), title: t(`reply.${row.state}`) }),
    h(
      ".grow",
      h(".clip", { title: row.title }, pointId(row), " ", row.title),
      row.why.map((problem) => h("small.said", problemText(problem))),
    ),
  );

function judgement(checked, rows) {
  if (checked.error) return failure(checked.error);
  if (checked.already) return notice("good", t("reply.already"));
  const others = checked.problems.filter((problem) => !rows.some((row) => row.id === problem.point));
  const items = [...others.map(problemText), ...checked.notices.map(sentence)].map((text) =>
    h("li.said", text),
  );
  const details = items.length > 0 && h("ul", items);
  if (!checked.attempt) return notice("bad", h("strong", t("reply.wrong")), details);
  if (checked.needs.length) return asked(checked.needs, details);
  if (!checked.ok) return notice("warn", h("strong", t("reply.incomplete")), details);
  const raised = sections(checked.reply).flatMap((one) => [...one.findings, ...(one.points ?? [])]).length;
  const facts = [
    raised > 0 && h("span", t("reply.raised", { n: raised })),
    checked.reply.verdict && stateChip(checked.reply.verdict),
  ];
  return notice("good", h(".row.tight", h("strong", t("reply.complete")), facts), details);
}
