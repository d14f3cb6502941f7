// An open gate: all that is to be decided, and the bar with the decisions.

import { board } from "./board.js";
import { decisions } from "./controls/decide.js";
import { fill, h, region } from "./dom.js";
import { testsCard } from "./evidence.js";
import { lead, settled } from "./lead.js";
import { alarms, chip, notice } from "./parts.js";
import { cite } from "./talk/citations.js";
import { outcome } from "./talk/result.js";
import { tables } from "./tables.js";
import { t } from "./words.js";

export function gateView(project) {
  const [summary, exhibits, bar] = [region(".stack"), region(".region.stack"), region(".bar")];
  const changed = h(".region", { role: "alert" });
  const threads = board(project);
  let seen;

  function update(data) {
    const { gate, overview, discussion } = data;
    // Else a person could confirm a text that was swapped while they read another part of the page.
    if (seen?.decided === overview.decided && seen.shown !== gate.shown)
      fill(changed, notice("warn", t("gate.changed")));
    else if (seen?.decided !== overview.decided) fill(changed);
    seen = { shown: gate.shown, decided: overview.decided };
    summary.show([gate.shown, gate.alarms, gate.tests, gate.lead], () => [
      lead(gate, { goTo: threads.goTo, summarised: Boolean(discussion) }),
      alarms(gate.alarms),
      testsCard(gate.tests),
      discussion && outcome(project, data),
      settled(gate.lead),
    ]);
    exhibits.show([gate.shown, gate.tables], () =>
      discussion
        ? tables(gate, data, (id) => cite(project, data, id), ["conclusions"])
        : tables(gate, data, (id) => h("button.link.id", { onclick: () => threads.goTo(id) }, id)),
    );
    threads.update(data, gate);
    bar.show([gate.shown, decisions(data)], () => [
      h(".grow.stack.tight", changed, standing(gate, discussion)),
      h(
        ".row.tight",
        decisions(data).map(([name, look]) => project.button(name, {}, look)),
      ),
    ]);
  }

  return { el: h(".stack", summary.el, exhibits.el, threads.el, bar.el), update };
}

function standing({ version, points }, discussion) {
  const blocking = points.filter((point) => point.blocks);
  const flagged = points.filter((point) => point.flags.length).length;
  return h(
    ".row.tight",
    blocking.length ? chip(t("gate.blocking", { n: blocking.length }), "bad") : chip(t("gate.clear"), "good"),
    flagged > 0 && chip(t("gate.flagged", { n: flagged }), "warn"),
    version > 0 && !discussion && h("small", t("gate.version", { n: version })),
  );
}
