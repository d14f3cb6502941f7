// The report so far, and what is left to do once the project is over.

import { address } from "./api.js";
import { fill, h, prose, region } from "./dom.js";
import { otherFormats, takeAway } from "./files.js";
import { failure } from "./parts.js";
import { t } from "./words.js";

export function reportView(project) {
  const [top, sheet] = [region(".stack"), h("article.card.report")];
  let revision;

  // The address's fragment names the view, so a link to a point must not change it.
  sheet.addEventListener("click", (event) => {
    const target = event.target.closest("a")?.getAttribute("href");
    if (!target?.startsWith("#")) return;
    event.preventDefault();
    const place = sheet.querySelector(`#${CSS.escape(target.slice(1))}`);
    const fold = place?.closest("details");
    if (fold) fold.open = true;
    (fold?.matches(".point") ? fold : place)?.scrollIntoView();
  });

  async function update(data) {
    const { status, overview } = data;
    top.show([status.state, status.version, overview.can_apply, data.offers.files], () => [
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
      ),
      otherFormats(project, data),
      status.state === "done" && !data.discussion && takeAway(project, data),
    ]);
    if (revision === status.revision) return;
    revision = status.revision;
    const content = await project.get("report").then((report) => prose(report.html), failure);
    if (revision === status.revision) fill(sheet, content);
  }

  return { el: h(".stack.narrow", top.el, sheet), update };
}
