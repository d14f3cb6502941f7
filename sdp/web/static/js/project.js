// One project: its heading, its line of stages, and the view that fits where it stands.

import { address, get, post } from "./api.js";
import { pointsView } from "./board.js";
import { isOver, menuOf, tools } from "./controls/menu.js";
import { CONTROLS, controlButton, openControl } from "./controls/table.js";
import { confirmed } from "./dialog.js";
import { draftOf } from "./drafts.js";
import { filesView } from "./files.js";
import { deskView } from "./desk/desk.js";
import { discussionView } from "./talk/discussion.js";
import { fill, h, region } from "./dom.js";
import { follow } from "./follow.js";
import { gateView } from "./gate.js";
import { line } from "./line.js";
import { modeSwitch } from "./controls/mode.js";
import { documentsView, minutesView, teamView } from "./talk/panels.js";
import { Cancelled, chip, failure, notice, sentence, stateChip } from "./parts.js";
import { reportView } from "./report.js";
import { buttons, useButtons } from "./said.js";
import { resultView } from "./talk/result.js";
import { t, term } from "./words.js";

const VIEWS = {
  desk: deskView,
  gate: gateView,
  points: pointsView,
  files: filesView,
  report: reportView,
  discussion: discussionView,
  minutes: minutesView,
  result: resultView,
  documents: documentsView,
  team: teamView,
};

// These leave the open handoffs as they are. Any other action may replace the one that a pasted reply is for.
const LEAVES_HANDOFFS = ["attach", "edit_agenda", "doctor", "dismiss", "run", "apply"];

export function projectPage(key) {
  const [trouble, heading, stages, tabs, messages] = [
    region(".region.stack"),
    region("header.heading"),
    region(),
    region("nav.tabs"),
    region(),
  ];
  const body = h("div");
  const views = {};
  const home = `#/${encodeURIComponent(key)}`;
  let data, wanted;
  const menu = region(".row.tight.tools");

  const following = follow(address(key), receive, (error) =>
    trouble.show(
      error?.message ?? null,
      () => error && [failure(error), !error.gone && h(".row", project.button("doctor"))],
    ),
  );
  const project = {
    key,
    refresh: following.refresh,
    get: (what, query) => get(address(key, what), query),
    ask: (action, body) => post(address(key, action), body),
    act: (action, body) =>
      spareReply(action).then(() => project.ask(action, body).finally(following.refresh)),
    open: (name, facts) => openControl(project, name, facts),
    button: (name, facts, looks) => controlButton(project, name, facts, looks),
    goTo: (tab) => (location.hash = `${home}/${tab}`),
    get data() {
      return data;
    },
  };

  // Until the project could be read, only the doctor can do anything with it.
  useButtons((name, facts) => name in CONTROLS && data && project.button(name, facts));

  /** Asks first while the reply box holds text. */
  async function spareReply(action) {
    if (LEAVES_HANDOFFS.includes(action) || !data?.status.handoffs.length || !draftOf(`reply.${key}`).trim())
      return;
    const yes = t(action === "say" ? "boss.anyway" : "reply.anyway");
    if (!(await confirmed({ title: t("reply.ask"), yes, danger: true }, h("p", t("reply.ask.means")))))
      throw new Cancelled();
  }

  function receive(news) {
    const moved = data && firstTab(data) !== firstTab(news);
    // A refusal was about how things stood then.
    if (data && data.status.revision !== news.status.revision)
      for (const view of Object.values(views))
        view.el.querySelectorAll(".trouble").forEach((one) => fill(one));
    data = news;
    if (moved) {
      wanted = "";
      history.replaceState(null, "", home);
      scrollTo(0, 0);
    }
    draw();
  }

  function draw() {
    const { status } = data;
    const names = tabsOf(data);
    const tab = names.includes(wanted) ? wanted : firstTab(data);
    document.title = `${term("state", status.state)} · ${status.project} · sdp`;
    heading.show([status.state, status.mode], () => title(project, status));
    stages.show([status.stages, status.steps, status.gates], () => line(data));
    const link = (name) =>
      h(
        "a",
        { href: `${home}/${name}`, "aria-current": name === tab && "page", "data-key": name },
        term("tab", name),
      );
    tabs.show([names, tab], () => names.map(link));
    const [canUndo, groups] = [data.overview.can_undo && !isOver(status), menuOf(data)];
    menu.show([canUndo, groups], () => tools(project, canUndo, groups));
    messages.show(data.messages, () => told(data.messages, () => project.act("dismiss")));
    views[tab] ??= VIEWS[tab](project);
    if (body.firstChild !== views[tab].el) fill(body, views[tab].el);
    views[tab].update(data);
  }

  function open(tab) {
    wanted = tab;
    if (data) draw();
  }

  return {
    key,
    open,
    stop: following.stop,
    el: h(".stack", trouble.el, heading.el, stages.el, h(".tabbar", tabs.el, menu.el), messages.el, body),
  };
}

function firstTab({ status, gate, discussion }) {
  if (gate) return "gate";
  if (discussion) return status.state === "done" ? "result" : "discussion";
  return isOver(status) ? "report" : "desk";
}

function tabsOf(data) {
  const { gate, discussion } = data;
  if (!discussion)
    return [...new Set([firstTab(data), !gate && "points", "files", "report"])].filter(Boolean);
  return [
    "discussion",
    gate && "gate",
    data.status.flow === "debate" && "minutes",
    !gate && "result",
    "documents",
    "team",
    "report",
  ].filter(Boolean);
}

const title = (project, status) => [
  h("h1", status.dir.split(/[\\/]/).at(-1)),
  h(
    ".row.tight.grow",
    chip(term("flow", status.flow)),
    stateChip(status.state),
    status.recorded && chip(t("recorded")),
  ),
  !isOver(status) && modeSwitch(project, status),
];

const told = (messages, dismiss) =>
  messages.length > 0 &&
  notice(
    "warn",
    h(
      ".row.start",
      h(
        "ul.plain.grow",
        messages.map(([, text]) => h("li.lines", sentence(text), buttons(text))),
      ),
      h("button.quiet", { onclick: dismiss }, t("close")),
    ),
  );
