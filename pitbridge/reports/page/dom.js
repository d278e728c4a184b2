"use strict";

// Every node is made here, and a string only ever becomes a text node: nothing from a project is parsed as markup.
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const addressOf = (route) => "#" + route.map((part) => encodeURIComponent(String(part).toWellFormed())).join("/");
const link = (route, ...children) => element("a", { href: addressOf(route) }, children);
// For a change within a view, which Back should not have to undo.
const setAddress = (route) => history.replaceState(history.state, "", addressOf(route));
const muted = (...children) => element("span", { class: "muted" }, children);
const heading = (...children) => element("h1", { tabindex: -1 }, children);
const numberCell = (value) => element("td", { class: "number" }, number(value));
const table = (head, body) => element("div", { class: "scroll" }, element("table", {}, element("thead", {}, head), body));
const searchBox = (label, value, oninput) => element("input", { type: "search", value, placeholder: label, "aria-label": label, oninput });

const isShortcut = (event, ...keys) =>
  keys.includes(event.key) && !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"));

function focusOnSlash(event, search) {
  if (!search || !isShortcut(event, "/")) return;
  event.preventDefault();
  search.focus();
}

function addressParts() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return [""];
  }
}

// Fills `container` a page at a time, and returns the button that adds the next page.
function paged(container, items, render, pageSize = 50) {
  let shown = 0;
  const more = element("button", { class: "more", onclick: () => addPage()[0].querySelector("a")?.focus() });
  function addPage() {
    const page = items.slice(shown, shown + pageSize).map((item) => render(item));
    shown += page.length;
    container.append(...page);
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    more.hidden = shown === items.length;
    return page;
  }
  addPage();
  return more;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
