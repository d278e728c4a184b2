const FIRST_SURVIVORS = 3;

function mutantList(listed) {
  const cards = element("div");
  return element("div", {}, cards, paged(cards, listed, mutantCard));
}

function mutantsView(wantedKind) {
  const options = Object.entries(KINDS).map(([kind, words]) =>
    element("option", { value: kind }, `${words} (${number(mutantsOfKind.get(kind)?.length ?? 0)})`),
  );
  const kinds = element("select", { "aria-label": "Verdict", onchange: refresh }, options, element("option", { value: "all" }, "All"));
  kinds.value = wantedKind ?? "survived";
  const search = searchBox("Filter by file, method, change or key", refresh);
  const count = element("span", { class: "muted", role: "status" });
  const list = element("div");

  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (mutant) => {
      const text = [data.paths[mutant.file], mutant.method, mutant.change, mutant.operator, mutant.key].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const ofKind = kinds.value === "all" ? mutants : (mutantsOfKind.get(kinds.value) ?? []);
    const listed = words.length ? ofKind.filter(matches) : ofKind;
    count.textContent = counted(listed.length, "mutant");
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
    first.map((mutant) => mutantCard(mutant)),
    survivors.length > first.length && element("p", {}, link(["mutants", "survived"], `All ${number(survivors.length)} survivors`)),
  ];
}
