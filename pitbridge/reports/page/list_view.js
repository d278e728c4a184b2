// The Mutants view: one list at a time, with a filter.

function mutantList(listed) {
  const cards = element("div");
  return element("div", {}, cards, paged(cards, listed, mutantCard));
}

function mutantsView(wanted, filter) {
  const options = [...lists.values()].map((list) => element("option", { value: list.name }, listLabel(list)));
  const choice = element("select", { "aria-label": "List", onchange: change }, options);
  choice.value = (lists.get(wanted) ?? firstList()).name;
  const search = searchBox("Filter by class, file, line, code or key", filter, change);
  const count = element("span", { class: "muted", role: "status" });
  const cards = element("div");

  function change() {
    setAddress(["mutants", choice.value, search.value].filter(Boolean));
    refresh();
  }

  function refresh() {
    const chosen = lists.get(choice.value).mutants;
    const matching = search.value.trim() ? new Set(mutants.filter(mutantFilter(search.value))) : null;
    const listed = matching ? chosen.filter((mutant) => matching.has(mutant)) : chosen;
    const others = matching ? matching.size - listed.length : 0;
    const toOthers = link(["mutants", "all", search.value], `${number(others)} in other lists`);
    // Whoever names some code wants to see its mutants, even if the chosen list has none of them.
    const showsOthers = others > 0 && !listed.length;
    if (showsOthers) count.replaceChildren("None in this list. Showing ", toOthers);
    else count.replaceChildren(counted(listed.length, "mutant"), ...(others ? [", and ", toOthers] : []));
    cards.replaceChildren(mutantList(showsOthers ? [...matching] : listed));
  }

  refresh();
  return [heading("Mutants"), element("div", { class: "controls" }, choice, search, count), cards];
}
