// The desk: what to paste, and the box for the reply.

import { h, region } from "../dom.js";
import { testsCard } from "../evidence.js";
import { begun } from "./begun.js";
import { handoffCard } from "./handoff.js";
import { alarms, chip, notice, toneOf } from "../parts.js";
import { replyBox } from "./reply.js";
import { list, number, t, term } from "../words.js";
import { yourTurn } from "./yours.js";

export function deskView(project) {
  const [warnings, needs, handoff, footer] = [
    region(".region.stack"),
    region(".region.stack"),
    region(),
    region(".row.footer"),
  ];
  const yours = yourTurn(project);
  const [tests, read] = [region(), region()];
  const seats = region(".row.tight.reviewers");
  const reply = replyBox(project);
  const pair = h(".columns.desk", handoff.el, reply.el);
  let chosen;

  function update(data) {
    const { status, overview, offers, pastes, busy } = data;
    const ready = status.handoffs.filter((one) => pastes[one.id]);
    const open = ready.find((one) => one.id === chosen) ?? ready[0];
    const choose = (id) => ((chosen = id), update(data));
    const strays = status.strays.map((stray) => `${stray.path.split(/[\\/]/).at(-1)} ${stray.reason}`);
    const stalled = status.recorded && ready.length > 0 && !offers.recording_goes_on;
    warnings.show([status.warnings, strays, busy, stalled], () => [
      stalled && notice("warn", t("recording.over")),
      alarms([...status.warnings, ...strays]),
      busy && notice("busy", t("desk.busy")),
    ]);
    seats.show([status.reviewers, offers.can_ask], () => [
      reviewers(status.reviewers),
      offers.can_ask && project.button("ask", {}, { look: ".quiet.small" }),
    ]);
    seats.el.hidden = !status.reviewers.length;
    const opens =
      status.version > 0 && !overview.decided && status.steps.every((step) => step.state === "open");
    read.show([opens, status.version], () => opens && begun(project));
    yours.update(data);
    needs.show(
      [offers.documents, offers.attached],
      () => offers.documents.length > 0 && documents(project, offers.documents, offers.attached),
    );
    handoff.show(
      [ready, open, pastes, offers.can_skip],
      () =>
        open &&
        handoffCard(project, {
          ready,
          open,
          texts: pastes[open.id],
          choose,
          canSkip: Boolean(data.discussion) || offers.can_skip.includes(open.id),
        }),
    );
    tests.show(status.tests, () => testsCard(status.tests, project));
    pair.hidden = !open && reply.isEmpty();
    reply.update(open, data);
    const mayAnswer = data.awaited.length > overview.yours.length;
    footer.show([status.estimate, mayAnswer], () => [
      h("small.grow", status.estimate && cost(status.estimate)),
      mayAnswer && project.button("go_through", {}, { look: ".quiet.small", label: t("desk.answer_yourself") }),
    ]);
  }

  const el = h(".stack", warnings.el, read.el, seats.el, yours.el, pair, needs.el, tests.el, footer.el);
  return { el, update };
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

const documents = (project, names, saved) =>
  h(
    "section.card.stack",
    h("h2", h("span.step", "3"), t("attach.heading")),
    h("p.muted", t("attach.means")),
    h(
      ".row",
      names.map((name) => [
        project.button("attach", { name }, { label: t("attach.one", { name }) }),
        saved.includes(name) && chip(t("attach.saved"), "good"),
      ]),
    ),
  );
