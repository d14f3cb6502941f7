// The frame of the page: the language, the theme, and which view the address means.

import { closeDialogs } from "./dialog.js";
import { fill, h } from "./dom.js";
import { loadDrafts } from "./drafts.js";
import { home } from "./home.js";
import { projectPage } from "./project.js";
import { lang, speak, t } from "./words.js";

const main = h("main");
let page;

function route() {
  closeDialogs();
  const [key = "", tab = ""] = location.hash.replace(/^#\/?/, "").split("/").map(decoded);
  if (page?.key !== key) {
    page?.stop();
    page = key ? projectPage(key) : home();
    fill(main, page.el);
    scrollTo(0, 0);
  }
  page.open?.(tab);
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

async function draw(language) {
  await speak(language);
  page?.stop();
  page = null;
  const other = lang === "en" ? "zh" : "en";
  const switchLanguage = async () => {
    localStorage.lang = other;
    await draw(other);
    document.querySelector(".top [lang]").focus();
  };
  const top = h(
    "header.top",
    h("a.brand", { href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "sdp"),
    h("a", { href: "#/" }, t("home.projects")),
    h("span.grow"),
    h("button.quiet", { lang: other, onclick: switchLanguage }, t("top.other_language")),
    h("button.quiet", { onclick: switchTheme }, h("span.moon"), t("top.theme")),
  );
  fill(document.body, top, main);
  route();
}

function switchTheme() {
  const now =
    document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark");
  document.documentElement.dataset.theme = localStorage.theme = now === "dark" ? "light" : "dark";
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
await loadDrafts();
await draw((localStorage.lang ?? navigator.language).startsWith("zh") ? "zh" : "en");
addEventListener("hashchange", route);
