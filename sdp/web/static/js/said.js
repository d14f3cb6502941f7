// The library's messages come in the page's wording. With each answer, the server sends the actions that they open.

import { h } from "./dom.js";

const opened = new Map();
let button = null;

export const learn = (actions) => Object.entries(actions).forEach(([text, open]) => opened.set(text, open));

/** Sets what makes an action's button. Outside a project, nothing does. */
export const useButtons = (make) => (button = make);

/** A button for each action that a message opens. Those for the terminal have none: their words say so. */
export function buttons(text, except = []) {
  const open = (opened.get(text) ?? []).filter(({ name }) => !except.includes(name));
  const made = open.map(({ name, facts }) => button?.(name, facts)).filter(Boolean);
  return made.length > 0 && h(".row.tight.ways", made);
}
