// Having seats answered through an API: in this project for now, or in every project.

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { chip, field, form, select, sentence } from "../parts.js";
import { t, term } from "../words.js";
import { folded, textsOf } from "./fields.js";

const SEATS = "api/seats";
const PASTE = "file";

/** Every seat that may be asked, now or later in the project. */
function seatsOf({ status, settings, discussion }) {
  const known = [status.estimate?.seats, status.handoffs, status.reviewers, discussion?.team];
  const labelled = Object.keys(settings).flatMap((name) => /^(.+)_model$/.exec(name)?.[1] ?? []);
  const unused = [settings.author === "me" && "author", status.reviewers.length > 0 && "reviewer"];
  const seats = known.flatMap((all) => all ?? []).map((one) => one.seat);
  return [...new Set([...labelled.filter((name) => !unused.includes(name)), ...seats])];
}

const routeInput = (attributes) =>
  h("input", { placeholder: "api:openai/MODEL", spellcheck: "false", ...attributes });

/** It holds for as long as this server runs. Sending it also tries a failed route again. */
export function run(project) {
  const { routes } = project.data;
  const seat = (name) => field(term("seat", name), routeInput({ name, value: routes[name] }));
  const requests = h("input", { type: "number", min: 1, max: 1000, value: 10, required: true });
  const tokens = h("input", { type: "number", min: 1, max: 1e9, placeholder: t("optional") });
  const send = (values) =>
    project.act("run", {
      seats: textsOf(values),
      max_requests: Number(requests.value),
      max_tokens: Number(tokens.value),
    });
  ask(
    { title: t("run.title"), yes: t("run.yes"), send },
    h("p.muted", t("run.means")),
    h(".pair", seatsOf(project.data).map(seat)),
    h("small", t("run.hint")),
    h(".pair", field(t("run.most"), requests), field(t("run.tokens"), tokens)),
  );
}

export async function seat(project) {
  const { kept, apis } = await get(SEATS);
  const keep = (seat, route) => post(SEATS, { seat, route }).finally(project.refresh);
  const label = (name) => (name === "all" ? t("seat.all") : term("seat", name));
  const standing = (one) => (one.ready ? chip(t("seat.ready"), "good") : h("small", sentence(one.problem)));
  const byPaste = (one) => one.route === PASTE;
  const keptRow = (one) =>
    h(
      "li",
      form(
        ".row.tight",
        () => keep(one.seat, PASTE).then(() => project.open("seat")),
        h(
          "span.grow.named",
          h("strong", label(one.seat)),
          " ",
          h("span.path", byPaste(one) ? t("seat.by_paste") : one.route),
          !one.ready && standing(one),
        ),
        h("span", !byPaste(one) && h("button.slim", t("seat.forget"))),
      ),
    );
  const options = [...seatsOf(project.data), "all"].map((name) => [name, label(name)]);
  const apiRow = (one) => h("li.row.tight", h("span.grow.path", one.route), standing(one));
  const send = (values) => keep(values.get("seat"), values.get("route"));
  const dialog = ask(
    { title: t("seat.title"), yes: t("seat.yes"), send },
    h("p.muted", t("seat.means")),
    h(
      ".pair",
      field(t("team.seat"), select({ name: "seat" }, options, "reviewer")),
      field(t("seat.route"), routeInput({ name: "route", required: true })),
    ),
    folded(t("seat.apis"), h("ul.entries", apis.map(apiRow))),
  );
  // Beside the dialog's own form, as each row is one too.
  if (kept.length) dialog.firstChild.after(h("ul.entries.kept", kept.map(keptRow)));
}
