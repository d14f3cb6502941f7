// The stages and gates as one line. A flow with a single stage shows that stage's handoffs instead.

import { h } from "./dom.js";
import { t, term } from "./words.js";

const PLACES = { answered: "past", done: "past", passed: "past", open: "now", current: "now" };

export function line({ status, overview, discussion }) {
  const gates = (stage) => status.gates.filter((gate) => overview.gate_stages[gate.id] === stage.name);
  const waits = status.state === "gate";
  const lastOnly = status.stages.slice(0, -1).every((stage) => stage.state === "skipped"); // as with --panel
  const stages = lastOnly ? status.stages.slice(-1) : status.stages;
  const stops = stages.flatMap((stage) => {
    const own = stop(
      "stage",
      term("stage", stage.name),
      waits && stage.state === "current" ? "done" : stage.state,
    );
    const steps = sideBySide(status.steps).map((same) =>
      stop(
        "stage",
        term("step", same[0].name) + (same.length > 1 ? ` ×${same.length}` : ""),
        (same.find((step) => step.state === "open") ?? same[0]).state,
      ),
    );
    // An author who is the person has no handoff to stand for the step.
    const isYours = status.state === "needs_input" && !status.steps.some((step) => step.state === "open");
    if (isYours) steps.push(stop("stage", t("line.yours"), "open"));
    const named = stages.length === 1;
    return [
      named && !discussion && steps.length ? steps : own,
      gates(stage).map((gate) => gateStop(gate, named)),
    ];
  });
  return h("ol.line", { "aria-label": t("line.title") }, stops);
}

/** The steps in runs of one name, such as the reviews of several reviewers. */
function sideBySide(steps) {
  const runs = [];
  for (const step of steps) runs.at(-1)?.[0].name === step.name ? runs.at(-1).push(step) : runs.push([step]);
  return runs;
}

function gateStop(gate, named) {
  const name = t(gate.hard ? "line.hard" : "line.soft", { id: term("stage", gate.id) });
  return stop(gate.hard ? "gate" : "gate soft", name, gate.state, named || gate.state === "open");
}

function stop(kind, name, state, named = true) {
  const place = PLACES[state] ?? state;
  return h(
    "li",
    {
      class: `${kind} ${place}`,
      title: `${name} · ${term("place", place)}`,
      "aria-current": place === "now" && "step",
    },
    h("span.node"),
    h(named ? "span" : "span.unseen", name),
  );
}
