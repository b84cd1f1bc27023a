// Printing: each card is made to fit one sheet, and the reader is put back where they were (see place.js).
"use strict";

// Inside the margins, Letter is the shorter sheet and A4 the narrower; paper.css sets the width. The credit needs a line.
const SHEET_HEIGHT = (246 * 96) / 25.4;
const ZOOMS = [0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5];
const FAMILY_ZOOMS = ZOOMS.filter((zoom) => zoom >= 0.8);

let placeBefore = null;

function isTooTall(sheet) {
  return sheet.getBoundingClientRect().height > SHEET_HEIGHT;
}

// All at once, so that a whole faction takes a few layouts and not hundreds. What cannot fit legibly runs on instead.
function fit(sheets, zooms) {
  let tall = sheets.filter(isTooTall);
  for (const sheet of tall) sheet.classList.add("dense");
  for (const zoom of [...zooms, ""]) {
    tall = tall.filter(isTooTall);
    for (const sheet of tall) sheet.style.zoom = zoom;
  }
}

function unmark(...names) {
  for (const name of names) for (const node of document.querySelectorAll(`.${name}`)) node.classList.remove(name);
}

// A detachment, formation or lore is printed with the cards that stand under it.
function printAlone(card) {
  const chosen = card.matches(".owner") ? card.closest(".family") : card;
  unmark("chosen", "around-chosen");
  chosen.classList.add("chosen");
  for (let node = chosen.parentElement; node; node = node.parentElement) node.classList.add("around-chosen");
  print();
}

document.addEventListener("click", ({ target }) => target.matches(".print") && printAlone(target.closest(".card")));

addEventListener("beforeprint", () => {
  placeBefore = placeNow();
  document.documentElement.classList.add("paper");
  const alone = document.querySelector(".chosen");
  fit([...document.querySelectorAll(alone ? ".card.chosen, .chosen .card" : ".card")], ZOOMS);
  fit([...document.querySelectorAll(".family.chosen")], FAMILY_ZOOMS);
});

addEventListener("afterprint", () => {
  for (const sheet of document.querySelectorAll(".dense")) sheet.style.zoom = "";
  unmark("paper", "chosen", "around-chosen", "dense");
  goTo(placeBefore);
});
