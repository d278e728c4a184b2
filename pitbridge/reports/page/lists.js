// The lists that a reader can choose from, by their names in the address.

// Each answers for a figure on the overview. A `tag` marks the cards of its mutants wherever they are shown.
const RUN_LISTS = {
  gate: { title: "Counted by the gate" },
  new: { title: "New survivors", tag: "New survivor" },
  fixed: { title: "Fixed survivors", tag: "Fixed" },
  edited: { title: "Undetected by edited tests" },
};

// Mutants that need a test come first, the worthiest at the top. The others keep the order of the source.
const ranks = new Map(data.ranked.map((key, rank) => [key, rank]));
const rankOf = (mutant) => ranks.get(mutant.key) ?? ranks.size;
const byWorth = (listed) => listed.toSorted((one, other) => rankOf(one) - rankOf(other));

const runLists = Object.entries(data.lists).map(([name, listed]) => {
  const keys = new Set(listed);
  return { name, ...RUN_LISTS[name], keys, mutants: byWorth(mutants.filter((mutant) => keys.has(mutant.key))) };
});
const verdictLists = Object.entries(KINDS).map(([name, title]) => ({ name, title, mutants: byWorth(mutantsOfKind.get(name) ?? []) }));
const lists = new Map([...verdictLists, ...runLists, { name: "all", title: "All", mutants }].map((list) => [list.name, list]));

const listLabel = (list) => `${list.title} (${number(list.mutants.length)})`;

// The most urgent list that has something in it.
const firstList = () =>
  ["survived", "uncovered", "edited", "unsettled"].map((name) => lists.get(name)).find((list) => list?.mutants.length) ?? lists.get("all");
