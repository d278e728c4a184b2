const data = JSON.parse(document.getElementById("data").textContent);

// What the page tells apart, the most urgent first. Each name is also a CSS class.
const KINDS = {
  survived: "Survived",
  unsettled: "No verdict",
  uncovered: "Not covered",
  accepted: "Accepted",
  equivalent: "Equivalent",
  inferred: "Inferred, not run",
  detected: "Detected",
};

const KINDS_BY_STATUS = { SURVIVED: "survived", NO_COVERAGE: "uncovered", STARTED: "unsettled", "": "unsettled" };

function kindOf(mutant) {
  if (mutant.source === "inferred") return "inferred";
  const kind = KINDS_BY_STATUS[mutant.status] ?? "detected";
  if (!isUndetected({ kind })) return kind;
  if (Object.hasOwn(data.accepted, mutant.key)) return "accepted";
  return Object.hasOwn(data.equivalents, mutant.key) ? "equivalent" : kind;
}

const isUndetected = ({ kind }) => kind === "survived" || kind === "uncovered";

function readMutants() {
  const rows = data.mutants.key.map((_, row) => ({ row }));
  for (const [name, column] of Object.entries(data.mutants)) {
    for (const mutant of rows) mutant[name] = column.codes ? column.values[column.codes[mutant.row]] : column[mutant.row];
  }
  for (const mutant of rows) Object.assign(mutant, data.details[mutant.row], { kind: kindOf(mutant) });
  return rows.sort((one, other) => one.file - other.file || one.line - other.line);
}

const mutants = readMutants();
const mutantsByKey = new Map(mutants.map((mutant) => [mutant.key, mutant]));
// The old code of edited tests has cards, but no part in the score, its counts or its groups.
const scored = mutants.filter((mutant) => mutant.group !== null);
const mutantsOfKind = groupBy(scored, (mutant) => mutant.kind);
const hasModules = mutants.some((mutant) => mutant.module !== mutants[0].module);
// Where every verdict is measured, clusters play no part in the result.
const isSampled = mutantsOfKind.has("inferred");
const clusters = groupBy(isSampled ? scored : [], (mutant) => mutant.cluster);
clusters.delete(-1);

const groups = data.groups.map((group) => ({ ...group, children: [], survivors: 0, uncovered: 0, inferred: 0 }));
for (const group of groups) groups[group.parent]?.children.push(group);
for (const mutant of scored) {
  for (let group = groups[mutant.group]; group; group = groups[group.parent]) {
    if (mutant.kind === "survived") group.survivors++;
    if (mutant.kind === "uncovered") group.uncovered++;
    if (mutant.kind === "inferred") group.inferred++;
  }
}

const parsedSources = new Map();

// The lines of a file, or null if it was not found.
function sourceLines(file) {
  if (!parsedSources.has(file)) parsedSources.set(file, JSON.parse(document.getElementById(`source-${file}`).textContent));
  return parsedSources.get(file);
}

const moduleName = (name) => (["", "."].includes(name) ? "(root module)" : name);
const fileName = (file) => data.paths[file].split("/").pop();
const placeOf = (mutant) => fileName(mutant.file) + (mutant.line > 0 ? `:${mutant.line}` : "");
