// Calling the server. Addresses are relative, so each carries the token that is in the page's own.

import { t } from "./words.js";

export class Refusal extends Error {
  constructor({ cause, next_step = "", stale = false, gone = false }) {
    super(stale ? t("error.stale") : cause);
    this.next = stale ? t("error.stale.next") : next_step;
    this.stale = stale;
    this.gone = gone;
  }
}

export const address = (key, rest = "") =>
  `api/projects${key ? `/${encodeURIComponent(key)}` : ""}${rest && `/${rest}`}`;

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body = {}) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

async function call(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status === 403)
    throw new Refusal({ cause: t("error.gone"), next_step: t("error.gone.next"), gone: true });
  if (response.ok) return response.json();
  const isOurs = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(isOurs ? (await response.json()).error : { cause: await response.text() });
}
