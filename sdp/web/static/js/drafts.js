// Typed text outlives a reload, a closed dialog and a restart of the server, until it is sent.

import { get, post } from "./api.js";

const ADDRESS = "api/drafts";
const boxes = new WeakMap();
const unsent = new Set();
let texts = {};
let sending = false;

export async function loadDrafts() {
  texts = await get(ADDRESS).catch(() => ({}));
  // This tab's own come first: a reload may have overtaken the request that keeps one.
  for (const [key, text] of Object.entries(sessionStorage)) if (texts[key] !== text) keep(key, text);
}

export const draftOf = (key) => texts[key] ?? "";

/** Gives the box the text that was last typed under this key, and keeps what is typed from now on. */
export function draft(key, box) {
  if (draftOf(key)) box.value = draftOf(key);
  box.addEventListener("input", () => keep(key, box.value));
  boxes.set(box, key);
  return box;
}

/** Brings boxes up to date that were out of sight while another with their key was typed in. */
export function restoreDrafts(element) {
  for (const box of boxesIn(element)) box.value = draftOf(boxes.get(box));
}

const boxesIn = (element) => [element, ...element.querySelectorAll("*")].filter((one) => boxes.has(one));

/** Empties a box, or each box in an element, once its text is sent. */
export function clearDrafts(element) {
  for (const box of boxesIn(element)) {
    box.value = "";
    if (draftOf(boxes.get(box))) keep(boxes.get(box), "");
  }
}

function keep(key, text) {
  texts[key] = text;
  try {
    sessionStorage.setItem(key, text);
  } catch {
    sessionStorage.removeItem(key); // too long for the browser
  }
  unsent.add(key);
  if (!sending) send();
}

/** One request at a time, so that an older text never lands after a newer one. */
async function send() {
  sending = true;
  try {
    for (const key of unsent) {
      const text = texts[key];
      await post(ADDRESS, { key, text });
      unsent.delete(key);
      if (texts[key] !== text) unsent.add(key);
      else sessionStorage.removeItem(key);
    }
  } catch {
    // The server is away. The text stays in its box, and the browser asks before this tab closes.
    addEventListener("beforeunload", warn);
  }
  sending = false;
}

const warn = (event) => [...unsent].some(draftOf) && event.preventDefault();
