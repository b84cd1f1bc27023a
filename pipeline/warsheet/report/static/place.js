// Keeps the reader's place on a page of cards through Back, Forward and reload.
// Cards out of sight have guessed heights, so the browser's count of pixels would lead to another card. Each entry of
// the history holds a card instead, and how far it stood from the top of the window.
"use strict";

const SETTLING_FRAMES = 10;
const REST_MS = 100;

function placeNow() {
  const bar = document.querySelector(".top").getBoundingClientRect().bottom;
  const card = [...document.querySelectorAll(".card")].find((each) => each.getBoundingClientRect().bottom > bar);
  return card ? { card: card.id, top: card.getBoundingClientRect().top } : null;
}

function placeInAddress() {
  const target = document.getElementById(location.hash.slice(1));
  return target && { card: target.id, top: parseFloat(getComputedStyle(target).scrollMarginTop) };
}

// Only if it has changed, as browsers limit how often the history may be written.
function remember(place) {
  if (place?.card !== history.state?.card || Math.abs(place?.top - history.state?.top) > 1) history.replaceState(place, "");
}

function rememberPlace() {
  remember(placeNow());
}

// Its neighbours take their true heights over the next frames. A link that is followed meanwhile ends this.
function returnTo(place, frames = SETTLING_FRAMES, address = location.href) {
  const card = place && document.getElementById(place.card);
  if (!card?.getClientRects().length || address !== location.href) return;
  card.classList.add("laid-out");
  scrollBy(0, card.getBoundingClientRect().top - place.top);
  if (frames) requestAnimationFrame(() => returnTo(place, frames - 1, address));
}

function arrive() {
  returnTo(history.state ?? placeInAddress());
}

let resting;

function rememberAtRest() {
  clearTimeout(resting);
  resting = setTimeout(rememberPlace, REST_MS);
}

// A link to the present address stays in this entry of the history, and must lead to its target all the same.
function rememberAtClick({ target }) {
  remember(target.closest("a")?.href === location.href ? null : placeNow());
}

history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("pageshow", () => {
  arrive();
  // Not sooner: while the page loads, it is not yet at the reader's place.
  addEventListener("scroll", rememberAtRest);
  addEventListener("beforeunload", rememberPlace);
  addEventListener("click", rememberAtClick, true);
});
