// The page's own words, in the reader's language.

let words = {};
export let lang = "en";

export async function speak(language) {
  words = await (await fetch(`words/${language}.json`)).json();
  lang = language;
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

export const t = (key, facts = {}) =>
  (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => facts[name] ?? "");

/** One of the protocol's names, such as a state or a seat. A name that has no entry stands for itself. */
export const term = (group, name) => words[`${group}:${name}`] ?? name;

export const number = (value) => value.toLocaleString(lang);

export const list = (items) => items.join(t("comma"));
