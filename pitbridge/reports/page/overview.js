// The overview's cards and links. Its figures are in the template, so that they show without scripts.
const FIRST_CARDS = 3;

// The first few of a list, and a link to the rest.
function firstCards(list, ordered = list.mutants) {
  return [
    ordered.slice(0, FIRST_CARDS).map((mutant) => mutantCard(mutant)),
    ordered.length > FIRST_CARDS && element("p", {}, link(["mutants", list.name], `Show all ${number(ordered.length)}`)),
  ];
}

function testsToWrite() {
  const [survivors, uncovered] = [lists.get("survived"), lists.get("uncovered")];
  const section = (words, cards) => [element("h2", {}, "Tests to write next"), element("p", { class: "muted" }, words), cards];
  if (!survivors.mutants.length) return uncovered.mutants.length > 0 && section("Mutants that no test reaches.", firstCards(uncovered));
  return section("The survivors that are most likely to be worth a test.", firstCards(survivors));
}

function baselineChanges() {
  const changes = [lists.get("new"), lists.get("fixed")].filter((list) => list?.mutants.length);
  return changes.map((list) => [element("h2", {}, listLabel(list)), firstCards(list)]);
}

// What the edit has lost comes before what was undetected already.
function oldCodeCards() {
  const list = lists.get("edited");
  return list && firstCards(list, list.mutants.toSorted((one, other) => one.wasUndetected - other.wasUndetected));
}

function fillOverview() {
  const fill = (id, content) => document.getElementById(id)?.append(element("div", {}, content));
  fill("list-links", runLists.filter((list) => list.mutants.length).map((list) => link(["mutants", list.name], listLabel(list))));
  fill("baseline", baselineChanges());
  fill("old-code", oldCodeCards());
  fill("first-survivors", testsToWrite());
}
