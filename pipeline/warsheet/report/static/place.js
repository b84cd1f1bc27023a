// Keeps the reader's view through Back, Forward and reload: the filters, the open lists, and the place on the page.
// Cards out of sight have guessed heights, so the browser's count of pixels would lead to another card. Each entry of
// the history holds a landmark instead, and how far it stood from the top of the window.
"use strict";

const LANDMARKS = ".card, .lines tbody tr, #main";
const SETTLING_FRAMES = 10;
const REST_MS = 100;

let journey = null; // the move to a place that is under way
let resting;

function all(selector) {
  return [...document.querySelectorAll(selector)];
}

// The first card or line in sight, or else the page itself.
function placeNow() {
  const bar = document.querySelector(".top").getBoundingClientRect().bottom;
  const [page, ...landmarks] = all(LANDMARKS);
  const landmark = landmarks.find((each) => each.getBoundingClientRect().bottom > bar) ?? page;
  return { id: landmark.id, top: landmark.getBoundingClientRect().top };
}

function viewNow() {
  const open = all("details").flatMap((details, number) => (details.open ? [number] : []));
  return { place: placeNow(), filters: all(".filter").map((box) => box.checked), open };
}

// Only if it has changed, as browsers limit how often the history may be written.
function rememberView() {
  const view = viewNow();
  if (journey) view.place = journey.place;
  if (JSON.stringify(view) !== JSON.stringify(history.state)) history.replaceState(view, "");
}

function rememberAtRest() {
  clearTimeout(resting);
  resting = setTimeout(rememberView, REST_MS);
}

// The landmark's neighbours take their true heights over the next frames. A later journey ends this one.
async function goTo(place, ready) {
  const landmark = document.getElementById(place.id);
  const mine = (journey = { place });
  await ready;
  for (let frame = 0; frame < SETTLING_FRAMES && journey === mine && landmark?.getClientRects().length; frame++) {
    if (landmark.matches(".card")) landmark.classList.add("laid-out");
    scrollBy(0, landmark.getBoundingClientRect().top - place.top);
    await new Promise(requestAnimationFrame);
  }
  if (journey === mine) journey = null;
}

function restore({ place, filters, open }) {
  all(".filter").forEach((box, number) => (box.checked = filters[number]));
  all("details").forEach((details, number) => (details.open = open.includes(number)));
  goTo(place, Promise.all(all("details[open][data-records]").map(listRecords)));
}

// A link must lead to its target even if a filter hides it.
function goToAddress() {
  const target = document.getElementById(location.hash.slice(1));
  journey = null;
  if (target) {
    if (!target.getClientRects().length) for (const box of all(".filter")) box.checked = box.defaultChecked;
    goTo({ id: target.id, top: parseFloat(getComputedStyle(target).scrollMarginTop) });
  }
  rememberView();
}

function arrive() {
  clearTimeout(resting);
  if (history.state?.place) restore(history.state);
  else goToAddress();
}

// A link to the present address stays in this entry of the history, and must lead to its target all the same.
function onClick({ target }) {
  if (target.closest("a")?.href === location.href) goToAddress();
  else if (target.closest("a")) rememberView();
}

history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("pageshow", () => {
  arrive();
  // Not sooner: while the page loads, it is not yet at the reader's place.
  addEventListener("scroll", rememberAtRest);
  addEventListener("click", onClick, true);
  for (const type of ["change", "toggle", "beforeunload"]) addEventListener(type, rememberView, true);
});
