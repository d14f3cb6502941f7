// The report so far, and what is left to do once the project is over.

import { address } from "./api.js";
import { ask } from "./dialog.js";
import { fill, h, prose, region } from "./dom.js";
import { failure, notice } from "./parts.js";
import { t } from "./words.js";

export function reportView(project) {
  const [top, applied, sheet] = [region(), h(".region", { role: "status" }), h("article.card.report")];
  let revision;

  // The address's fragment names the view, so a link to a point must not change it.
  sheet.addEventListener("click", (event) => {
    const target = event.target.closest("a")?.getAttribute("href");
    if (!target?.startsWith("#")) return;
    event.preventDefault();
    document.getElementById(target.slice(1))?.scrollIntoView();
  });

  async function apply() {
    const { written, deleted, backup, tracked, as_comments } = await project.act("apply");
    const files = h(
      "ul.plain",
      written.map((path) => h("li.path", path)),
      deleted.map((path) => h("li.path", h("del", path))),
    );
    fill(
      applied,
      notice(
        "good",
        h("strong", t("report.applied")),
        files,
        tracked.length > 0 && h("p", t("report.tracked")),
        as_comments.map((edit) => h("p", t("report.by_hand"), " ", edit)),
        backup && h("p", t("report.backup"), " ", h("span.path", backup)),
      ),
    );
  }

  const confirm = () =>
    ask(
      { title: t("report.apply.ask"), yes: t("report.apply.yes"), send: apply },
      h("p", t("report.apply.means")),
    );

  async function update({ status, overview }) {
    top.show([status.state, overview.can_apply], () =>
      h(
        ".row",
        h(
          "h2.grow",
          t({ done: "report.done", abandoned: "report.abandoned" }[status.state] ?? "report.so_far"),
        ),
        h(
          "a.button",
          { href: address(project.key, "report.html"), download: `${status.project}-report.html` },
          t("report.save"),
        ),
        overview.can_apply && h("button.primary", { onclick: confirm }, t("report.apply")),
      ),
    );
    if (revision === status.revision) return;
    revision = status.revision;
    const content = await project.get("report").then((report) => prose(report.html), failure);
    if (revision === status.revision) fill(sheet, content);
  }

  return { el: h(".stack.narrow", top.el, applied, sheet), update };
}
