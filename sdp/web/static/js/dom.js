// Building elements. Every string becomes a text node; `prose` alone takes HTML, which the server rendered.

const SVG = "http://www.w3.org/2000/svg";
const markdown = window.trustedTypes?.createPolicy("markdown", { createHTML: (html) => html });

/** `h("p.note", {title: "…", onclick}, child, …)`. Children and attributes that are false or null are left out. */
export const h = (name, ...rest) => make((tag) => document.createElement(tag || "div"), name, rest);
export const svg = (name, ...rest) => make((tag) => document.createElementNS(SVG, tag), name, rest);

function make(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag);
  const { class: more, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  const all = [...classes, more].filter(Boolean).join(" ");
  if (all) element.setAttribute("class", all);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export function prose(html) {
  const element = h(".prose");
  element.innerHTML = markdown ? markdown.createHTML(html) : html;
  return element;
}

/** A part of the page that is built again only when its facts change, so that reading and typing go on. */
export function region(name = ".region") {
  const el = h(name);
  let last;
  function show(facts, build) {
    const now = JSON.stringify(facts);
    if (now === last) return;
    last = now;
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(el, build());
    if (focused) el.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
  return { el, show };
}

export function reveal(element, block = "nearest") {
  element.scrollIntoView({ block });
  element.focus({ preventScroll: true });
}
