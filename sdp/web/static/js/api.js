// Calling the server. Addresses are relative, so each carries the token that is in the page's own.

import { learn } from "./said.js";
import { lang, t } from "./words.js";

class Refusal extends Error {
  constructor({ cause, next_step = "", stale = false, gone = false }) {
    super(cause);
    this.next = next_step;
    this.stale = stale;
    this.gone = gone;
  }
}

export const address = (key, rest = "") =>
  `api/projects${key ? `/${encodeURIComponent(key)}` : ""}${rest && `/${rest}`}`;

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams({ lang, ...query })}`);

export const post = (path, body = {}) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

async function call(path, options = {}) {
  const headers = { ...options.headers, "Sdp-Language": lang };
  const response = await fetch(path, { ...options, headers }).catch(() => null);
  if (!response || response.status === 403)
    throw new Refusal({ cause: t("error.gone"), next_step: t("error.gone.next"), gone: true });
  if (response.headers.get("Content-Type") !== "application/json")
    throw new Refusal({ cause: await response.text() });
  const { result, actions } = await response.json();
  learn(actions);
  if (!response.ok) throw new Refusal(result.error);
  return result;
}
