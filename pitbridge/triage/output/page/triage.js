// The page is complete without this script, which adds the filter and paging.
const PAGE_SIZE = 50;
const [filter, more, matches] = ["filter", "more", "matches"].map((id) => document.getElementById(id));
const entries = [...document.querySelectorAll(".ranking li")].map((node) => {
  const parts = [...node.querySelectorAll(".id, .failed, .reason, dd")].map((part) => part.textContent.toLowerCase());
  return { node, id: parts[0].trim(), text: parts.join(" ") };
});
let shown;

// A whole id, alone or on a line pasted from the terminal, settles what is meant: run-4 is not run-41.
function matching(typed) {
  const text = typed.toLowerCase().replaceAll("`", " ").trim();
  const pasted = text.replace(/^\d+\. | \(known failure\)$/g, "");
  const named = entries.filter(({ id }) => id && [text, pasted].includes(id));
  return named.length ? named : entries.filter((entry) => text.split(/\s+/).every((word) => entry.text.includes(word)));
}

function list(most) {
  const found = matching(filter.value);
  const visible = new Set(found.slice(0, (shown = most)));
  for (const entry of entries) entry.node.hidden = !visible.has(entry);
  more.textContent = `Show more (${number(found.length - shown)} left)`;
  more.hidden = found.length <= shown;
  matches.textContent = counted(found.length, "execution");
}

function markCurrent(target) {
  for (const { node } of entries) node.ariaCurrent = node === target ? "true" : null;
}

// The address holds the filter and the open execution, so that Back works and either can be linked to.
function keepInAddress(execution) {
  setAddress([execution?.id ?? "ranking", filter.value].filter(Boolean));
  markCurrent(execution);
}

function showAddress() {
  const [place, words] = addressParts();
  filter.value = words ?? "";
  list(PAGE_SIZE);
  const target = document.getElementById(place);
  markCurrent(target);
  if (target?.matches("li")) [target.hidden, target.firstElementChild.open] = [false, true];
  target?.scrollIntoView();
  if (target?.matches("li")) target.querySelector("summary").focus();
}

function followClick(event) {
  const execution = event.target.closest("summary")?.closest("li");
  // The browser opens or closes it only after this.
  if (execution && !execution.firstElementChild.open) keepInAddress(execution);
  else if (execution?.ariaCurrent) keepInAddress(null);
  // A link to the present address raises no `hashchange`.
  if (event.target.closest("a")?.hash === location.hash) showAddress();
}

filter.addEventListener("input", () => {
  keepInAddress(null);
  list(PAGE_SIZE);
});
more.addEventListener("click", () => list(shown + PAGE_SIZE));
document.addEventListener("click", followClick);
document.addEventListener("keydown", (event) => focusOnSlash(event, filter));
addEventListener("hashchange", showAddress);
showAddress();
