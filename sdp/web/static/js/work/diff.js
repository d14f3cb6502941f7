// A unified diff, with line numbers, and the words that differ marked where one line replaces another.

import { h } from "../dom.js";
import { inBlocks } from "./quotes.js";
import { t } from "../words.js";

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const KINDS = { "+": "added", "-": "removed", " ": "kept" };

export function diffView({ diff, files }) {
  if (!diff) return h("p.empty", t("work.same"));
  const totals = (name) => files.find((file) => file.name === name);
  return parse(diff).map(({ name, rows }) =>
    h(
      "section.text",
      h(
        "h4.file",
        h("span.grow", name),
        totals(name) && [h("ins", `+${totals(name).added}`), h("del", `−${totals(name).removed}`)],
      ),
      inBlocks(rows.map((row, at) => (row ? line(row, partner(rows, at)) : at > 0 && h(".gap", "⋯")))),
    ),
  );
}

/** A hunk's counts say where it ends, so that a removed line `-- a/x` is never taken for a heading. */
function parse(diff) {
  const files = [];
  let [old, now, oldLeft, newLeft] = [0, 0, 0, 0];
  let name = "";
  for (const text of diff.split("\n")) {
    const kind = KINDS[text[0]];
    const hunk = HUNK.exec(text);
    if (kind && oldLeft + newLeft > 0) {
      files.at(-1).rows.push({ kind, number: kind === "removed" ? old : now, text: text.slice(1) });
      if (kind !== "added") [old, oldLeft] = [old + 1, oldLeft - 1];
      if (kind !== "removed") [now, newLeft] = [now + 1, newLeft - 1];
    } else if (hunk) {
      [old, oldLeft, now, newLeft] = hunk.slice(1).map((count) => Number(count ?? 1));
      files.at(-1).rows.push(null);
    } else if (/^(---|\+\+\+) /.test(text)) {
      if (!text.endsWith(" /dev/null"))
        name = text
          .slice(4)
          .trimEnd()
          .replace(/^[ab]\//, "");
      if (text[0] === "+") files.push({ name, rows: [] });
    }
  }
  return files;
}

/** The line in the same place of the run that replaces this one's, or that it replaces. */
function partner(rows, at) {
  const { kind } = rows[at];
  if (kind === "kept") return null;
  const way = kind === "removed" ? 1 : -1;
  const other = kind === "removed" ? "added" : "removed";
  const length = (from, step, wanted) => {
    let count = 0;
    while (count < 50 && rows[from + count * step]?.kind === wanted) count++;
    return count;
  };
  const ahead = length(at, way, kind);
  const size = ahead + length(at, -way, kind) - 1;
  return length(at + ahead * way, way, other) === size && size < 50 ? rows[at + size * way] : null;
}

function line({ kind, number, text }, other) {
  const [mine, theirs] = other ? [text, other.text].map((one) => one.match(/[A-Za-z0-9_]+|[^]/gu) ?? []) : [];
  let content = text;
  if (other) {
    const most = Math.min(mine.length, theirs.length);
    let [head, tail] = [0, 0];
    while (head < most && mine[head] === theirs[head]) head++;
    while (head + tail < most && mine.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
    const part = (from, to) => mine.slice(from, to).join("");
    const end = mine.length - tail;
    content = [part(0, head), head < end && h(kind === "added" ? "ins" : "del", part(head, end)), part(end)];
  }
  return h(
    ".numbered",
    { class: kind, "data-n": `${number} ${{ added: "+", removed: "−", kept: " " }[kind]}` },
    h("span", content),
  );
}
