// Bringing files into a project, and taking them out.

import { address } from "../api.js";
import { ask, display } from "../dialog.js";
import { h } from "../dom.js";
import { clearDrafts, draft } from "../drafts.js";
import { form, notice, select } from "../parts.js";
import { t } from "../words.js";
import { base64, box, encodingField, filePicker, folded, line, scopeOf, textsOf, tick } from "./fields.js";
import { reviewersField, spotsFields } from "./steering.js";

export const baseName = (path) => path.split(/[\\/]/).at(-1);

export const isCopy = (data, file) => file.path in data.copies;

export const downloadLink = (project, kind, name, label, saveAs = baseName(name)) =>
  h(
    "a.button.slim",
    {
      href: `${address(project.key, `download/${kind}`)}?${new URLSearchParams({ name })}`,
      download: saveAs,
    },
    label ?? [t("files.download"), h("span.unseen", ` ${name}`)],
  );

/** A file of the work, under the name with which it was chosen. */
export const workLink = (project, file) =>
  file.kind !== "read_only" && downloadLink(project, "work", file.name, null, project.data.copies[file.path]);

/** A picker that shows, for each chosen file, which file of the work it replaces. */
function replacingPicker(project, scope, wanted) {
  const choices = new Map();
  let asked = Promise.resolve();
  function beside(chosen, key) {
    const { files } = project.data.offers;
    if (!files.length) return null;
    const options = [
      ["", t("files.which")],
      ["/", t("files.as_new")],
      ...files.map(({ name }) => [name, t("files.replaces", { name })]),
    ];
    const choice = select({ "aria-label": t("files.stands_for", chosen) }, options);
    const isTaken = (name) => [...choices.values()].some((one) => one.isConnected && one.value === name);
    function propose([name = "/", ...others]) {
      if (!others.length && (name === "/" || !isTaken(name))) choice.value ||= name;
      choice.required = true;
    }
    // Until the answer comes the choice may stay open: the library then goes by the name, or asks.
    if (wanted) propose([wanted]);
    else asked = asked.then(() => project.get("namesakes", { name: chosen.name })).then(propose, () => {});
    choices.set(key, choice);
    return choice;
  }
  const picker = filePicker(scope, t("start.path"), { beside });
  const instead = () =>
    [...choices].filter(([, one]) => one.value).map(([key, one]) => [key, one.value === "/" ? "" : one.value]);
  return {
    ...picker,
    value: async () => ({ ...(await picker.value()), instead: Object.fromEntries(instead()) }),
  };
}

function adding(project, scope, { name, replace, encoding } = {}) {
  const picker = replacingPicker(project, scope, name);
  const edits = project.data.offers.takes_edits;
  const more = folded(
    t("more_options"),
    encodingField(scope),
    edits && tick("replace", t("files.drop_edits"), { checked: replace }),
    edits && tick("tex_comments", t("files.tex_comments")),
  );
  more.open = Boolean(replace || encoding);
  async function send(values) {
    if (picker.isEmpty()) throw new Error(t("files.nothing"));
    await project.act("add", {
      ...(await picker.value()),
      name: name ?? "",
      encoding: values.get("encoding"),
      replace: values.has("replace"),
      tex_comments: values.has("tex_comments"),
    });
    picker.clear();
  }
  return { fields: [picker.el, more], send };
}

export function addForm(project) {
  const { fields, send } = adding(project, scopeOf(project, "add"));
  const el = form(
    ".stack",
    (values) => send(values).then(() => clearDrafts(el)),
    fields,
    h(".row", h("button.primary", t("files.add"))),
  );
  return el;
}

export function add(project, facts = {}) {
  const { fields, send } = adding(project, scopeOf(project, "add"), facts);
  const title = facts.name ? t("files.new_version", facts) : t("files.add.title");
  ask({ title, yes: t("files.add"), send }, h("p.muted", t("files.add.means")), fields);
}

