// The theme, and the class by which the style sheets know that scripts run.
"use strict";

const html = document.documentElement;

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

document.addEventListener("DOMContentLoaded", () => document.getElementById("theme").addEventListener("click", switchTheme));
