// The pane with the work: any version's files with the quotes marked, or the changes between two versions.

import { diffView } from "./diff.js";
import { fill, h, region, reveal } from "../dom.js";
import { failure, notice, segments, select } from "../parts.js";
import { markedText } from "./quotes.js";
import { t } from "../words.js";

const WRITING = /\.(md|txt|rst|tex|docx|pptx|pdf)$/i;

export function workPane(project, goToPoint) {
  const [controls, caution, body] = [
    region(".row.controls"),
    region(),
    h(".sheet", { tabindex: 0, role: "region", "aria-label": t("work.text") }),
  ];
  const fetched = new Map();
  let view = { tab: "text" };
  let facts, last;
  let latest = 0;

  async function load(what, query) {
    const key = JSON.stringify([what, query]);
    if (!fetched.has(key)) fetched.set(key, await project.get(what, query));
    return fetched.get(key);
  }

  async function draw(changes = {}) {
    view = { ...view, ...changes };
    const mine = ++latest;
    const { tab, version, old } = view;
    try {
      const data = await (tab === "text" ? load("work", { version }) : load("diff", { old, new: version }));
      if (mine === latest) fill(body, tab === "text" ? text(data) : differences(data));
    } catch (error) {
      fill(body, failure(error));
    }
  }

  function text({ files, left_out }) {
    const names = Object.keys(files);
    const quoted = facts.points.filter((point) => point.file in files);
    const likely = [view.file, ...quoted.map((point) => point.file), ...facts.named];
    view.file = likely.find((name) => names.includes(name)) ?? names[0];
    showControls(names);
    body.classList.toggle("writing", WRITING.test(view.file));
    const here = quoted.filter((point) => point.file === view.file);
    const missing = Object.entries(left_out).map(([name, why]) => h("li", `${name}: ${why}`));
    return [
      markedText(
        files[view.file] ?? "",
        here,
        (point) => facts.raisedIn[point.id] === view.version,
        goToPoint,
      ),
      missing.length > 0 && h(".left-out", h("strong", t("work.left_out")), h("ul", missing)),
    ];
  }

  function differences(diff) {
    showControls([]);
    body.classList.toggle(
      "writing",
      diff.files.every((file) => WRITING.test(file.name)),
    );
    return diffView(diff);
  }

  function showControls(names) {
    const { versions, present } = facts;
    const choice = (name, label, options, parse) =>
      select(
        {
          "aria-label": label,
          "data-key": name,
          onchange: (event) => draw({ [name]: parse(event.target.value) }),
        },
        options,
        view[name],
      );
    const numbered = (name, label, all) =>
      choice(
        name,
        label,
        all.map((n) => [n, `v${n}`]),
        Number,
      );
    controls.show([view, names, versions], () => [
      segments(
        "pane",
        t("work.show"),
        [
          ["text", t("work.text")],
          ["diff", t("work.changes")],
        ],
        view.tab,
        (tab) => draw({ tab, version: present }),
      ),
      h(
        ".grow",
        names.length > 1
          ? choice(
              "file",
              t("work.file"),
              names.map((name) => [name, name]),
              String,
            )
          : h(".clip.id", names[0]),
      ),
      view.tab === "diff" && [numbered("old", t("work.from"), versions), "→"],
      numbered("version", t("work.version"), versions),
    ]);
    const back = h(
      "button.link",
      { onclick: () => draw({ version: present }) },
      t("work.to_present", { n: present }),
    );
    caution.show(
      [view.version, present],
      () => view.version !== present && notice("warn", t("work.earlier", { n: view.version }), " ", back),
    );
  }

  function update({ status, overview }, points, { changes, tables = [] }) {
    const named = [
      ...(changes?.files.map((file) => file.name) ?? []),
      ...tables.flatMap((table) => table.rows.flat()),
    ];
    const now = JSON.stringify([status.version, points]);
    if (now === last) return;
    last = now;
    facts = {
      points,
      named,
      versions: overview.versions,
      present: status.version,
      raisedIn: overview.raised_in,
    };
    draw({ tab: "text", file: null, version: status.version, old: changes?.old || overview.versions[0] });
  }

  async function locate(point) {
    await draw({ tab: "text", file: point.file, version: facts.raisedIn[point.id] ?? facts.present });
    const marks = [...body.querySelectorAll(`mark[data-points~="${CSS.escape(point.id)}"]`)];
    marks.forEach((mark) => mark.classList.add("current"));
    if (!marks.length) return;
    body.scrollTop +=
      marks[0].getBoundingClientRect().top - body.getBoundingClientRect().top - body.clientHeight / 3;
    reveal(marks[0]);
  }

  return { el: h("section.card.pane", controls.el, caution.el, body), update, locate };
}
