// The desk: what to paste, and the box for the reply.

import { ask } from "../dialog.js";
import { h, region } from "../dom.js";
import { testsCard } from "../evidence.js";
import { handoffCard } from "./handoff.js";
import { alarms, chip, notice, toneOf } from "../parts.js";
import { replyBox } from "./reply.js";
import { list, number, t, term } from "../words.js";
import { yourTurn } from "./yours.js";

export function deskView(project) {
  const [warnings, yours, handoff, footer] = [region(), region(), region(), region(".row.footer")];
  const tests = region();
  const seats = region(".row.tight.reviewers");
  const reply = replyBox(project);
  const pair = h(".columns.desk", handoff.el, reply.el);
  let chosen;

  function update(data) {
    const { status, overview, pastes, busy } = data;
    const ready = status.handoffs.filter((one) => pastes[one.id]);
    const open = ready.find((one) => one.id === chosen) ?? ready[0];
    const choose = (id) => ((chosen = id), update(data));
    const strays = status.strays.map((stray) => `${stray.path.split(/[\\/]/).at(-1)} ${stray.reason}`);
    warnings.show([status.warnings, strays, busy], () => [
      alarms([...status.warnings, ...strays], overview),
      busy && notice("busy", t("desk.busy")),
    ]);
    seats.show(status.reviewers, () => reviewers(status.reviewers));
    seats.el.hidden = !status.reviewers.length;
    const mine =
      status.state === "needs_input" ||
      (open && !open.repair_path && open.problems.some((p) => p.code === "work_conflict"));
    yours.show([mine, mine && status.next, overview.yours], () => mine && yourTurn(project, data));
    handoff.show(
      [ready, open, pastes],
      () =>
        open &&
        handoffCard(project, {
          ready,
          open,
          texts: pastes[open.id],
          choose,
          canSkip: Boolean(data.discussion),
        }),
    );
    tests.show(status.tests, () => testsCard(status.tests));
    pair.hidden = !open && reply.isEmpty();
    reply.update(open, data);
    footer.show([status.estimate, overview.can_undo], () => [
      h("small.grow", status.estimate && cost(status.estimate)),
      overview.can_undo &&
        h("button.quiet", { onclick: () => undo(project), "data-key": "undo" }, t("desk.undo")),
    ]);
  }

  const el = h(".stack", warnings.el, seats.el, yours.el, pair, tests.el, footer.el);
  return { el, update, holdsReply: () => !reply.isEmpty() };
}

const reviewers = (all) => [
  h("span.muted", t("desk.reviewers")),
  all.map((one) =>
    chip(
      `${term("seat", one.seat)} · ${one.verdict ? term("state", one.verdict) : t(`reviewer.${one.state}`)}`,
      { waiting: "accent", absent: "warn" }[one.state] ?? toneOf(one.verdict),
      one.reason,
    ),
  ),
];

function cost({ seats }) {
  const pastes = (seat) => [...new Set([seat.pastes, seat.pastes_at_most])].map(number).join("–");
  return t("desk.cost", { seats: list(seats.map((seat) => `${term("seat", seat.seat)} ${pastes(seat)}`)) });
}

const undo = (project) =>
  ask(
    { title: t("desk.undo.ask"), yes: t("desk.undo"), send: () => project.act("undo") },
    h("p", t("desk.undo.means")),
  );
