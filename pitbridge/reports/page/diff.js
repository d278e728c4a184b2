const SIGN_CLASSES = { "-": "removed", "+": "added", "^": "pointer" };

// The part of `text` that `other` lacks, widened to whole words and operators.
function changedPart(text, other) {
  const [own, others] = [text, other].map((each) => each.match(/[\w$]+|[<>=!&|+*/%^-]+|[^]/gu) ?? []);
  const shortest = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < shortest && own[start] === others[start]) start++;
  while (end < shortest - start && own.at(-1 - end) === others.at(-1 - end)) end++;
  const [before, changed, after] = [own.slice(0, start), own.slice(start, own.length - end), own.slice(own.length - end)];
  return [before.join(""), changed.length > 0 && element("mark", {}, changed.join("")), after.join("")];
}

// `lines` each have a sign, a number and a text.
function diffBlock(lines) {
  const [removed, added] = ["-", "+"].map((wanted) => lines.filter(([sign]) => sign === wanted).map(([, , text]) => text));
  const isOneForOne = removed.length === 1 && added.length === 1;
  const rows = lines.map(([sign, lineNumber, text]) => {
    const other = { "-": added[0], "+": removed[0] }[sign];
    const shown = isOneForOne && other !== undefined ? changedPart(text, other) : text;
    const gutter = element("span", { class: "gutter" }, `${lineNumber || ""} ${sign === "^" ? " " : sign}`);
    return element("div", { class: SIGN_CLASSES[sign] }, gutter, element("code", {}, shown));
  });
  return element("div", { class: "diff" }, rows);
}
