// Every control of a project, by the name of its action. `control:NAME` is its label among the words.

import { closeDialogs, display } from "../dialog.js";
import { h } from "../dom.js";
import { failure } from "../parts.js";
import { t, term } from "../words.js";
import { answer, goThrough } from "./answering.js";
import { apply, applyAgain } from "./applying.js";
import { abandon, approve, checkOnly, extend, reject } from "./decide.js";
import { forbid, scan } from "./delivery.js";
import { add, addContext, again, attach, download, edit, editAgenda, takeChanges } from "./files.js";
import { switchMode } from "./mode.js";
import { run, seat } from "./routes.js";
import { doctor, log, rubric, settings } from "./settings.js";
import { askReviewer, note, raise, say, show, skip, skipTests, undo, unjoin } from "./steering.js";
import { loadTeam, member, removeMember, searchForm, switchMember } from "./team.js";

/** Each takes the project and the action's facts, and opens a dialog or a view. None changes anything unasked. */
export const CONTROLS = {
  desk: (project) => project.goTo(""),
  files: (project) => project.goTo(project.data.discussion ? "documents" : "files"),
  diff: (project) => project.goTo(project.data.gate ? "gate" : "points"),
  report: (project) => project.goTo("report"),
  team: (project) => project.goTo("team"),
  start: () => (location.hash = "#/"),

  add, // {name, replace, encoding}
  take_changes: takeChanges, // {replace}
  add_context: addContext,
  edit, // {name}
  attach, // {name}
  download, // {name}
  again,

  show, // {point}
  answer, // {point}
  go_through: (project) => goThrough(project),
  raise, // {kind}
  note,
  set: settings, // {name, value}
  mode: switchMode, // {mode}
  rubric,
  run,
  seat,
  undo,
  ask: askReviewer, // {points}
  skip, // {who}
  unjoin, // {point}
  skip_tests: skipTests,

  approve,
  reject,
  back_to: (project, facts) =>
    reject(project, { stage: project.data.overview.moves.back_to.at(-2), ...facts }),
  extend,
  check_only: checkOnly,
  abandon,
  apply,
  merge: applyAgain({ way: "merge" }),
  force: applyAgain({ way: "force" }),
  utf8: applyAgain({ utf8: true }),

  say,
  add_member: (project) => member(project),
  edit_member: member, // {name}
  switch_member: switchMember, // {name, active}
  remove_member: removeMember, // {name}
  load_team: loadTeam,
  edit_agenda: editAgenda,
  search: (project) => display(t("search.title"), searchForm(project)),

  forbid,
  scan,
  log,
  doctor,
  restore: doctor,
};

/** Opens a control in place of any dialog that is open. */
export async function openControl(project, name, facts = {}) {
  closeDialogs();
  try {
    await CONTROLS[name](project, facts);
  } catch (error) {
    display(term("control", name), failure(error));
  }
}

export const controlButton = (project, name, facts = {}, { look = "", label } = {}) =>
  h(
    `button${look}`,
    {
      type: "button",
      "data-key": [name, ...Object.values(facts).slice(0, 1)].join(":"),
      onclick: () => openControl(project, name, facts),
    },
    label ?? t(`control:${name}`, facts),
  );