export const takeChanges = (project, { replace } = {}) =>
  ask(
    {
      title: t("files.take.ask"),
      yes: t("files.take.yes"),
      send: (values) => project.act("take_changes", { replace: values.has("replace") }),
    },
    h("p", t("files.take.means")),
    paths(project.data.status.changed_files),
    tick("replace", t("files.drop_edits"), { checked: replace }),
  );

export const paths = (all) =>
  all.length > 0 &&
  h(
    "ul.plain",
    all.map((path) => h("li.path", path)),
  );

export function addContext(project) {
  const scope = scopeOf(project, "context");
  const picker = filePicker(scope, t("start.path"), { example: "CONTRIBUTING.md" });
  const send = async (values) =>
    project.act("add_context", { ...textsOf(values), ...(await picker.value()) });
  ask(
    { title: t("context.title"), yes: t("files.add"), send },
    h("p.muted", t("context.means")),
    picker.el,
    folded(t("more_options"), encodingField(scope)),
  );
}

/** Its draft belongs to the text that was edited: on a later one, it would take that one's changes back. */
async function editor(scope, label, text) {
  const hash = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(text));
  const attributes = { name: "text", "aria-label": label, spellcheck: "false", required: true };
  return draft(`${scope}.${new Uint8Array(hash).join("-")}`, h("textarea.editor", attributes, text));
}

export async function edit(project, { name }) {
  const { version } = project.data.status;
  const { files } = await project.get("work", { version });
  const title = t("files.edit.title", { name });
  const send = (values) => project.act("edit", { name, version, text: values.get("text") });
  ask(
    { title, yes: t("files.edit.yes"), send },
    h("p.muted", t("files.edit.means")),
    await editor(scopeOf(project, "edit"), title, files[name]),
  );
}

export async function editAgenda(project) {
  const before = await project.get("text", { name: "agenda.md" });
  const send = (values) => project.act("edit_agenda", { before, text: values.get("text") });
  ask(
    { title: t("agenda.edit"), yes: t("save"), send },
    h("p.muted", t("agenda.edit.means")),
    await editor(scopeOf(project, "agenda"), t("agenda.edit"), before),
  );
}

/** A deck or a document that a model made, which its reply's text cannot hold. */
export function attach(project, { name = project.data.offers.documents[0] } = {}) {
  const accept = `.${name.split(".").at(-1)}`;
  const input = h("input", { type: "file", accept, required: true, "aria-label": name });
  async function send() {
    const [file] = input.files;
    await project.act("attach", { name, uploads: { [file.name]: await base64(file) } });
  }
  ask(
    { title: t("attach.title", { name }), yes: t("attach.yes"), send },
    h("p.muted", t("attach.means")),
    input,
  );
}

export function again(project) {
  const { offers } = project.data;
  const scope = scopeOf(project, "again");
  const hasCopies = offers.files.some((file) => isCopy(project.data, file));
  const picker = replacingPicker(project, scope);
  async function send(values) {
    const fields = { ...textsOf(values), ...(await picker.value()), once: values.has("once") };
    const { changed } = await project.act("again", fields);
    if (!changed) throw new Error(t("again.same"));
  }
  ask(
    { title: t("again.title"), yes: t("again.yes"), send },
    h("p.muted", t("again.means")),
    hasCopies && [notice("warn", t("again.copies")), picker.el],
    box(scope, "purpose", t("again.purpose")),
    spotsFields(scope),
    folded(
      t("more_options"),
      offers.is_diff && line(scope, "diff", t("start.diff"), { placeholder: t("again.same_base") }),
      box(scope, "exclude", t("start.exclude")),
      reviewersField(scope),
      tick("once", t("way.once")),
    ),
  );
}

export function download(project, { name } = {}) {
  const files = project.data.offers.files.filter((file) => !name || file.name === name);
  const row = (file) => h("li.row", h("span.grow.path", file.name), workLink(project, file));
  const means = h("p.muted", t("files.work.means", { n: project.data.status.version }));
  display(t("files.download"), means, h("ul.entries", files.map(row)));
}
