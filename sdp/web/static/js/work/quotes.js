// A file's text with line numbers, and the quoted passages marked.

import { h } from "../dom.js";

const LETTER = /[\p{L}\p{N}]/gu;
const BLOCK = 300;
const GAP = /\.{3,}|…/;

/** `raisedHere(point)`: the library found the quote in this very version, at `point.line`. */
export function markedText(text, points, raisedHere, goToPoint) {
  const lines = text.replace(/\n$/, "").split("\n");
  let offset = 0;
  const starts = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  const index = points.length ? letters(text) : null;
  const spans = points.flatMap((point) => {
    const [from, line] =
      raisedHere(point) && !point.flags.includes("quote_removed")
        ? [starts[point.line - 1], lines[point.line - 1]]
        : [];
    const found = find(index, point.quote, from ?? 0) ?? (line && [from, from + line.length]);
    return found ? [{ point, start: found[0], end: found[1] }] : [];
  });
  const row = (line, at) =>
    h(".numbered", { "data-n": at + 1 }, h("span", pieces(line, starts[at], spans, goToPoint)));
  return h(".text", inBlocks(lines.map(row)));
}

/** The browser lays out only the blocks that are in sight, which keeps a long file quick. */
export const inBlocks = (rows) =>
  rows.length <= BLOCK
    ? rows
    : Array.from({ length: Math.ceil(rows.length / BLOCK) }, (_, n) =>
        h(".block", rows.slice(n * BLOCK, (n + 1) * BLOCK)),
      );

/** Only letters and digits, as a model's quote differs from the work in spaces, emphasis and quotation marks. */
function letters(text) {
  let plain = "";
  const places = [];
  for (const found of text.matchAll(LETTER)) {
    const letter = found[0].normalize("NFKC").toLowerCase();
    plain += letter;
    for (let n = 0; n < letter.length; n++) places.push(found.index);
  }
  return { plain, places, text };
}

function find({ plain, places, text }, quote, from) {
  const exact = text.indexOf(quote, from);
  let at = places.findIndex((place) => place >= from);
  let start;
  for (const piece of quote
    .split(GAP)
    .map((part) => letters(part).plain)
    .filter(Boolean)) {
    if (at < 0 || (at = plain.indexOf(piece, at)) < 0) return null;
    start ??= places[at];
    at += piece.length;
  }
  if (start === undefined) return null;
  if (exact >= 0 && exact <= start) return [exact, exact + quote.length];
  const last = places[at - 1];
  return [start, last + String.fromCodePoint(text.codePointAt(last)).length];
}

function pieces(line, offset, spans, goToPoint) {
  const inside = spans.filter((span) => span.start < offset + line.length && span.end > offset);
  const edges = inside
    .flatMap((span) => [span.start - offset, span.end - offset])
    .filter((at) => at > 0 && at < line.length);
  const cuts = [...new Set([0, ...edges, line.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, n) => {
    const over = inside.filter((span) => span.start <= offset + cuts[n] && span.end >= offset + end);
    return over.length
      ? mark(
          line.slice(cuts[n], end),
          over.map((span) => span.point),
          goToPoint,
        )
      : line.slice(cuts[n], end);
  });
}

function mark(text, points, goToPoint) {
  const ids = points.map((point) => point.id).join(" ");
  const onclick = () => goToPoint(points[0].id);
  const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), onclick());
  const tone = points.some((point) => point.blocks) && "blocks";
  return h(
    "mark",
    { class: tone, "data-points": ids, title: ids, tabindex: 0, role: "link", onclick, onkeydown },
    text,
  );
}
