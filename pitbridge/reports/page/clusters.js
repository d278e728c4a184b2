const MOST_NAMED = 2;

// "Math, Increments and 2 more", the commonest first.
function commonest(members, nameOf) {
  const names = [...groupBy(members, nameOf)].sort((one, other) => other[1].length - one[1].length).map(([name]) => name);
  return names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
}

const operatorsOf = (members) => commonest(members, (mutant) => mutant.operator);
const filesOf = (members) => commonest(members, (mutant) => fileName(mutant.file));

function clustersView() {
  if (!isSampled) return [heading("No clusters"), element("p", {}, "Every verdict of this run is measured, so no mutant stands for another.")];
  const entries = [...clusters].map(([id, members]) => ({ id, members, drawn: members.filter((mutant) => mutant.representative) }));
  const rank = (entry) => Math.min(Object.keys(KINDS).length, ...entry.drawn.slice(0, 1).map(urgency));
  entries.sort((one, other) => rank(one) - rank(other) || other.members.length - one.members.length || one.id - other.id);
  const body = element("tbody");
  const more = paged(body, entries, clusterRow, 100);
  const titles = ["Cluster", "Mutants", "Representative", "Operators", "Files"];
  const head = element("tr", {}, titles.map((title) => element("th", { class: title === "Mutants" ? "number" : null }, title)));
  const explanation = "A cluster holds similar mutants. One drawn at random is run, and its verdict counts for all of them in the score.";
  return [heading(counted(entries.length, "cluster")), element("p", { class: "muted" }, explanation), table(head, body), more];
}

function clusterRow({ id, members, drawn }) {
  return element(
    "tr",
    {},
    element("td", { class: "figure" }, link(["cluster", id], `Cluster ${id}`)),
    numberCell(members.length),
    element("td", {}, drawn.length === 1 ? badge(drawn[0]) : counted(drawn.length, "representative")),
    element("td", {}, operatorsOf(members)),
    element("td", {}, filesOf(members)),
  );
}

function clusterView(id) {
  const members = clusters.get(Number(id));
  if (!members) return null;
  const drawn = members.filter((mutant) => mutant.representative);
  const others = members.filter((mutant) => !mutant.representative);
  return [
    heading(`Cluster ${id}`),
    element("p", { class: "muted" }, `${counted(members.length, "mutant")}. Operators: ${operatorsOf(members)}. Files: ${filesOf(members)}.`),
    drawn.length > 0 && [element("h2", {}, drawn.length === 1 ? "Representative" : "Representatives"), mutantList(drawn)],
    others.length > 0 && [element("h2", {}, "Other members"), mutantList(others)],
  ];
}
