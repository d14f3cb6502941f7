// The discussion as a chat. It keeps to the newest turn unless the reader has scrolled up.

import { cite, cited } from "./citations.js";
import { h, prose, region } from "../dom.js";
import { avatar, claimLabels, hatChip } from "./labels.js";
import { chip, flags, stateChip } from "../parts.js";
import { labelled } from "../thread.js";
import { t, term } from "../words.js";

const AS_LABELS = ["HAT", "SCORE"];

export function chat(project, spotlight) {
  const log = region(".chat");
  let atEnd = true;
  let top = 0; // a browser forgets it while another tab is shown
  log.el.tabIndex = 0;
  log.el.setAttribute("role", "region");
  log.el.setAttribute("aria-label", term("tab", "discussion"));
  log.el.addEventListener("scroll", () => {
    if (!log.el.isConnected) return;
    top = log.el.scrollTop;
    atEnd = log.el.scrollHeight - top - log.el.clientHeight < 60;
  });
  log.el.addEventListener("pointerleave", () => spotlight(null));
  log.el.addEventListener("focusout", () => spotlight(null));

  function update(data) {
    const { turns, points, progress } = data.discussion;
    const held = data.offers.held_replies;
    log.show([turns, points, progress.unanswered_messages, held], () => lines(project, data, spotlight));
    log.el.scrollTop = atEnd ? log.el.scrollHeight : top;
  }

  return { el: log.el, update };
}

function lines(project, data, spotlight) {
  const { turns, points, progress } = data.discussion;
  const byId = new Map(points.map((point) => [point.id, point]));
  const messages = new Map([...byId].filter(([, point]) => point.kind === "message"));
  const boss = (point) =>
    bossLine(point, cite(project, data, point.text), progress.unanswered_messages.includes(point.id));
  // A message has no place in the log, so it stands before the first turn that answers it.
  const take = (id) => messages.has(id) && messages.delete(id) && boss(byId.get(id));
  const said = turns.map((turn, at) => [
    turn.round > 0 &&
      turn.round !== turns[at - 1]?.round &&
      h("h3.divider", t("talk.round", { n: turn.round }), turn.item && ` · ${turn.item}`),
    turn.answers.map((answer) => take(answer.point)),
    turn.member
      ? spoken(project, data, turn, byId, spotlight)
      : h(
          "p.aside",
          (data.overview.words.rules[turn.rule] ?? turn.rule).replace("{}", () => turn.about),
        ),
  ]);
  return [
    said,
    [...messages.values()].map(boss),
    data.offers.held_replies > 0
      ? h("p.aside", t("talk.held", { n: data.offers.held_replies }))
      : !turns.length && !messages.size && h("p.empty", t("talk.none")),
  ];
}

const bossLine = (point, text, waits) =>
  h(
    "article.turn.mine",
    h(
      ".bubble",
      h(
        "header",
        h("strong", t("boss.name")),
        h("span.id", point.id),
        waits && chip(t("boss.waits"), "warn"),
      ),
      h("p.lines", text),
    ),
  );

function spoken(project, data, turn, byId, spotlight) {
  const name = term("member", turn.member);
  if (turn.absent) return h("p.aside", t("talk.absent", { name, why: turn.absent }));
  const own = data.discussion.team.find((one) => one.name === turn.member)?.hats ?? [];
  const hat = turn.fields.HAT ?? (own.length === 1 ? own[0] : "");
  const text = (html) => cited(project, data, labelled(prose(html)));
  const answer = (one) =>
    h(
      ".answer",
      h(".row.tight", "↳", cite(project, data, one.point), one.status && stateChip(one.status)),
      text(one.html),
    );
  const raised = (point) =>
    h(
      ".claim",
      { "data-point": point.id },
      h(".row.tight", cite(project, data, point.id), claimLabels(data, point.id)),
      h("strong", cite(project, data, point.title)),
      text(point.html),
      point.quote && h("blockquote.quote.lines", point.quote),
      flags(point.flags, data.overview),
    );
  const fields = Object.entries(turn.fields_html).filter(([field]) => !AS_LABELS.includes(field));
  const superseded = turn.raised.some((one) => byId.get(one.id).state === "superseded");
  const show = () => spotlight(turn);
  return h(
    "article.turn",
    { class: superseded && "superseded", "data-member": turn.member, onpointerenter: show, onfocusin: show },
    avatar(name, hat),
    h(
      ".bubble",
      h(
        "header",
        h("strong", name),
        hat && hatChip(hat),
        superseded && chip(t("talk.superseded"), "warn"),
        turn.fields.SCORE && chip(t("talk.score", { n: turn.fields.SCORE })),
        h("small.grow", term("step", turn.phase)),
      ),
      turn.answers.map(answer),
      turn.raised.map((one) => raised(byId.get(one.id))),
      fields.map(([field, html]) => h(".said-field", h("small", term("field", field)), text(html))),
      turn.remark && text(turn.html),
      turn.files.length > 0 &&
        h(
          ".row.tight",
          turn.files.map((file) => chip(file)),
        ),
    ),
  );
}
