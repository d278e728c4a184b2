const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends final finally
   float for if implements import instanceof int interface long native new package private protected public record
   return short static super switch synchronized this throw throws transient try var void volatile while yield`.split(/\s+/),
);
const TOKEN = /\/\/.*|\/\*|"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+/g;
const CLOSERS = new Map([["/*", "*/"], ['"""', '"""']]);

// Marks that reorder text could make a line read as something else than what is compiled.
const INVISIBLE = /[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const spelt = (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0");

function tokenClass(token) {
  if (token.startsWith("/")) return "comment";
  if (/^["'\d]|^(true|false|null)$/.test(token)) return "literal";
  return KEYWORDS.has(token) ? "keyword" : null;
}

// Returns a function that colours a file's lines in turn, since comments and text blocks span lines.
function highlighter() {
  let opener = null;
  return (rawLine) => {
    const line = rawLine.replace(INVISIBLE, spelt);
    const parts = [];
    let done = 0;
    function colour(start, end, name) {
      parts.push(line.slice(done, start), element("span", { class: name }, line.slice(start, end)));
      done = end;
    }
    function colourBlock(start, contentStart) {
      const closer = CLOSERS.get(opener);
      const found = line.indexOf(closer, contentStart);
      colour(start, found < 0 ? line.length : found + closer.length, tokenClass(opener));
      if (found >= 0) opener = null;
    }
    if (opener) colourBlock(0, 0);
    TOKEN.lastIndex = done;
    for (let token; (token = TOKEN.exec(line)); TOKEN.lastIndex = Math.max(done, TOKEN.lastIndex)) {
      if (CLOSERS.has(token[0])) {
        opener = token[0];
        colourBlock(token.index, TOKEN.lastIndex);
      } else if (tokenClass(token[0])) colour(token.index, TOKEN.lastIndex, tokenClass(token[0]));
    }
    return [parts, line.slice(done)];
  };
}
