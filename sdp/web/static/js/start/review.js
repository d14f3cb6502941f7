// What a review starts from: files, pasted text, a git diff or a brief.

import { box, filePicker, line, rubricFields, tick } from "../controls/fields.js";
import { EXPOSED, reviewersField, spotsFields } from "../controls/steering.js";
import { fill, h } from "../dom.js";
import { draftOf } from "../drafts.js";
import { field, segments, select } from "../parts.js";
import { t } from "../words.js";

const SOURCES = ["files", "diff", "brief"];
const WAYS = ["answered", "once", "panel", "imported"];

export function reviewFields(scope, choices) {
  let source = "files";
  const work = filePicker(scope, t("start.path"), { example: "docs/design.md", hint: t("start.path.hint") });
  const context = filePicker(`${scope}.context`, t("start.context"), { example: "CONTRIBUTING.md" });
  const reviews = filePicker(`${scope}.reviews`, t("start.reviews"), { example: "review.md" });
  const reviewText = box(scope, "review_text", t("start.review_text"), { rows: 4 });
  const rubric = rubricFields(scope, choices.rubrics);
  const purpose = box(scope, "purpose", t("start.purpose"), { placeholder: t("start.purpose.hint") });
  const parts = {
    files: [work.el, box(scope, "text", t("start.text"), { rows: 4 }), purpose],
    diff: [
      line(scope, "diff", t("start.diff"), {
        required: true,
        placeholder: "main",
        hint: t("start.diff.hint"),
      }),
      h("small", t("start.diff.requests")),
      box(scope, "within", t("start.within"), { rows: 1, placeholder: t("optional") }),
      purpose,
    ],
    brief: [box(scope, "brief", t("start.brief"), { rows: 3, required: true, hint: t("start.brief.draft") })],
  };
  const spots = spotsFields(scope);
  spots.open = EXPOSED.some((kind) => draftOf(`${scope}.${kind}`));
  const ways = WAYS.map((one) => [one, t(`way.${one}`)]);
  const way = select({ onchange: draw }, ways, draftOf(`${scope}.review_text`) && "imported");
  const [subject, how, more] = [h(".stack"), h(".region.stack"), h(".stack")];
  const [wayField, reviewers] = [field(t("start.way"), way), reviewersField(scope)];
  const exclude = box(scope, "exclude", t("start.exclude"), { placeholder: "*.lock", hint: t("one_a_line") });
  const comments = tick("tex_comments", t("files.tex_comments"));

  function draw() {
    const exists = source !== "brief";
    wayField.hidden = spots.hidden = !exists;
    fill(subject, parts[source]);
    fill(
      how,
      exists && way.value === "imported" && [reviews.el, reviewText],
      exists && way.value === "panel" && rubric.el,
    );
    fill(
      more,
      !(exists && way.value === "panel") && reviewers,
      exists && [context.el, exclude, comments],
      !how.contains(rubric.el[0]) && rubric.el,
    );
  }

  async function value(values) {
    if (source === "brief") return rubric.value();
    const text = values.get("text")?.trim() ?? "";
    if (source === "files" && work.isEmpty() && !text) throw new Error(t("start.nothing"));
    const imports = way.value === "imported";
    if (imports && reviews.isEmpty() && !values.get("review_text").trim())
      throw new Error(t("start.no_review"));
    return {
      ...(source === "files" ? await work.value() : { paths: values.get("within").split("\n") }),
      ...(await rubric.value()),
      title: text.split("\n")[0],
      context: await context.value(),
      reviews: imports ? await reviews.value() : {},
      once: way.value === "once",
      panel: way.value === "panel",
      tex_comments: values.has("tex_comments"),
    };
  }

  const sources = SOURCES.map((one) => [one, t(`source.${one}`)]);
  draw();
  return {
    main: [
      h(
        ".field",
        h("span", t("start.source")),
        segments("source", t("start.source"), sources, source, (one) => ((source = one), draw())),
      ),
      subject,
      wayField,
      how,
    ],
    spots,
    more,
    value,
    setAuthor: (isMe) => (spots.open ||= isMe),
  };
}
