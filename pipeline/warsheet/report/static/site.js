// Search, filters, the theme and printing. Data is only ever put on the page as text nodes.
"use strict";

const html = document.documentElement;
const root = html.dataset.root;
const MOST_RESULTS = 40;

html.classList.add("js");

// A browser may deny storage to a page that was opened from disk.
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

const theme = stored((storage) => storage.getItem("warsheet-theme"));
if (theme) html.dataset.theme = theme;

function switchTheme() {
  const now = html.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  html.dataset.theme = now === "dark" ? "light" : "dark";
  stored((storage) => storage.setItem("warsheet-theme", html.dataset.theme));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Case, accents and apostrophes never decide a match: "tau" finds T’au.
function fold(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

let loading;

// The index is loaded on first use, so that no page waits for it.
function records() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(element("script", { src: `${root}static/index.js`, onload, onerror }));
  }).then(() => {
    const pages = window.warsheetIndex.pages.map(([page, faction, game]) => ({ page, faction, game }));
    return window.warsheetIndex.records.map(([name, kind, number, anchor, owner, keywords]) => {
      const { page, faction, game } = pages[number];
      const key = fold(name);
      const words = ` ${key} ${fold(`${keywords} ${owner} ${faction} ${kind}`)}`;
      return { name, kind, owner, keywords, faction, game, key, words, href: `${root}${page}#${anchor}` };
    });
  });
  return loading;
}

function rank(record, query, words) {
  if (record.key === query) return 0;
  if (record.key.startsWith(query)) return 1;
  if (record.key.includes(query)) return 2;
  if (!words.every((word) => record.words.includes(word))) return null;
  return words.every((word) => ` ${record.key}`.includes(word)) ? 3 : record.keywords ? 4 : 5;
}

function matches(all, query) {
  const words = query.split(" ").map((word) => ` ${word}`);
  const ranks = [[], [], [], [], [], []];
  for (const record of all) ranks[rank(record, query, words)]?.push(record);
  return ranks.flat();
}

function resultLink(record, number) {
  const where = [record.kind, record.owner, record.faction, record.game].filter(Boolean).join(" · ");
  const lines = [where, record.keywords].filter(Boolean).map((line) => element("small", {}, line));
  const properties = { href: record.href, id: `result-${number}`, role: "option", tabIndex: -1 };
  return element("a", properties, element("b", {}, record.name), ...lines);
}

function setUpSearch() {
  const [input, found, results, tally] = ["search", "found", "results", "tally"].map((id) => document.getElementById(id));
  let chosen = 0;
  let updated = Promise.resolve();

  function show(open) {
    found.hidden = !open;
    input.ariaExpanded = open;
  }

  function choose(number) {
    const options = [...results.children];
    input.removeAttribute("aria-activedescendant");
    if (!options.length) return;
    chosen = (number + options.length) % options.length;
    options.forEach((option, place) => (option.ariaSelected = place === chosen));
    input.setAttribute("aria-activedescendant", options[chosen].id);
    options[chosen].scrollIntoView({ block: "nearest" });
  }

  async function update() {
    const all = await records();
    const query = fold(input.value);
    const hits = query ? matches(all, query) : [];
    results.replaceChildren(...hits.slice(0, MOST_RESULTS).map(resultLink));
    const count = hits.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${hits.length}` : hits.length;
    tally.textContent = hits.length ? `${count} found` : "Nothing has that name or keyword";
    show(Boolean(query));
    choose(0);
  }

  for (const type of ["focus", "input"]) input.addEventListener(type, () => (updated = update()));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
    } else if (event.key === "Enter") {
      updated.then(() => found.hidden || results.children[chosen]?.click());
    } else if (event.key === "Escape" || event.key === "Tab") {
      show(false);
    }
  });
  document.addEventListener("click", (event) => event.target === input || show(false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}

async function listRecords(details) {
  const all = await records();
  const groups = new Map();
  for (const record of details.dataset.records.split(" ").filter(Boolean).map((number) => all[number])) {
    const owner = record.owner || record.faction;
    groups.set(owner, [...(groups.get(owner) ?? []), ", ", element("a", { href: record.href }, record.name)]);
  }
  const items = [...groups].map(([owner, links]) => element("li", {}, element("b", {}, `${owner}: `), ...links.slice(1)));
  details.replaceChildren(details.firstElementChild, element("ul", {}, ...items));
}

function printCard(card) {
  const path = [];
  for (let node = card; node !== html; node = node.parentElement) path.push(node);
  path.forEach((node) => node.classList.add("printed"));
  addEventListener("afterprint", () => path.forEach((node) => node.classList.remove("printed")), { once: true });
  print();
}

function applyFilters() {
  for (const box of document.querySelectorAll("[data-hides]")) html.classList.toggle(`hide-${box.dataset.hides}`, !box.checked);
  for (const box of document.querySelectorAll("[data-shows]")) html.classList.toggle(`only-${box.dataset.shows}`, box.checked);
}

// A link must lead somewhere even if a filter hides its target.
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target || target.getClientRects().length) return;
  for (const box of document.querySelectorAll("[data-hides], [data-shows]")) box.checked = box.defaultChecked;
  applyFilters();
  target.scrollIntoView();
}

document.addEventListener("DOMContentLoaded", () => {
  setUpSearch();
  document.getElementById("theme").addEventListener("click", switchTheme);
});
document.addEventListener("change", applyFilters);
document.addEventListener("click", (event) => event.target.matches(".print") && printCard(event.target.closest(".card")));
document.addEventListener("toggle", ({ target }) => target.open && "records" in target.dataset && listRecords(target), true);
addEventListener("pageshow", applyFilters);
addEventListener("hashchange", revealTarget);
