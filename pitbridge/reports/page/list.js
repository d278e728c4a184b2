const FIRST_SURVIVORS = 3;

function mutantList(listed) {
  const cards = element("div");
  return element("div", {}, cards, paged(cards, listed, mutantCard));
}

function mutantsView(wantedKind, filter) {
  const options = Object.entries(KINDS).map(([kind, words]) =>
    element("option", { value: kind }, `${words} (${number(mutantsOfKind.get(kind)?.length ?? 0)})`),
  );
  const kinds = element("select", { "aria-label": "Verdict", onchange: change }, options, element("option", { value: "all" }, "All"));
  kinds.value = wantedKind === "all" || Object.hasOwn(KINDS, wantedKind) ? wantedKind : "survived";
  const search = searchBox("Filter by file, line, method, code or key", filter, change);
  const count = element("span", { class: "muted", role: "status" });
  const list = element("div");

  function change() {
    setAddress(["mutants", kinds.value, search.value].filter(Boolean));
    refresh();
  }

  function refresh() {
    const matching = search.value.trim() ? mutants.filter(mutantFilter(search.value)) : mutants;
    const listed = kinds.value === "all" ? matching : matching.filter((mutant) => mutant.kind === kinds.value);
    const others = search.value.trim() ? matching.length - listed.length : 0;
    count.replaceChildren(counted(listed.length, "mutant"));
    if (others) count.append(", and ", link(["mutants", "all", search.value], `${number(others)} with another verdict`));
    list.replaceChildren(mutantList(listed));
  }

  refresh();
  return [heading("Mutants"), element("div", { class: "controls" }, kinds, search, count), list];
}

// A survivor that represents a large cluster probably has many like it, so a test for it gains the most.
function firstSurvivors() {
  const survivors = mutantsOfKind.get("survived") ?? [];
  if (!survivors.length) return [];
  const standsFor = (mutant) => (mutant.representative ? (clusters.get(mutant.cluster)?.length ?? 1) : 1);
  const rank = (one, other) => standsFor(other) - standsFor(one) || groups[other.group].survivors - groups[one.group].survivors;
  const first = [...survivors].sort(rank).slice(0, FIRST_SURVIVORS);
  return [
    element("h2", {}, "Tests to write next"),
    element("p", { class: "muted" }, `Survivors ${isSampled ? "that stand for the largest clusters" : "of the classes that have the most"}.`),
    first.map((mutant) => mutantCard(mutant)),
    survivors.length > first.length && element("p", {}, link(["mutants", "survived"], `All ${number(survivors.length)} survivors`)),
  ];
}
