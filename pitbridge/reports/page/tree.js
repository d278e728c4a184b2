// Above this many classes the packages start closed.
const MOST_CLASSES_OPEN = 200;

const TREE_COLUMNS = [
  { title: "Name", value: (group) => group.name, firstOrder: 1 },
  { title: "Score", value: (group) => group.figures?.[0], firstOrder: 1 },
  { title: "Mutants", value: (group) => group.mutants, firstOrder: -1, numeric: true },
  { title: "Survivors found", value: (group) => group.survivors, firstOrder: -1, numeric: true },
  { title: "Not covered", value: (group) => group.uncovered, firstOrder: -1, numeric: true },
  { title: "Not run", value: (group) => group.inferred, firstOrder: -1, numeric: true },
].filter((column) => isSampled || column.title !== "Not run");

function groupScore(group) {
  if (!group.figures) return muted("too few run");
  const [score, low, high] = group.figures;
  const [scoreText, lowText, highText] = group.texts;
  const interval = element("span", { class: "interval" });
  const point = element("span", { class: "point" });
  Object.assign(interval.style, { left: `${low}%`, width: `${high - low}%` });
  point.style.left = `${score}%`;
  const range = element("span", { class: "range" }, interval, point);
  return group.exact ? [range, scoreText] : [range, `≈ ${scoreText} `, muted(`(${lowText} to ${highText})`)];
}

function classesView(filter) {
  const roots = groups.filter((group) => group.parent === null);
  const few = groups.filter((group) => group.level === "class").length <= MOST_CLASSES_OPEN;
  const open = new Set(few ? groups : roots);
  let sorting = { column: TREE_COLUMNS[0], order: 1 };
  const body = element("tbody", { onkeydown: moveByArrowKey });
  const search = searchBox("Filter by name", filter, () => {
    setAddress(["classes", search.value].filter(Boolean));
    filterRows();
  });
  const headers = TREE_COLUMNS.map((column) =>
    element("th", { class: column.numeric ? "number" : null }, element("button", { onclick: () => sortBy(column) }, column.title)),
  );

  function filterRows() {
    // A match must not stay hidden in a closed package.
    if (search.value) for (const group of groups) if (matches(group)) open.add(group);
    refresh();
  }

  function matches(group) {
    const [name, typed] = [group.name.toLowerCase(), search.value.trim().toLowerCase()];
    const [, file] = typed.match(/([\w$]+)\.(?:java|kt|groovy|scala)\b/) ?? [];
    const isNamed = file ? group.level === "class" && name.split(".").pop().split("$")[0] === file : name.includes(typed);
    return isNamed || group.children.some(matches);
  }

  function sortBy(column) {
    sorting = { column, order: sorting.column === column ? -sorting.order : column.firstOrder };
    refresh();
  }

  // A group without a score comes last in either order.
  function compare(one, other) {
    const [a, b] = [one, other].map(sorting.column.value);
    return (a === undefined) - (b === undefined) || sorting.order * ((a > b) - (a < b));
  }

  function toggle(group, event) {
    const position = event.target.closest("tr").sectionRowIndex;
    if (!open.delete(group)) open.add(group);
    refresh();
    body.rows[position].querySelector("button").focus();
  }

  function label(group) {
    if (group.level === "class") return link(["class", group.module, group.name], group.name.split(".").pop());
    const name = group.level === "module" ? moduleName(group.name) : group.name || "(default package)";
    return element("button", { class: "branch", "aria-expanded": open.has(group), onclick: (event) => toggle(group, event) }, name);
  }

  function rows(siblings, depth) {
    return siblings.filter(matches).sort(compare).flatMap((group) => [
      element(
        "tr",
        { "data-depth": depth },
        element("td", { class: `depth-${depth}` }, label(group)),
        element("td", { class: "figure" }, groupScore(group)),
        TREE_COLUMNS.filter((column) => column.numeric).map((column) => numberCell(column.value(group))),
      ),
      ...(open.has(group) ? rows(group.children, depth + 1) : []),
    ]);
  }

  function refresh() {
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[TREE_COLUMNS.indexOf(sorting.column)].setAttribute("aria-sort", sorting.order > 0 ? "ascending" : "descending");
    body.replaceChildren(...rows(roots, 0));
  }

  filterRows();
  const legend = isSampled && muted("≈ marks an estimate, followed by its 95% interval.");
  return [heading("Classes"), element("div", { class: "controls" }, search, legend), table(element("tr", {}, headers), body)];
}

function moveByArrowKey(event) {
  // Alt with an arrow is the browser's own back and forward.
  if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const row = event.target.closest("tr");
  const expanded = event.target.getAttribute("aria-expanded");
  const focus = (target) => target?.querySelector("a, button").focus();
  if (expanded === { ArrowLeft: "true", ArrowRight: "false" }[event.key]) event.target.click();
  else if (event.key === "ArrowUp") focus(row.previousElementSibling);
  else if (event.key === "ArrowDown" || (event.key === "ArrowRight" && expanded)) focus(row.nextElementSibling);
  else if (event.key === "ArrowLeft") {
    let above = row;
    while (above && above.dataset.depth >= row.dataset.depth) above = above.previousElementSibling;
    focus(above);
  }
}
