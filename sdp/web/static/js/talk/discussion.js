// A discussion under way: the chat, beside the room, the progress and the desk.

import { chat } from "./chat.js";
import { deskView } from "../desk/desk.js";
import { h, region } from "../dom.js";
import { clearDrafts, draft } from "../drafts.js";
import { form } from "../parts.js";
import { isSettled } from "./result.js";
import { room } from "./room.js";
import { t, term } from "../words.js";

export function discussionView(project) {
  const [scene, standing, question] = [region(), region(".stack.tight.standing"), region("header.question")];
  const desk = deskView(project);
  const log = chat(project, spotlight);
  const box = draft(
    `say.${project.key}`,
    h("textarea", {
      rows: 2,
      required: true,
      "aria-label": t("boss.label"),
      placeholder: t("boss.placeholder"),
    }),
  );
  const send = () => project.act("say", { text: box.value }).then(() => clearDrafts(box));
  const atGate = h("p.boss.muted", t("boss.at_gate"));
  const boss = form(
    ".boss.stack.tight",
    send,
    h(".row", box, h("button.primary", t("boss.say"))),
    h("small", t("boss.means")),
  );
  let data;

  /** With a turn, the room shows that turn's speaker; else those whose replies are awaited. */
  function spotlight(turn) {
    const { team, turns, progress } = data.discussion;
    const hats = Object.fromEntries(
      [...turns, turn].filter((one) => one?.fields.HAT).map((one) => [one.member, one.fields.HAT]),
    );
    const facts = {
      people: team
        .filter((one) => one.active)
        .map(({ name, role, hats: own }) => ({
          name,
          role,
          hat: hats[name] ?? (own.length === 1 ? own[0] : ""),
        })),
      speaking: turn ? [turn.member] : progress.speaking,
      round: turn ? turn.round : progress.round,
      share: share(progress),
      boss: !turn && progress.unanswered_messages.length > 0,
    };
    scene.show(facts, () => room(facts));
  }

  function update(news) {
    data = news;
    const { overview, discussion, status } = data;
    const criteria = overview.criteria && h("p.muted.lines", `${t("talk.criteria")} ${overview.criteria}`);
    question.show([overview.brief], () => [h("h2.lines", overview.brief), criteria]);
    standing.show([discussion.progress, discussion.result.items], () => progressOf(discussion));
    spotlight(null);
    log.update(data);
    desk.update(data);
    boss.hidden = ["gate", "done", "abandoned"].includes(status.state);
    atGate.hidden = status.state !== "gate";
  }

  const el = h(
    ".talk",
    h("section.card.conversation", question.el, log.el, boss, atGate),
    h("section.card.meeting", scene.el, standing.el),
    h(".talk-desk", desk.el),
  );
  return { el, update };
}

const share = ({ flow, score, items, items_done }) =>
  flow === "debate" ? (score ?? 0) / 100 : items_done / Math.max(1, items);

function progressOf({ progress, result }) {
  const { flow, round, cap, score, gaps, items, items_done, phase, state } = progress;
  const debate = flow === "debate";
  const where = debate
    ? t("talk.round_of", { n: round, of: cap })
    : t("talk.items", { n: items_done, of: items });
  const measure = debate && (score === null ? t("talk.no_score") : t("talk.score", { n: score }));
  const entry = (one) =>
    h(
      "li.clip",
      { class: one.state, title: one.title },
      `${{ done: isSettled(one) ? "✓" : "!", current: "▸" }[one.state] ?? "○"} ${one.title}`,
    );
  return [
    h(
      ".row",
      h("span", h("strong", where), state === "waiting" && h("span.muted", ` · ${term("step", phase)}`)),
      h("span.muted", measure),
    ),
    h("progress", { value: share(progress), "aria-label": measure || where }),
    gaps && h("small.brief", { title: gaps }, `${t("talk.gaps")} ${gaps}`),
    !debate && h("ol.plain", result.items.filter((one) => one.state !== "dropped").map(entry)),
  ];
}
