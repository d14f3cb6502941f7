// The fields that controls share. `scope` names the form, so that each box has a draft of its own.

import { fill, h } from "../dom.js";
import { draft } from "../drafts.js";
import { field, select } from "../parts.js";
import { t, term } from "../words.js";

export const scopeOf = (project, control) => `${control}.${project.key}`;

export const line = (scope, name, label, { hint, ...attributes } = {}) =>
  field(label, draft(`${scope}.${name}`, h("input", { name, ...attributes })), hint);

export const box = (scope, name, label, { hint, ...attributes } = {}) =>
  field(label, draft(`${scope}.${name}`, h("textarea", { name, rows: 2, ...attributes })), hint);

export const tick = (name, label, attributes = {}) =>
  h("label.tickbox", h("input", { type: "checkbox", name, ...attributes }), h("span", label));

export const folded = (summary, ...content) =>
  h("details.folded", h("summary", summary), h(".stack", content));

/** The fields of a form that hold text, as an object. */
export const textsOf = (values) =>
  Object.fromEntries([...values].filter(([, one]) => typeof one === "string"));

/**
 * Files, by their paths or chosen in the browser. A later choice adds to the earlier ones.
 * `beside(file, key)` draws more on a chosen file's row.
 */
export function filePicker(scope, label, { example, hint, beside } = {}) {
  const chosen = new Map();
  const rows = h("ul.plain.chosen.region");
  const paths = draft(
    `${scope}.paths`,
    h("textarea.paths", { rows: 1, placeholder: example, spellcheck: "false" }),
  );
  let count = 0;

  function add(file) {
    const same = (other) => ["name", "size", "lastModified"].every((key) => other[key] === file[key]);
    const twin = [...chosen.values()].some(same);
    const key = `${count++}/${file.name}`;
    const remove = () => (chosen.delete(key), row.remove(), input.focus());
    const row = h(
      "li.row.tight",
      h("span.path", file.name),
      twin && h("small", t("files.twin")),
      h("span.grow"),
      beside?.(file, key),
      h(
        "button.quiet.small",
        { type: "button", onclick: remove, "aria-label": t("files.remove_one", { name: file.name }) },
        t("files.remove"),
      ),
    );
    chosen.set(key, file);
    rows.append(row);
  }

  function onchange() {
    [...input.files].forEach(add);
    input.value = "";
  }

  const input = h("input.unseen", { type: "file", multiple: true, onchange });
  const picker = h("label.button", t("files.choose"), input);
  return {
    el: h(".field.picker", h(".row.bottom", field(label, paths), picker), rows, hint && h("small", hint)),
    isEmpty: () => !chosen.size && !paths.value.trim(),
    clear: () => (chosen.clear(), fill(rows)),
    async value() {
      const uploads = await Promise.all([...chosen].map(async ([key, file]) => [key, await base64(file)]));
      return { paths: paths.value.split("\n"), uploads: Object.fromEntries(uploads) };
    },
  };
}

export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(t("files.unreadable", { name: file.name })));
    reader.readAsDataURL(file);
  });

/** A venue's form: one that sdp ships, or a file. */
export function rubricFields(scope, shipped) {
  const file = filePicker(`${scope}.rubric`, t("rubric.file"), { example: "form.yaml" });
  const options = [["", t("rubric.none")], ...shipped.map((name) => [name, term("rubric", name)])];
  const named = select({}, options);
  return {
    el: [field(t("rubric.title"), named), file.el],
    value: async () => ({ rubric: named.value, rubric_file: await file.value() }),
  };
}

export const encodingField = (scope) =>
  line(scope, "encoding", t("files.encoding"), { placeholder: t("files.encoding.guess") });
