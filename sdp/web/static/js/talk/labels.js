// The labels of a discussion: hats, kinds of claim, and proof.

import { h } from "../dom.js";
import { chip, stateChip } from "../parts.js";
import { t, term } from "../words.js";

export const hatChip = (hat) =>
  h("span.chip.hat", { class: `hat-${hat}`, title: term("hat.hint", hat) }, term("hat", hat));

export const avatar = (name, hat) =>
  h("span.avatar", { class: hat && `hat-${hat}`, "aria-hidden": "true" }, [...name][0].toUpperCase());

export function claimLabels({ discussion }, id) {
  const claim = discussion.claims.find((one) => one.id === id);
  if (!claim) return null;
  const proof = claim.proven
    ? chip(t("talk.proven"), "good", t("result.proven.means"))
    : chip(term("level", claim.level));
  return [chip(term("type", claim.type), "accent"), proof, stateChip(claim.standing)];
}
