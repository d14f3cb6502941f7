// What a new project has read, and what it has not. It shows before the first paste is spent.

import { later } from "../dialog.js";
import { h } from "../dom.js";
import { list, number, t } from "../words.js";

export const begun = (project) =>
  later(project.get("start"), ({ commits, left_out, largest, encodings }) => {
    const sizes = largest.map(([name, chars]) => `${name} ${number(chars)}`);
    const lines = [
      commits && t("begun.commits", { commits }),
      sizes.length > 0 && t("begun.largest", { sizes: list(sizes) }),
      left_out.map(({ name, reason }) => `${t("work.left_out")}: ${name} (${reason})`),
      Object.entries(encodings).map(([name, encoding]) => t("files.read_as", { name, encoding })),
    ];
    const items = lines.flat().filter(Boolean);
    return (
      items.length > 0 &&
      h(
        "ul.plain.muted.begun",
        items.map((text) => h("li", text)),
      )
    );
  });
