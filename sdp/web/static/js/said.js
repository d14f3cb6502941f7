// The library's messages. With each answer the server sends the page's wording of those in it, and their actions.

import { h } from "./dom.js";

const known = new Map();
let button = null;

export const learn = (wordings) => Object.entries(wordings).forEach(([text, one]) => known.set(text, one));

/** A text that is no message stands for itself. */
export const said = (text) => known.get(text)?.text ?? text;

/** Sets what makes an action's button. Outside a project, nothing does. */
export const useButtons = (make) => (button = make);

/** A button for each action that a message opens. Those for the terminal have none: their words say so. */
export function buttons(text, except = []) {
  const open = (known.get(text)?.actions ?? []).filter(({ name }) => !except.includes(name));
  const made = open.map(({ name, facts }) => button?.(name, facts)).filter(Boolean);
  return made.length > 0 && h(".row.tight.ways", made);
}
