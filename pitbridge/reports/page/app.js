// The address holds the view, so that Back works and a mutant can be linked to.
const ROUTES = new Map([
  ["mutants", { tab: "mutants", render: mutantsView }],
  ["classes", { tab: "classes", render: classesView }],
  ["class", { tab: "classes", render: classView }],
  ["mutant", { tab: "classes", render: mutantView }],
  ["clusters", { tab: "clusters", render: clustersView }],
  ["cluster", { tab: "clusters", render: clusterView }],
]);

// Views that were left, by address: Back returns to the same filter, order and place. Sources are too large to keep.
const visited = new Map();
let shown = null;

function currentRoute() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return ["overview"];
  }
}

function buildView(route, parameters) {
  const notFound = [heading("Not in this report"), element("p", {}, "The link may be from another run.")];
  const node = element("div", {}, route.render(...parameters) ?? notFound);
  const view = { node, focus: node.querySelector("[data-start]"), scroll: 0 };
  if (!node.querySelector(".source")) visited.set(location.hash, view);
  return view;
}

function showRoute() {
  if (shown) Object.assign(shown, { scroll: scrollY, focus: shown.node.contains(document.activeElement) ? document.activeElement : null });
  const [name, ...parameters] = currentRoute();
  const route = ROUTES.get(name);
  const [overview, container] = ["home", "view"].map((id) => document.getElementById(id));
  shown = route ? (visited.get(location.hash) ?? buildView(route, parameters)) : null;
  overview.hidden = Boolean(route);
  container.hidden = !route;
  container.replaceChildren(shown?.node ?? "");
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${route?.tab ?? "overview"}` ? "page" : null;
  if (shown?.focus?.hasAttribute("data-start")) shown.focus.scrollIntoView({ block: "center" });
  else scrollTo(0, shown?.scroll ?? 0);
  (shown?.focus ?? (shown?.node ?? overview).querySelector("h1")).focus({ preventScroll: true });
}

function handleShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const search = document.querySelector("#view input");
  if (event.key === "n") goToUndetected(1);
  else if (event.key === "p") goToUndetected(-1);
  else if (event.key === "/" && search) {
    event.preventDefault();
    search.focus();
  }
}

function switchTheme() {
  const root = document.documentElement;
  const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = current === "dark" ? "light" : "dark";
}

history.scrollRestoration = "manual";
document.getElementById("first-survivors").append(element("div", {}, firstSurvivors()));
document.getElementById("theme").addEventListener("click", switchTheme);
document.addEventListener("keydown", handleShortcut);
addEventListener("hashchange", showRoute);
showRoute();
