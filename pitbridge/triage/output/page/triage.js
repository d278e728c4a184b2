"use strict";

// The page is complete without this script, which adds filtering, paging and the theme switch.
const PAGE_SIZE = 50;
const entries = [...document.querySelectorAll(".ranking li")].map((node) => ({ node, text: node.textContent.toLowerCase() }));
const [filter, more, matches] = ["filter", "more", "matches"].map((id) => document.getElementById(id));
let shown = PAGE_SIZE;

function update() {
  const wanted = filter.value.trim().toLowerCase();
  let found = 0;
  for (const { node, text } of entries) node.hidden = !text.includes(wanted) || ++found > shown;
  more.hidden = found <= shown;
  matches.textContent = wanted ? `${found} of ${entries.length} match` : "";
}

filter.addEventListener("input", () => {
  shown = PAGE_SIZE;
  update();
});
more.addEventListener("click", () => {
  shown += PAGE_SIZE;
  update();
});
document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
});
update();
