const urgency = (mutant) => Object.keys(KINDS).indexOf(mutant.kind);
const byUrgency = (one, other) => urgency(one) - urgency(other);

function classView(module, name) {
  const number = groups.findIndex((group) => group.level === "class" && group.module === module && group.name === name);
  const [first] = mutants.filter((mutant) => mutant.group === number).sort(byUrgency);
  return first ? sourceView(first) : null;
}

function mutantView(key) {
  const mutant = mutants.find((candidate) => candidate.key === key);
  return mutant ? sourceView(mutant) : null;
}

// The file of `target`, with each mutant on its line.
function sourceView(target) {
  const inFile = mutants.filter((mutant) => mutant.file === target.file);
  const title = [heading(fileName(target.file)), element("p", { class: "muted" }, data.paths[target.file])];
  const lines = sourceLines(target.file);
  if (!lines) {
    const listed = [target, ...inFile.filter((mutant) => mutant !== target)];
    return [title, element("p", { class: "caution" }, "This source file was not found."), mutantList(listed)];
  }
  const onLine = groupBy(inFile, (mutant) => mutant.line);
  const highlight = highlighter();
  const rows = lines.map((text, index) => sourceRow(index + 1, highlight(text), onLine.get(index + 1), target));
  const unplaced = inFile.filter((mutant) => !(mutant.line >= 1 && mutant.line <= lines.length));
  return [
    title,
    sourceControls(inFile),
    unplaced.length > 0 && [element("p", { class: "caution" }, "These mutants have no line in this file."), mutantList(unplaced)],
    element("div", { class: "source" }, rows),
  ];
}

function sourceRow(lineNumber, code, onLine, target) {
  if (!onLine) return element("div", { class: "line", "data-line": lineNumber }, element("span"), element("code", {}, code));
  const sorted = [...onLine].sort(byUrgency);
  const cards = element("div", { class: "line-mutants" });
  const marks = element(
    "button",
    {
      class: "marks",
      "aria-label": `Line ${lineNumber}: ${sorted.map(verdictWords).join("; ")}`,
      title: sorted.map((mutant) => `${verdictWords(mutant)}: ${mutant.change}`).join("\n"),
      "data-start": onLine.includes(target) ? "" : null,
      onclick: () => setOpen(cards.hidden),
    },
    sorted.map((mutant) => element("span", { class: `mark ${mutant.kind}` })),
  );
  function setOpen(open) {
    if (open && !cards.firstChild) cards.append(...sorted.map((mutant) => mutantCard(mutant, { inSource: true })));
    cards.hidden = !open;
    marks.setAttribute("aria-expanded", open);
  }
  setOpen(onLine.includes(target));
  return [element("div", { class: `line ${sorted[0].kind}`, "data-line": lineNumber }, marks, element("code", {}, code)), cards];
}

function sourceControls(inFile) {
  const ofKind = groupBy([...inFile].sort(byUrgency), (mutant) => mutant.kind);
  const legend = [...ofKind].map(([kind, listed]) => element("span", { class: `badge ${kind}` }, `${KINDS[kind]}: ${number(listed.length)}`));
  const step = (words, key, direction) =>
    element("button", { onclick: () => goToUndetected(direction), "aria-keyshortcuts": key }, `${words} `, element("kbd", {}, key));
  const hasUndetected = ofKind.has("survived") || ofKind.has("uncovered");
  return element("div", { class: "controls sticky" }, hasUndetected && [step("Next undetected", "n", 1), step("Previous", "p", -1)], legend);
}

// The line that the reader was last on. Pressing a button takes the focus away from it.
let currentLine = 0;
document.addEventListener("focusin", ({ target }) => {
  const row = target.closest(".line") ?? target.closest(".line-mutants")?.previousElementSibling;
  if (row) currentLine = Number(row.dataset.line);
});

function goToUndetected(direction) {
  const rows = [...document.querySelectorAll(".line.survived, .line.uncovered")];
  if (direction < 0) rows.reverse();
  const next = rows.find((row) => (row.dataset.line - currentLine) * direction > 0) ?? rows[0];
  const marks = next?.querySelector(".marks");
  if (!marks) return;
  if (marks.getAttribute("aria-expanded") === "false") marks.click();
  marks.focus({ preventScroll: true });
  marks.scrollIntoView({ block: "center" });
}
