// Search, links and the theme. Data is only ever put on the page as text nodes.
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

// Each word also without its hyphens and from its first digit on: "reroll" finds RE-ROLL, and "40k" finds wh40k.
function wordsOf(text) {
  const words = fold(text);
  const joined = text.includes("-") ? fold(text.replaceAll("-", "")) : "";
  return ` ${words} ${joined} ${words.match(/(?<=\p{L})\d\S*/gu)?.join(" ") ?? ""}`;
}

function searchable(entry, context) {
  const key = fold(entry.name);
  return { ...entry, key, letters: key.replaceAll(" ", ""), nameWords: wordsOf(entry.name), context };
}

let loading;

// The index is loaded on first use, so that no page waits for it.
function index() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(element("script", { src: `${root}static/index.js`, onload, onerror }));
  }).then(() => {
    const pages = window.warsheetIndex.pages.map(([page, name, game, title]) =>
      searchable({ name, kind: "Faction page", game, rarity: -1, href: root + page }, wordsOf(`${game} ${title}`)),
    );
    const records = window.warsheetIndex.records.map(([name, kind, number, anchor, owner, keywords, rarity]) => {
      const page = pages[number];
      const entry = { name, kind, owner, keywords, rarity, faction: page.name, game: page.game, href: `${page.href}#${anchor}` };
      return searchable(entry, wordsOf(`${keywords} ${owner} ${kind}`) + page.nameWords + page.context);
    });
    return { pages, records };
  });
  return loading;
}

// Lower is better; null is no match.
function rank(entry, query, letters, words) {
  if (entry.letters === letters) return 0;
  if (entry.key.startsWith(query)) return 1;
  if (entry.key.includes(query)) return 2;
  const others = words.filter((word) => !entry.nameWords.includes(word));
  if (!others.length) return 3;
  if (!others.every((word) => entry.context.includes(word))) return null;
  // The whole name and where to look, as in "wracks 11e".
  if (entry.letters && letters.includes(entry.letters)) return 3;
  return entry.keywords ? 4 : 5;
}

function matches(entries, query) {
  const letters = query.replaceAll(" ", "");
  const words = query.split(" ").map((word) => ` ${word}`);
  return entries
    .map((entry) => ({ entry, rank: rank(entry, query, letters, words) }))
    .filter(({ rank }) => rank !== null)
    .sort((one, other) => one.rank - other.rank || one.entry.rarity - other.entry.rarity)
    .map(({ entry }) => entry);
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
    const { pages, records } = await index();
    const query = fold(input.value);
    const hits = query ? matches([...pages, ...records], query) : [];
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
  const { records } = await index();
  const groups = new Map();
  for (const record of details.dataset.records.split(" ").filter(Boolean).map((number) => records[number])) {
    const owner = record.owner || record.faction;
    groups.set(owner, [...(groups.get(owner) ?? []), ", ", element("a", { href: record.href }, record.name)]);
  }
  const items = [...groups].map(([owner, links]) => element("li", {}, element("b", {}, `${owner}: `), ...links.slice(1)));
  details.replaceChildren(details.firstElementChild, element("ul", {}, ...items));
}

// A link must lead somewhere even if a filter hides its target.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target || target.getClientRects().length) return;
  for (const box of document.querySelectorAll(".filter")) box.checked = box.defaultChecked;
  target.scrollIntoView();
}

document.addEventListener("DOMContentLoaded", () => {
  setUpSearch();
  document.getElementById("theme").addEventListener("click", switchTheme);
});
document.addEventListener("toggle", ({ target }) => target.open && "records" in target.dataset && listRecords(target), true);
// A link to the place that the address already names changes no hash.
document.addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && reveal(location.hash));
addEventListener("hashchange", () => reveal(location.hash));
