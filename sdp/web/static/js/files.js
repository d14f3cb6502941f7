// The project's files: where each lies, and how to get it out or bring a new version in.

import { deliverable } from "./controls/delivery.js";
import { baseName, downloadLink, isCopy, workLink } from "./controls/files.js";
import { isOver } from "./controls/menu.js";
import { later } from "./dialog.js";
import { h, region } from "./dom.js";
import { notice } from "./parts.js";
import { list, t, term } from "./words.js";

const MOST_ROWS = 200;
const FORMATS = {
  md: "md",
  json: "json",
  comment: "md",
  github: "json",
  sarif: "sarif",
  "github-sarif": "sarif",
};

const isDocx = (file) => file.name.toLowerCase().endsWith(".docx");

export function fileRow(project, file) {
  const { data } = project;
  const { name, path } = file;
  const [live, copy] = [!isOver(data.status), isCopy(data, file)];
  const slim = { look: ".slim" };
  const commented = name.replace(/\.docx$/i, "-comments.docx");
  return h(
    "li.row.tight",
    { "data-file": name },
    h(
      "span.grow.named",
      h("strong.path", name),
      h("small", copy ? t("files.is_copy") : path ? h("span.path", path) : t("files.is_made")),
      isDocx(file) && file.kind !== "read_only" && h("small", t("files.tracked")),
      !copy && file.unwritten && h("small", t("files.unwritten")),
    ),
    live && file.kind === "text" && (copy || !path) && project.button("edit", { name }, slim),
    live && project.button("add", { name }, { ...slim, label: t("files.replace") }),
    isDocx(file) && downloadLink(project, "docx", name, t("files.commented"), baseName(commented)),
    workLink(project, file),
  );
}

const card = (title, hint, ...content) =>
  h("section.card.stack", h("header", h("h2", title), hint && h("small", hint)), content);

const rows = (project, files) => [
  h(
    "ul.entries",
    files.slice(0, MOST_ROWS).map((file) => fileRow(project, file)),
  ),
  files.length > MOST_ROWS && h("p.muted", t("files.more", { n: files.length - MOST_ROWS })),
];

const writtenRows = (project, names) =>
  h(
    "ul.entries",
    names.map((name) =>
      h(
        "li.row",
        h("strong.grow.path", name.replace(/^snapshot\//, "")),
        downloadLink(project, "written", name),
      ),
    ),
  );

export function filesView(project) {
  const { el, show } = region(".stack.narrow");

  function build({ status, offers }) {
    const live = !isOver(status);
    const leftOut = later(project.get("work"), ({ left_out, encodings }) => [
      Object.entries(left_out).map(([name, why]) =>
        h("small", `${t("work.left_out")}: ${name} (${why})`),
      ),
      Object.entries(encodings).map(([name, encoding]) => h("small", t("files.read_as", { name, encoding }))),
    ]);
    return [
      offers.has_deliverable && status.state === "done" && takeAway(project, project.data),
      offers.has_deliverable &&
        live &&
        card(
          t("files.deliverable"),
          t("files.deliverable.means"),
          deliverable(project, { zip: true }),
          h(".row", project.button("scan"), project.button("forbid")),
        ),
      card(
        t("files.work"),
        status.version > 0 &&
          t(offers.has_deliverable ? "files.work.internal" : "files.work.means", { n: status.version }),
        offers.files.length ? rows(project, offers.files) : h("p.muted", t("files.none")),
        leftOut,
        live &&
          h(
            ".row",
            project.button("add"),
            offers.files.some((file) => file.path) && project.button("take_changes"),
          ),
      ),
      offers.takes_context &&
        (live || offers.context.length > 0) &&
        card(
          t("context.title"),
          t("context.means"),
          offers.context.length > 0 && h("p.path", list(offers.context)),
          live && h(".row", project.button("add_context")),
        ),
    ];
  }

  const update = (data) =>
    show([data.status.version, isOver(data.status), data.offers.files, data.offers.context], () =>
      build(data),
    );
  return { el, update };
}

/** What the person takes away from a finished project. */
export function takeAway(project, { status, offers, overview, discussion }) {
  if (offers.has_deliverable) return later(project.get("written"), (found) => snapshot(project, found));
  if (discussion)
    return later(project.get("written"), ({ documents }) =>
      card(
        t("result.files"),
        null,
        writtenRows(project, documents),
        rows(
          project,
          offers.files.filter((file) => !file.path),
        ),
      ),
    );
  return later(project.get("diff"), (diff) => {
    const changed = offers.files.filter(
      (file) => !file.path || diff.files.some((one) => one.name === file.name),
    );
    const shown = changed.length ? changed : offers.files.filter(isDocx);
    const copies = changed.filter((file) => isCopy(project.data, file));
    const canApply =
      (overview.can_apply || changed.some((file) => file.unwritten)) &&
      !(copies.length && copies.length === changed.length);
    return card(
      t("result.work"),
      t(changed.length ? "result.work.means" : "result.unchanged", { n: status.version }),
      shown.length > 0 && rows(project, shown),
      copies.length > 0 && notice("warn", t("result.copies")),
      h(
        ".row",
        canApply && project.button("apply", {}, { look: ".primary" }),
        offers.can_review_again && project.button("again"),
      ),
    );
  });
}

function snapshot(project, { snapshot: names, verified, documents }) {
  const faults = verified ? [...verified.changed, ...verified.missing, ...verified.extra] : [];
  return [
    names.length > 0 &&
      card(
        t("result.snapshot"),
        t("result.snapshot.means"),
        verified.ok
          ? notice("good", t("result.verified"))
          : notice("bad", t("result.altered", { names: list(faults) })),
        writtenRows(project, names),
        h(
          ".row",
          downloadLink(project, "snapshot", "", t("result.zip"), `${project.data.status.project}.zip`),
        ),
      ),
    h("details.card", h("summary", h("h3", t("result.internal"))), writtenRows(project, documents)),
  ];
}

/** The report in the forms that programs and pull requests take. */
export const otherFormats = (project, { status, discussion }) =>
  h(
    "details.folded",
    h("summary", t("report.formats")),
    h(
      ".row.tight",
      Object.entries(FORMATS)
        .slice(0, discussion ? 2 : undefined)
        .map(([kind, end]) =>
          downloadLink(project, kind, "", term("format", kind), `${status.project}-${kind}.${end}`),
        ),
    ),
  );
