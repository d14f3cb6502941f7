// The points' threads beside the work. A quote leads to its place, and a mark back to its point.

import { fill, h, prose, region, reveal } from "./dom.js";
import { failure, speaker } from "./parts.js";
import { cited } from "./talk/citations.js";
import { thread } from "./thread.js";
import { t } from "./words.js";
import { workPane } from "./work/work.js";

const FINDINGS = ["blocking", "suggestion"];
const GROUPS = {
  blocking: (point) => point.blocks,
  flagged: (point) => point.flags.length > 0,
  ideas: (point) => point.kind === "idea",
  findings: (point) => FINDINGS.includes(point.kind),
  passages: (point) => point.kind === "passage" && point.state === "none",
  others: () => true,
};

export function board(project) {
  const threads = region(".stack.threads");
  const pane = workPane(project, goTo);
  const el = h(".columns.board", threads.el, pane.el);

  function goTo(id) {
    const card = threads.el.querySelector(`[data-point="${CSS.escape(id)}"]`);
    if (!card) return;
    card.open = true;
    card.scrollIntoView({ block: "start" });
    reveal(card.firstChild);
  }

  function update(data, { points, remarks, ...exhibits }) {
    const hasWork = data.status.version > 0;
    const linked = (card) => (data.discussion ? cited(project, data, card) : card);
    el.classList.toggle("alone", !hasWork);
    threads.show([points, remarks, data.offers.live_points], () => [
      grouped(points).map(([name, members], at) => [
        h("h3.group", t(`group.${name}`), h("span", members.length)),
        members.map((point) =>
          linked(
            thread(point, data.overview, {
              open: name !== "others" || (at === 0 && !data.discussion),
              locate: pane.locate,
              project,
            }),
          ),
        ),
      ]),
      remarks.length > 0 && [
        h("h3.group", t("group.remarks"), h("span", remarks.length)),
        remarks.map(remark),
      ],
      !points.length && h("p.empty", t("group.none")),
    ]);
    pane.el.hidden = !hasWork;
    if (hasWork) pane.update(data, points, exhibits);
  }

  return { el, update, goTo };
}

function grouped(points) {
  const groupOf = (point) => Object.keys(GROUPS).find((name) => GROUPS[name](point));
  const groups = Object.keys(GROUPS).map((name) => [name, points.filter((point) => groupOf(point) === name)]);
  return groups.filter(([, members]) => members.length);
}

const remark = (said) => h(".card.remark", h(".who", speaker(said)), prose(said.html));

/** The same board between gates, with every stage's points. */
export function pointsView(project) {
  const [threads, trouble] = [board(project), h(".region")];
  let revision;
  async function update(data) {
    if (revision === data.status.revision) return;
    revision = data.status.revision;
    try {
      const report = await project.get("report");
      if (revision === data.status.revision) threads.update(data, report);
      fill(trouble);
    } catch (error) {
      revision = null;
      fill(trouble, failure(error));
    }
  }
  return { el: h(".stack", trouble, threads.el), update };
}
