// Citations that open: `doc:ID` shows the document, and a point's id shows its thread.

import { display } from "../dialog.js";
import { h } from "../dom.js";
import { claimLabels } from "./labels.js";
import { failure } from "../parts.js";
import { markedText } from "../work/quotes.js";
import { thread } from "../thread.js";

const OPENING = /\b[A-Z]+-\d+\b|(?<![A-Za-z0-9])[Dd][Oo][Cc] ?[:：] ?[`"'[<]?/g;
const GOES_ON = /^(?:\w|[-./][A-Za-z0-9])/;

const link = (text, onclick) => h("button.link.cite", { type: "button", onclick }, text);

/** The text, with a button for each point and document in it that the project has. */
export function cite(project, data, text) {
  const pieces = [];
  let done = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    const point = data.discussion.points.find((one) => one.id === opening);
    const after = index + opening.length;
    const file = /[:：]/.test(opening) && documentAt(data.discussion.documents, text.slice(after));
    if (index < done || !(point || file)) continue;
    const end = after + (point ? 0 : file.length);
    const open = () => (point ? showPoint(project, data, point) : showDocument(project, data, file.name));
    pieces.push(text.slice(done, index), link(text.slice(index, end), open));
    done = end;
  }
  return [...pieces, text.slice(done)].filter(Boolean);
}

export function cited(project, data, element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((one) => !one.parentElement.closest("a, pre, button, summary"))) {
    const pieces = cite(project, data, node.data);
    if (pieces.some((piece) => piece instanceof Element)) node.replaceWith(...pieces);
  }
  return element;
}

/** The document whose name opens the text, as the library finds it: by the longest spelling, then the exact id. */
function documentAt(documents, text) {
  const fits = ({ form }) => text.toLowerCase().startsWith(form) && !GOES_ON.test(text.slice(form.length));
  const spellings = documents.flatMap(({ id, name }) =>
    [id.slice("doc:".length), name].flatMap((written) => {
      const path = written.toLowerCase();
      const base = path.split("/").at(-1);
      const forms = [path, base, base.replace(/(?<=.)\.[^.]+$/, "")];
      return forms.map((form, rank) => ({ name, form, rank, length: form.length }));
    }),
  );
  return spellings.filter(fits).sort((a, b) => b.length - a.length || a.rank - b.rank)[0];
}

function showPoint(project, data, point) {
  const labels = claimLabels(data, point.id);
  display(
    point.id,
    labels && h(".row.tight", labels),
    cited(project, data, thread(point, data.overview, { open: true, project })),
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
