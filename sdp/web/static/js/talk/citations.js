// Citations that open: `doc:ID` shows the document, and a point's id shows its thread.

import { display } from "../dialog.js";
import { h } from "../dom.js";
import { claimLabels } from "./labels.js";
import { failure } from "../parts.js";
import { markedText } from "../work/quotes.js";
import { thread } from "../thread.js";

const CITATION = /(\b[A-Z]+-\d+\b|\bdoc ?[:：] ?[\p{L}\p{N}_./-]*[\p{L}\p{N}_])/iu;

/** A button for what the text names, or the text itself where the project has no such thing. */
export function cite(project, data, text) {
  const point = data.discussion.points.find((one) => one.id === text);
  const file =
    /^doc/i.test(text) && documentNamed(data.discussion.documents, text.replace(/^doc ?[:：] ?/i, ""));
  if (!point && !file) return text;
  const onclick = () => (point ? showPoint(project, data, point) : showDocument(project, data, file.name));
  return h("button.link.cite", { type: "button", onclick }, text);
}

export function cited(project, data, element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter(
    (one) => CITATION.test(one.data) && !one.parentElement.closest("a, pre, button, summary"),
  )) {
    node.replaceWith(
      ...node.data.split(CITATION).map((piece, at) => (at % 2 ? cite(project, data, piece) : piece)),
    );
  }
  return element;
}

/** Chinese runs on after a name with no space, so a name may be followed by anything but Latin letters. */
function documentNamed(documents, name) {
  const fits = (form) => name.toLowerCase().startsWith(form) && !/^[\w./-]/.test(name.slice(form.length));
  return documents.find(({ id }) => {
    const path = id.slice("doc:".length).toLowerCase();
    const base = path.split("/").at(-1);
    return [path, base, base.replace(/\.[^.]+$/, "")].some(fits);
  });
}

function showPoint(project, data, point) {
  const labels = claimLabels(data, point.id);
  display(
    point.id,
    labels && h(".row.tight", labels),
    cited(project, data, thread(point, data.overview, { open: true })),
  );
}

export async function showDocument(project, data, name) {
  const quoting = data.discussion.points.filter(
    (point) => point.quote && (point.file === name || !point.file),
  );
  const open = (id) =>
    showPoint(
      project,
      data,
      quoting.find((point) => point.id === id),
    );
  const text = await project
    .get("work")
    .then(({ files }) => markedText(files[name] ?? "", quoting, () => false, open), failure);
  display(name, h(".sheet", { tabindex: 0 }, text))
    .querySelector("mark")
    ?.scrollIntoView({ block: "center" });
}
