const STATUS_WORDS = {
  KILLED: "Killed",
  TIMED_OUT: "Timed out",
  MEMORY_ERROR: "Ran out of memory",
  RUN_ERROR: "Crashed",
  NON_VIABLE: "Not viable",
  EQUIVALENT: "Equivalent",
  SURVIVED: "Survived",
  NO_COVERAGE: "Not covered",
  STARTED: "No verdict",
};
const ACCEPTED_WORDS = { SURVIVED: "Accepted survivor", NO_COVERAGE: "Accepted, not covered" };

const PROVED = "Proved: in every test that reaches it, the mutant would give the same values as the original. So it needed no run.";
const COPIED_MILLISECONDS = 1500;

function verdictWords(mutant) {
  if (mutant.kind === "inferred") {
    if (["", "STARTED"].includes(mutant.inferredStatus)) return "Not run";
    return `Not run, inferred ${mutant.inferredStatus === "SURVIVED" ? "to survive" : "to be detected"}`;
  }
  if (mutant.kind === "equivalent") return "Equivalent (proved)";
  const words = mutant.kind === "accepted" ? ACCEPTED_WORDS[mutant.status] : STATUS_WORDS[mutant.status || "STARTED"];
  return ["proved", "reused"].includes(mutant.source) ? `${words} (${mutant.source})` : words;
}

const badge = (mutant) => element("span", { class: `badge ${mutant.kind}` }, verdictWords(mutant));
const tags = (mutant) =>
  runLists.filter((list) => list.tag && list.keys.has(mutant.key)).map((list) => element("span", { class: `tag ${list.name}` }, list.tag));

// One mutant. Away from its source it also says where it is, and quotes its line.
function mutantCard(mutant, { inSource = false } = {}) {
  const line = inSource || mutant.diff ? null : sourceLines(mutant.file)?.[mutant.line - 1];
  const proof = Object.hasOwn(data.equivalents, mutant.key) && data.equivalents[mutant.key];
  const isChange = ([sign], place) => sign !== " " || mutant.diff[place + 1]?.[0] === "^";
  return element(
    "article",
    { class: `mutant ${mutant.kind}`, "data-key": mutant.key },
    element(
      "div",
      { class: "title" },
      badge(mutant),
      tags(mutant),
      element("strong", {}, mutant.change),
      muted(`in ${mutant.method}`),
      !inSource && placeLink(mutant),
    ),
    line && element("code", { class: "excerpt" }, highlighter()(line.trim())),
    mutant.diff && diffBlock(inSource ? mutant.diff.filter(isChange) : mutant.diff),
    mutant.caveat && element("p", {}, mutant.caveat),
    mutant.reason && element("p", { class: "reason" }, withCode(mutant.reason)),
    mutant.extend?.length > 0 && testsToExtend(mutant.extend),
    mutant.suggestion && suggestion(mutant.suggestion),
    mutant.whyLow && isUndetected(mutant) && element("p", { class: "muted" }, `Ranked low: ${mutant.whyLow}.`),
    proof ? element("p", {}, `No test can detect it, because ${proof}.`) : mutant.source === "proved" && element("p", { class: "muted" }, PROVED),
    Object.hasOwn(data.accepted, mutant.key) && mutant.kind !== "detected" && element("p", {}, `Accepted: ${data.accepted[mutant.key]}`),
    mutant.editedTest && editedTest(mutant),
    mutant.note && !proof && element("p", {}, mutant.note),
    coveringTests(mutant),
    facts(mutant),
  );
}

function placeLink(mutant) {
  const module = hasModules && [element("span", { class: "module muted" }, moduleName(mutant.module)), " "];
  return element("span", { class: "place", title: data.paths[mutant.file] }, module, link(["mutant", mutant.key], placeOf(mutant)));
}

function editedTest(mutant) {
  const before = mutant.wasUndetected && mutant.kind !== "detected" ? " It was undetected before the change too." : "";
  return element("p", {}, "Old code, brought in by the edit of ", element("code", {}, mutant.editedTest), `.${before}`);
}

// What stands between two backticks is code.
const withCode = (text) => text.split(/`([^`]+)`/).map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));

function testsToExtend(tests) {
  const items = tests.map(([name, place]) => element("li", {}, element("code", {}, name), place && [" ", muted(place)]));
  return element("div", { class: "extend" }, "Tests to extend:", element("ol", {}, items));
}

function suggestion({ test, code }) {
  const words = ["This kills it, as ", element("code", {}, test), ". Check that the expected value is right."];
  return element("div", { class: "suggestion" }, element("p", {}, words), element("code", { class: "excerpt" }, code));
}

function coveringTests(mutant) {
  const listed = data.testsOfSurvivors[mutant.row];
  if (!listed) return null;
  const unlisted = mutant.testCount - listed.length;
  const outcome = mutant.source === "proved" ? "cannot detect it" : "passed";
  const fill = () =>
    details.append(
      element(
        "ul",
        { class: "tests", tabindex: listed.length > 10 ? 0 : null },
        listed.map((test) => element("li", {}, data.tests[test])),
        unlisted > 0 && element("li", { class: "muted" }, `and ${number(unlisted)} more`),
      ),
    );
  const details = element("details", {}, element("summary", {}, `${counted(mutant.testCount, "covering test")} ${outcome}`));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

function facts(mutant) {
  const size = clusters.get(mutant.cluster)?.length ?? 0;
  const role = mutant.representative ? "represents" : "in";
  const showsTests = mutant.row in data.testsOfSurvivors || mutant.status === "NO_COVERAGE";
  return element(
    "div",
    { class: "facts" },
    mutant.killer && mutant.kind === "detected" && element("span", {}, "Detected by ", element("code", {}, mutant.killer)),
    !showsTests && element("span", {}, counted(mutant.testCount, "covering test")),
    size > 1 && link(["cluster", mutant.cluster], `${role} a cluster of ${number(size)}`),
    element("span", {}, mutant.operator),
    copyable(`pitbridge show ${mutant.key}`),
  );
}

function copyable(text) {
  const code = element("code", {}, text);
  async function copy() {
    // Where the clipboard is out of reach, the selection is left for the reader to copy.
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
  }
  const button = element("button", { onclick: copy, "aria-label": `Copy ${text}` }, "Copy");
  return element("span", {}, code, " ", button);
}
