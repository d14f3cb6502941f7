// What the person's tests and a finding's reproducers say. The page shows it, and runs nothing.

import { h } from "./dom.js";
import { chip, sentence } from "./parts.js";
import { t } from "./words.js";

const TONES = {
  passed: "good",
  gone: "good",
  broken: "bad",
  still_there: "bad",
  reproduced: "bad",
  failed: "warn",
};

const resultChip = (group, { result, version }) =>
  chip(t(`${group}.${result}`, { n: version }), TONES[result]);

export const proofChips = (point) => point.proofs.map((proof) => resultChip("proof", proof));

export const testsCard = (tests, project) =>
  tests.length > 0 &&
  h(
    "section.card.stack.tests",
    h("h2", t("tests.title")),
    tests.map(test),
    project && tests.some((one) => one.result === "due") && h(".row", project.button("skip_tests")),
  );

const test = (one) =>
  h(
    ".stack.tight",
    h(".row.tight", h("code", one.command), resultChip("tests", one)),
    one.result === "due" && h("p.muted", sentence(t("tests.where"))),
    one.summary && h("p.muted", sentence(one.summary)),
    one.output && one.result !== "passed" && h("pre.output", { tabindex: 0 }, one.output),
  );
