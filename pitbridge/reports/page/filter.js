const FULL_KEY = /\b[0-9a-f]{16}\b/g;
const FILE = /([^\s("'`[]+\.(?:java|kt|groovy|scala))(?::(\d+))?(?![\w.])/g;
const SHORTEST_PREFIX = 4;

const hasKey = (mutant, prefix) => prefix.length >= SHORTEST_PREFIX && mutant.key.startsWith(prefix.toLowerCase());

// One of the two paths ends in the other, at a slash: Option.java is not HelpOption.java.
function isFile(file, typed) {
  const [own, other] = [data.paths[file], typed.replaceAll("\\", "/")].map((path) => `/${path.toLowerCase()}`);
  return own.endsWith(other) || other.endsWith(own);
}

// People paste whole lines from the terminal, a stack trace or a review. A key or a place in one settles what they mean.
function mutantFilter(typed) {
  const text = typed.toLowerCase();
  const keys = new Set(text.match(FULL_KEY));
  if (keys.size) return (mutant) => keys.has(mutant.key);
  const places = [...text.matchAll(FILE)].map(([, path, line]) => ({
    files: new Set([...data.paths.keys()].filter((file) => isFile(file, path))),
    line: Number(line),
  }));
  const isAt = (mutant) => places.some(({ files, line }) => files.has(mutant.file) && (!line || line === mutant.line));
  if (places.some((place) => place.line)) return isAt;
  const words = text.replace(FILE, " ").replace("pitbridge show", " ").replaceAll("`", " ").split(/\s+/).filter(Boolean);
  return (mutant) => {
    if (places.length && !isAt(mutant)) return false;
    if (!words.length) return true;
    const line = sourceLines(mutant.file)?.[mutant.line - 1];
    const own = [data.paths[mutant.file], mutant.method, mutant.change, mutant.operator, line].join(" ").toLowerCase();
    return words.every((word) => own.includes(word) || hasKey(mutant, word));
  };
}
