// The search box, and a card's long lists of records. Data is only ever put on the page as text nodes.
"use strict";

const root = document.documentElement.dataset.root;
const MOST_RESULTS = 40;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let loading;

// The index is loaded on first use, so that no page waits for it.
function index() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(element("script", { src: `${root}static/index.js`, onload, onerror }));
  }).then(() => {
    const pages = window.warsheetIndex.pages.map(([page, name, game, title]) => (
      { id: page.replace(/\.html$/, ""), name, kind: "Faction page", game, title, href: root + page }
    ));
    const records = window.warsheetIndex.records.map(([number, anchor, name, kind, owner, keywords]) => {
      const { id, name: faction, game, title, href } = pages[number];
      return { id: `${id}/${anchor}`, name, kind, owner, keywords, faction, game, title, href: `${href}#${anchor}` };
    });
    let ranking;
    const find = (typed) => (ranking ??= new Ranking(pages, records, window.warsheetIndex)).find(typed);
    return { records, find };
  });
  return loading;
}

function resultLink(record, number) {
  const where = [record.kind, record.owner, record.faction, record.title].filter(Boolean).join(" · ");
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
    const { find } = await index();
    const hits = find(input.value);
    results.replaceChildren(...hits.slice(0, MOST_RESULTS).map(resultLink));
    const count = hits.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${hits.length}` : hits.length;
    tally.textContent = hits.length ? `${count} found` : "Nothing has that name or keyword";
    show(Boolean(input.value.trim()));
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

// Fills one of a card's lists, which the page holds only as places in the index.
async function listRecords(details) {
  const { records } = await index();
  if (details.querySelector("ul")) return;
  const groups = new Map();
  for (const record of details.dataset.records.split(" ").filter(Boolean).map((number) => records[number])) {
    const owner = record.owner || record.faction;
    groups.set(owner, [...(groups.get(owner) ?? []), ", ", element("a", { href: record.href }, record.name)]);
  }
  const items = [...groups].map(([owner, links]) => element("li", {}, element("b", {}, `${owner}: `), ...links.slice(1)));
  details.append(element("ul", {}, ...items));
}

document.addEventListener("DOMContentLoaded", setUpSearch);
document.addEventListener("toggle", ({ target }) => target.open && "records" in target.dataset && listRecords(target), true);
