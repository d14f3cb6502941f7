// Naming files for the server: by their path, or by choosing them in the browser.

import { fill, h } from "../dom.js";
import { field, form } from "../parts.js";
import { list, t } from "../words.js";

export function fileFields(label) {
  const chosen = h("small");
  const onchange = (event) =>
    fill(chosen, t("files.chosen", { names: list([...event.target.files].map((file) => file.name)) }));
  const picker = h(
    "label.button",
    t("files.choose"),
    h("input.unseen", { type: "file", name: "files", multiple: true, onchange }),
  );
  const path = h("input", { name: "path", placeholder: "docs/design.md", spellcheck: "false" });
  return h(".field", h(".row.bottom", field(label, path), picker), chosen);
}

export async function filesOf(values) {
  const files = values.getAll("files").filter((file) => file.name);
  const uploads = await Promise.all(files.map(async (file) => [file.name, await base64(file)]));
  return { paths: [values.get("path")], uploads: Object.fromEntries(uploads) };
}

export function addForm(project) {
  const fields = h("div", fileFields(t("start.path")));
  async function send(values) {
    await project.act("add", await filesOf(values));
    fill(fields, fileFields(t("start.path")));
  }
  return form(".stack", send, fields, h(".row", h("button.primary", t("files.add"))));
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
