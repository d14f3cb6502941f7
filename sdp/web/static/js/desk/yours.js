// When the project waits for the person: weak spots to name, files to bring or change, points to answer.

import { box, scopeOf } from "../controls/fields.js";
import { addForm } from "../controls/files.js";
import { answering } from "../controls/answering.js";
import { ask } from "../dialog.js";
import { h, region } from "../dom.js";
import { clearDrafts } from "../drafts.js";
import { fileRow } from "../files.js";
import { form, notice } from "../parts.js";
import { thread } from "../thread.js";
import { list, t } from "../words.js";

const FEW_FILES = 8;

/** Each part is drawn by itself, so that answering one point leaves what is typed or chosen for the others. */
export function yourTurn(project) {
  const [held, spots, files, rest] = [region(), region(), region(".region.stack"), region()];
  const answers = h(".region.stack");
  const forms = new Map();
  const el = h(
    "section.card.stack.yours",
    h("h2", t("yours.title")),
    held.el,
    spots.el,
    files.el,
    answers,
    rest.el,
  );

  function update(data) {
    const { status, offers, overview } = data;
    const { wanted } = offers;
    const due = data.awaited.filter((one) => overview.yours.includes(one.point.id));
    const secrets = status.handoffs.filter((one) => one.held).map((one) => one.held);
    const conflict = status.handoffs.some((one) => !one.repair_path && one.problems.some(isConflict));
    const edits = wanted.edits || (offers.takes_edits && due.some((one) => one.words.includes("fixed")));
    held.show(secrets, () => secrets.length > 0 && heldBack(project, secrets));
    spots.show(wanted.to_raise, () => wanted.to_raise.length > 0 && weakSpots(project, wanted.to_raise));
    files.show([wanted, edits, conflict, offers.files], () =>
      wanted.results
        ? [h("p", t(status.version ? "yours.results" : "yours.work")), addForm(project)]
        : (edits || conflict) && ownFiles(project, data, conflict),
    );
    const keys = due.map((one) => JSON.stringify(one));
    for (const [key, old] of forms) if (!keys.includes(key)) (old.el.remove(), forms.delete(key));
    keys.forEach((key, at) => {
      if (forms.has(key)) return forms.get(key).update();
      forms.set(key, answerForm(project, due[at], overview));
      answers.insertBefore(forms.get(key).el, answers.children[at] ?? null);
    });
    const passages = due.some((one) => one.point.kind === "passage");
    rest.show(passages, () => passages && noMoreFindings(project));
    el.hidden = ![held.el, spots.el, files.el, answers].some((part) => part.firstChild);
  }

  return { el, update };
}

const isConflict = (problem) => problem.code === "work_conflict";

function heldBack(project, secrets) {
  const found = () => [...new Set(secrets)].map((text) => h("p", text));
  const send = () => project.act("set", { settings: { allow_secrets: true } });
  const onclick = () =>
    ask(
      { title: t("yours.secret.ask"), yes: t("yours.secret.yes"), danger: true, send },
      notice("warn", found()),
      h("p", t("yours.secret.means")),
    );
  return h(
    ".stack",
    notice("warn", h("strong", t("yours.secret")), found()),
    h(
      ".row",
      project.button("take_changes"),
      project.button("add"),
      h("button", { onclick, "data-key": "send-secret" }, t("yours.secret.send")),
    ),
  );
}

function weakSpots(project, kinds) {
  const scope = scopeOf(project, "spots");
  const boxes = kinds.map((kind) => box(scope, kind, t(`exposed.${kind}.ask`), { required: true }));
  async function send(values) {
    for (const [at, kind] of kinds.entries()) {
      const [first, ...more] = values
        .get(kind)
        .split("\n")
        .filter((text) => text.trim());
      for (const text of [first ?? "", ...more]) await project.ask("answer", { points: [kind], text });
      clearDrafts(boxes[at]);
    }
  }
  return form(
    ".stack",
    (values) => send(values).finally(project.refresh),
    h("p.muted", t("yours.spots")),
    boxes,
    h(".row", h("button.primary", t("yours.spots.yes"))),
  );
}

function ownFiles(project, data, conflict) {
  const { wanted, files } = data.offers;
  const quoted = data.awaited.map((one) => one.point.file);
  const named = files.filter((file) => [...wanted.fixes_in, ...quoted].includes(file.name));
  const shown = (named.length ? named : files).slice(0, FEW_FILES);
  const lead = conflict
    ? t("yours.conflict")
    : wanted.fixes_in.length
      ? t("yours.fixes", { names: list(wanted.fixes_in) })
      : t(wanted.edits ? "yours.edits" : "yours.edit_first");
  const unchanged = () => project.act("take_changes");
  return [
    h("p", lead),
    wanted.fixes_for.length > 0 &&
      h(
        ".row.tight",
        wanted.fixes_for.map((point) =>
          project.button("show", { point }, { look: ".link.id", label: point }),
        ),
      ),
    h(
      "ul.entries",
      shown.map((file) => fileRow(project, file)),
    ),
    conflict && h(".row", project.button("take_changes")),
    wanted.edits && form(".stack", unchanged, h(".row", h("button", t("yours.go_on")))),
  ];
}

function noMoreFindings(project) {
  const send = () => project.act("answer", { points: ["passages"], text: "none" });
  return form(".stack", send, h(".row", h("button", t("yours.none"))));
}

function answerForm(project, due, overview) {
  const { fields, send, update } = answering(project, due.point, due);
  const el = form(
    ".stack.answer",
    (values) => send(values).then(() => clearDrafts(el)),
    thread(due.point, overview, { open: true }),
    fields,
    h(".row", h("button.primary", t("yours.answer", due.point))),
  );
  return { el, update };
}
