// One project: its heading, its line of stages, and the view that fits where it stands.

import { address, get, post } from "./api.js";
import { pointsView } from "./board.js";
import { deskView } from "./desk/desk.js";
import { discussionView } from "./talk/discussion.js";
import { fill, h, region } from "./dom.js";
import { follow } from "./follow.js";
import { gateView } from "./gate.js";
import { line } from "./line.js";
import { modeSwitch } from "./controls/mode.js";
import { documentsView, minutesView, teamView } from "./talk/panels.js";
import { chip, failure, notice, sentence, stateChip } from "./parts.js";
import { reportView } from "./report.js";
import { resultView } from "./talk/result.js";
import { t, term } from "./words.js";

const VIEWS = {
  desk: deskView,
  gate: gateView,
  points: pointsView,
  report: reportView,
  discussion: discussionView,
  minutes: minutesView,
  result: resultView,
  documents: documentsView,
  team: teamView,
};

export function projectPage(key) {
  const [trouble, heading, stages, tabs, messages] = [
    region(),
    region("header.heading"),
    region(),
    region("nav.tabs"),
    region(),
  ];
  const body = h("div");
  const views = {};
  const home = `#/${encodeURIComponent(key)}`;
  let data, wanted;
  let read = -1; // the last of the loop's messages that was dismissed

  const following = follow(address(key), receive, (error) =>
    trouble.show(error?.message ?? null, () => error && failure(error)),
  );
  const project = {
    key,
    refresh: following.refresh,
    get: (what, query) => get(address(key, what), query),
    ask: (action, body) => post(address(key, action), body),
    act: (action, body) => project.ask(action, body).finally(following.refresh),
  };

  function receive(news) {
    const moved = data && firstTab(data) !== firstTab(news);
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
    const unread = data.messages.filter(([count]) => count > read);
    messages.show(unread, () => told(unread, () => ((read = unread.at(-1)[0]), draw())));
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
    el: h(".stack", trouble.el, heading.el, stages.el, tabs.el, messages.el, body),
  };
}

const isOver = (status) => ["done", "abandoned"].includes(status.state);

function firstTab({ status, gate, discussion }) {
  if (gate) return "gate";
  if (discussion) return status.state === "done" ? "result" : "discussion";
  return isOver(status) ? "report" : "desk";
}

function tabsOf(data) {
  const { gate, discussion } = data;
  if (!discussion) return [...new Set([firstTab(data), !gate && "points", "report"])].filter(Boolean);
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
        messages.map(([, text]) => h("li.lines", sentence(text))),
      ),
      h("button.quiet", { onclick: dismiss }, t("close")),
    ),
  );
