// The address holds the view, so that Back works and a mutant can be linked to.
const ROUTES = new Map([
  ["mutants", { tab: "mutants", render: mutantsView }],
  ["classes", { tab: "classes", render: classesView }],
  ["class", { tab: "classes", render: classView }],
  ["mutant", { tab: "classes", render: mutantView }],
  ["clusters", { tab: "clusters", render: clustersView }],
  ["cluster", { tab: "clusters", render: clusterView }],
]);

// Views that were left, by their entries in the browser's history. Back returns to one as it was, and a link never does.
const MOST_VIEWS_KEPT = 10;
const visited = new Map();
const TITLE = document.title;
let shown = null;

function currentRoute() {
  const route = addressParts();
  return /^[0-9a-f]{4,16}$/i.test(route[0]) ? ["mutant", route[0]] : route;
}

function buildNode(route, parameters) {
  const notFound = [heading("Not in this report"), element("p", {}, "The link may be from another run.")];
  return element("div", {}, route.render(...parameters) ?? notFound);
}

function newVisit(node) {
  const view = { node, focus: node.querySelector("[data-start]"), scroll: null };
  history.replaceState({ visit: Math.random() }, "");
  visited.set(history.state.visit, view);
  if (visited.size > MOST_VIEWS_KEPT) visited.delete(visited.keys().next().value);
  return view;
}

function showRoute() {
  if (shown) Object.assign(shown, { scroll: scrollY, focus: shown.node.contains(document.activeElement) ? document.activeElement : null });
  const [name, ...parameters] = currentRoute();
  const route = ROUTES.get(name);
  const [overview, container] = ["home", "view"].map((id) => document.getElementById(id));
  shown = visited.get(history.state?.visit) ?? newVisit(route ? buildNode(route, parameters) : overview);
  overview.hidden = Boolean(route);
  container.hidden = !route;
  container.replaceChildren(route ? shown.node : "");
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${route?.tab ?? "overview"}` ? "page" : null;
  const title = shown.node.querySelector("h1");
  document.title = route ? `${title.textContent} · ${TITLE}` : TITLE;
  scrollTo(0, shown.scroll ?? 0);
  if (shown.scroll === null) revealCurrent(shown.node);
  (shown.focus ?? title).focus({ preventScroll: true });
}

function handleShortcut(event) {
  if (isShortcut(event, "n", "p")) document.querySelector(`#view [aria-keyshortcuts="${event.key}"]`)?.click();
  else focusOnSlash(event, document.querySelector("#view input"));
}

history.scrollRestoration = "manual";
fillOverview();
document.addEventListener("keydown", handleShortcut);
addEventListener("hashchange", showRoute);
showRoute();
