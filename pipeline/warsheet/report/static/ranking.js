// Ranks names as `warsheet search` does (search/names.py), and a test holds the two against each other.
// That command goes on to the rules text. This goes on to keywords, and to words that are still being typed.
"use strict";

// How an entry answers a query, best first.
const SAME = 1;
const SAME_BUT_FOR_PLURALS = 2;
const SAME_BUT_FOR_A_SLIP = 3;
const HOLDS_THE_QUERY = 4; // Intercessor Squad, for "intercessors"
const WITH_ITS_PLACE = 5; // each stratagem of the Gladius Task Force, for "gladius stratagems"
const MOST_OF_THE_QUERY = 6; // Feel No Pain, for "feel no pain 5+"
const AS_FAR_AS_TYPED = 7; // Lantern Guard, for "lantern gu"
const WITH_ITS_KEYWORDS = 8;
const SHORTEST_MISSPELT = 4;

// Case, accents and apostrophes never decide a match: "tau" finds T’au.
function wordsOf(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

// Whether two words differ in one letter: wrong, missing, added or swapped.
function isSlip(one, other) {
  if (Math.abs(one.length - other.length) > 1 || one.length < SHORTEST_MISSPELT) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const [a, b] = [one.slice(same), other.slice(same)];
  if (/\d/.test(a.slice(0, 1) + b.slice(0, 1))) return false; // a number is never a slip
  const isSwapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || isSwapped;
}

function inOrder(one, other) {
  const differing = one.findIndex((value, place) => value !== other[place]);
  return differing < 0 ? 0 : one[differing] < other[differing] ? -1 : 1;
}

class Ranking {
  constructor(pages, records, { plurals, filler }) {
    this.plurals = plurals;
    this.filler = new Set(filler);
    this.vocabulary = new Map(); // the root of each word
    this.entries = [
      ...pages.map((page) => this.prepared(page, page.game, "page")),
      ...records.map((record) => this.prepared(record, `${record.id.replace(/[^/]*$/, "")} ${record.faction}`, "record")),
    ];
    this.roots = new Set(this.vocabulary.values());
  }

  // A form that a word shares with its plural, as `names.singular` gives it.
  singular(word) {
    const [plural, ending] = this.plurals.find(([plural]) => word.endsWith(plural)) ?? ["", ""];
    const single = word.slice(0, word.length - plural.length) + ending;
    return single.replace(/[sze]+$/, "") || single;
  }

  rootsOf(words) {
    for (const word of words) if (!this.vocabulary.has(word)) this.vocabulary.set(word, this.singular(word));
    return words.map((word) => this.vocabulary.get(word));
  }

  // Of namesakes, a faction's page comes first, then core records, then those of no chapter, mode or owner.
  prepared(entry, place, type) {
    const words = wordsOf(entry.name);
    const roots = this.rootsOf(words);
    const steps = entry.id.split("/");
    return {
      entry, words, roots,
      spelt: words.join(""),
      stem: roots.join(""),
      place: this.rootsOf(wordsOf(place)),
      keywords: this.rootsOf(wordsOf(entry.keywords ?? "")),
      precedence: [words.length, type === "record", steps[1] !== "core", steps.length, entry.id],
    };
  }

  isKnown(word) {
    return this.roots.has(this.singular(word));
  }

  rootsWhere(test) {
    return [...this.vocabulary].filter(([word]) => test(word)).map(([, root]) => root);
  }

  // The roots that may stand for a word. One that no entry has can be two ("reroll"), a slip, or a part ("40k").
  meanings(word) {
    if (this.isKnown(word)) return [new Set([this.singular(word)])];
    const slips = this.rootsWhere((other) => isSlip(word, other));
    const holding = word.length > 2 ? this.rootsWhere((other) => other.includes(word)) : [];
    if (slips.length || holding.length) return [new Set([...slips, ...holding])];
    for (let place = 2; place < word.length - 2; place++) {
      const halves = [word.slice(0, place), word.slice(place)];
      if (halves.every((half) => this.isKnown(half))) return halves.map((half) => new Set([this.singular(half)]));
    }
    return [new Set()];
  }

  query(words) {
    const telling = words.filter((word) => !this.filler.has(word));
    return {
      spelt: words.join(""),
      stem: words.map((word) => this.singular(word)).join(""),
      maySlip: !words.every((word) => this.isKnown(word)),
      wanted: (telling.length ? telling : words).flatMap((word) => this.meanings(word)),
      begun: new Set(this.rootsWhere((word) => word.startsWith(telling.at(-1) ?? words.at(-1)))),
    };
  }

  // How an entry answers, and how many of the query's words its name lacks; null if it does not.
  match(entry, { spelt, stem, maySlip, wanted, begun }) {
    const hasOne = (own, roots) => own.some((root) => roots.has(root));
    const lacking = wanted.filter((roots) => !hasOne(entry.roots, roots));
    const unplaced = lacking.filter((roots) => !hasOne(entry.place, roots));
    const isAsked = (word, place) => this.filler.has(word) || wanted.some((roots) => roots.has(entry.roots[place]));
    const lacksOnlyTheLast = unplaced.length === 1 && unplaced[0] === wanted.at(-1);
    let how = null;
    if (entry.spelt === spelt) how = SAME;
    else if (entry.stem === stem) how = SAME_BUT_FOR_PLURALS;
    else if (maySlip && isSlip(entry.spelt, spelt)) how = SAME_BUT_FOR_A_SLIP;
    else if (!lacking.length) how = HOLDS_THE_QUERY;
    else if (!unplaced.length) how = WITH_ITS_PLACE;
    else if (2 * lacking.length < wanted.length && entry.words.every(isAsked)) how = MOST_OF_THE_QUERY;
    else if (lacksOnlyTheLast && hasOne(entry.roots, begun)) how = AS_FAR_AS_TYPED;
    else if (unplaced.every((roots) => hasOne(entry.keywords, roots))) how = WITH_ITS_KEYWORDS;
    return how && [how, lacking.length];
  }

  // The pages and records that answer what a person typed, best first.
  find(typed) {
    const words = wordsOf(typed);
    if (!words.length) return [];
    const query = this.query(words);
    const hits = [];
    for (const entry of this.entries) {
      const match = this.match(entry, query);
      if (match) hits.push({ entry: entry.entry, order: [...match, ...entry.precedence] });
    }
    return hits.sort((one, other) => inOrder(one.order, other.order)).map(({ entry }) => entry);
  }
}
