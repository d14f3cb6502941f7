// The list of projects, beside the form that starts one.

import { address, get } from "./api.js";
import { later } from "./dialog.js";
import { h, region } from "./dom.js";
import { follow } from "./follow.js";
import { chip, failure, stateChip } from "./parts.js";
import { useButtons } from "./said.js";
import { startForm } from "./start/start.js";
import { t, term } from "./words.js";

export function home() {
  const [trouble, projects] = [region(), region("section.stack")];
  document.title = "sdp";
  useButtons(null);
  const { stop } = follow(
    address(),
    (data) => projects.show(data.projects, () => listing(data)),
    (error) => trouble.show(error?.message ?? null, () => error && failure(error)),
  );
  const el = h(
    ".stack.loose",
    trouble.el,
    h("header", h("h1", t("home.title")), h("p.muted", t("home.lead"))),
    h(".columns.home", later(get("api/choices"), startForm), projects.el),
  );
  return { key: "", el, stop };
}

const listing = ({ projects, folder }) => [
  h("header", h("h2", t("home.projects")), h("small.path", folder)),
  projects.length ? h("ul.projects.card", projects.map(row)) : h("p.empty", t("home.none")),
];

const row = (project) =>
  h(
    "li",
    h(
      "a",
      { href: `#/${encodeURIComponent(project.key)}`, "data-key": project.key },
      h("span.grow", h("strong", project.name), h("small", project.trouble ?? term("flow", project.flow))),
      project.blocking > 0 && chip(t("gate.blocking", { n: project.blocking }), "bad"),
      stateChip(project.state),
    ),
  );
