const urgency = (mutant) => Object.keys(KINDS).indexOf(mutant.kind);
const byUrgency = (one, other) => urgency(one) - urgency(other);

function classView(module, name) {
  const number = groups.findIndex((group) => group.level === "class" && group.module === module && group.name === name);
  const [first] = mutants.filter((mutant) => mutant.group === number).sort(byUrgency);
  return first ? sourceView(first) : null;
}

function mutantView(key = "") {
  const found = mutants.filter((mutant) => hasKey(mutant, key));
  if (found.length > 1) return [heading(`${counted(found.length, "key")} start with ${key}`), mutantList(found)];
  return found.length ? sourceView(found[0]) : null;
}

// The file of `target`, with each mutant on its line. One mutant is current: it is marked, and the address names it.
function sourceView(target) {
  const inFile = mutants.filter((mutant) => mutant.file === target.file);
  const lines = sourceLines(target.file);
  const isPlaced = (mutant) => mutant.line >= 1 && mutant.line <= (lines?.length ?? 0);
  const onLine = groupBy(inFile.filter(isPlaced), (mutant) => mutant.line);
  const highlight = highlighter();
  const rows = (lines ?? []).map((text, index) => sourceRow(index + 1, highlight(text), onLine.get(index + 1), openAndChoose));
  const unplaced = inFile.filter((mutant) => !isPlaced(mutant)).sort((one, other) => (other === target) - (one === target));
  const steps = inFile.filter((mutant) => isPlaced(mutant) && isUndetected(mutant));
  const legend = element("span", { class: "legend" });
  const position = element("span", { class: "position", role: "status" });
  const stepButton = (words, key, direction) =>
    element("button", { onclick: () => step(direction), "aria-keyshortcuts": key }, `${words} `, element("kbd", {}, key));
  const view = element(
    "div",
    { onclick: chooseCard, onfocusin: chooseCard },
    heading(fileName(target.file)),
    element("p", { class: "muted" }, data.paths[target.file]),
    element(
      "div",
      { class: "controls sticky" },
      element("strong", {}, fileName(target.file)),
      steps.length > 0 && [position, element("span", {}, stepButton("Next", "n", 1), " ", stepButton("Previous", "p", -1))],
      legend,
    ),
    unplaced.length > 0 && [
      element("p", { class: "caution" }, lines ? "These mutants have no line in this file." : "This source file was not found."),
      mutantList(unplaced),
    ],
    lines && element("div", { class: "source" }, rows.map((row) => row.nodes)),
  );
  let current = target;

  function mark(mutant) {
    current = mutant;
    for (const card of view.querySelectorAll("article")) card.ariaCurrent = card.dataset.key === mutant.key ? "true" : null;
    legend.replaceChildren(...classLegend(mutant, inFile));
    const place = steps.indexOf(mutant) + 1;
    position.textContent = `${place ? `${number(place)} of ` : ""}${number(steps.length)} undetected`;
  }

  function choose(mutant) {
    mark(mutant);
    setAddress(["mutant", mutant.key]);
  }

  function openAndChoose(mutant) {
    rows[mutant.line - 1].open(mutant);
    choose(mutant);
  }

  // The cards keep their order, so that nothing moves under the pointer.
  function chooseCard(event) {
    const mutant = mutantsByKey.get(event.target.closest("article")?.dataset.key);
    if (mutant && mutant !== current) choose(mutant);
  }

  function step(direction) {
    const ahead = (mutant) => (inFile.indexOf(mutant) - inFile.indexOf(current)) * direction > 0;
    const ordered = direction > 0 ? steps : steps.toReversed();
    openAndChoose(ordered.find(ahead) ?? ordered[0]);
    rows[current.line - 1].marks.focus({ preventScroll: true });
    revealCurrent(view);
  }

  if (isPlaced(target)) rows[target.line - 1].open(target);
  mark(target);
  rows[target.line - 1]?.marks?.setAttribute("data-start", "");
  return view;
}

function sourceRow(lineNumber, code, onLine, choose) {
  if (!onLine) return { nodes: element("div", { class: "line", "data-line": lineNumber }, element("span"), element("code", {}, code)) };
  const sorted = [...onLine].sort(byUrgency);
  const cards = element("div", { class: "line-mutants", hidden: "" });
  const marks = element(
    "button",
    {
      class: "marks",
      "aria-expanded": false,
      "aria-label": `Line ${lineNumber}: ${sorted.map(verdictWords).join("; ")}`,
      title: sorted.map((mutant) => `${verdictWords(mutant)}: ${mutant.change}`).join("\n"),
      onclick: () => (cards.hidden ? choose(sorted[0]) : setOpen(false)),
    },
    sorted.map((mutant) => element("span", { class: `mark ${mutant.kind}` })),
  );
  function setOpen(isOpen) {
    cards.hidden = !isOpen;
    marks.setAttribute("aria-expanded", isOpen);
  }
  function open(first) {
    cards.replaceChildren(...[first, ...sorted.filter((mutant) => mutant !== first)].map((mutant) => mutantCard(mutant, { inSource: true })));
    setOpen(true);
  }
  const line = element("div", { class: `line ${sorted[0].kind}`, "data-line": lineNumber }, marks, element("code", {}, code));
  return { nodes: [line, cards], marks, open };
}

// The counts of the mutant's own class, as the Classes view has them. A file can hold several classes.
function classLegend(mutant, inFile) {
  const own = inFile.filter((each) => each.group === mutant.group).sort(byUrgency);
  const badges = [...groupBy(own, (each) => each.kind)].map(([kind, listed]) =>
    element("span", { class: `badge ${kind}` }, `${KINDS[kind]}: ${number(listed.length)}`),
  );
  const part = groups[mutant.group]?.name.split(".").pop() ?? "old code";
  return own.length < inFile.length ? [muted(`In ${part}:`), ...badges] : badges;
}
