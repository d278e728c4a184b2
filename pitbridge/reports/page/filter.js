const FULL_KEY = /\b[0-9a-f]{16}\b/g;
// `:27`, or GitHub's `#L27` and `#L27-L30`, in lower case.
const LINES = String.raw`(?::|#l)(\d+)(?:c\d+)?(?:-l?(\d+)(?:c\d+)?)?`;
const FILE = new RegExp(String.raw`([^\s("'\x60[]+\.(?:java|kt|groovy|scala))(?:${LINES})?(?![\w.])`, "g");
const CLASS_AT_LINE = new RegExp(String.raw`([\p{L}\d_$.]+)${LINES}`, "gu");
const SHORTEST_PREFIX = 4;

const hasKey = (mutant, prefix) => prefix.length >= SHORTEST_PREFIX && mutant.key.startsWith(prefix.toLowerCase());

// One of the two paths ends in the other, at a slash: Option.java is not HelpOption.java.
function isFile(file, typed) {
  const [own, other] = [data.paths[file], typed.replaceAll("\\", "/")].map((path) => `/${path.toLowerCase()}`);
  return own.endsWith(other) || other.endsWith(own);
}

// `shop.Cart$Tax#rate` and `shop.Cart.Tax.rate` are one name.
const dotted = (name) => name.toLowerCase().replace(/[$#]|::/g, ".").replace(/\(\)$|\.\*$/, "");
const fullName = (mutant) => (mutant.fullName ??= dotted(`${mutant.className}.${mutant.methodName}`));

// A package, class or method by its full name, which ends at a dot: shop.Cart is not shop.CartItem. Null if there is none.
function namedCode(word) {
  const name = dotted(word);
  const isIn = (mutant) => `${fullName(mutant)}.`.startsWith(`${name}.`);
  return name.includes(".") && mutants.some(isIn) ? isIn : null;
}

// The files and lines that `text` names, each as a test of a mutant.
function placesIn(text) {
  const onLines = (isIn, first, last = first) => ({
    hasLine: Boolean(first),
    holds: (mutant) => (!first || (mutant.line >= Number(first) && mutant.line <= Number(last))) && isIn(mutant),
  });
  const inFiles = [...text.matchAll(FILE)].map(([, path, first, last]) => {
    const files = new Set([...data.paths.keys()].filter((file) => isFile(file, path)));
    return onLines((mutant) => files.has(mutant.file), first, last);
  });
  const inClasses = [...text.replace(FILE, " ").matchAll(CLASS_AT_LINE)].flatMap(([, typed, first, last]) => {
    const name = dotted(typed);
    const isIn = (mutant) => `.${fullName(mutant)}.`.includes(`.${name}.`) || fileName(mutant.file).toLowerCase().startsWith(`${name}.`);
    // Otherwise it is a piece of code, such as `a?b:1`.
    return mutants.some(isIn) ? [onLines(isIn, first, last)] : [];
  });
  return [...inFiles, ...inClasses];
}

function hasWords(mutant, words) {
  if (!words.length) return true;
  const line = sourceLines(mutant.file)?.[mutant.line - 1];
  const own = [data.paths[mutant.file], mutant.module, mutant.method, mutant.change, mutant.operator, line].join(" ").toLowerCase();
  const isInName = (word) => /\w/.test(word) && fullName(mutant).includes(dotted(word));
  return words.every((word) => own.includes(word) || isInName(word) || hasKey(mutant, word));
}

// People paste whole lines from the terminal, a stack trace or a review. A key or a line in one settles what they mean.
function mutantFilter(typed) {
  const text = typed.toLowerCase().replace("pitbridge show", " ").replaceAll("`", " ");
  const keys = new Set(text.match(FULL_KEY));
  if (keys.size) return (mutant) => keys.has(mutant.key);
  // Names go first, because a package such as `org.acme.scala` looks like a file.
  const parts = text.split(/\s+/).map((word) => ({ word, isIn: namedCode(word) }));
  const rest = parts.flatMap(({ word, isIn }) => (isIn ? [] : word)).join(" ");
  const places = placesIn(rest);
  const isAt = (mutant) => !places.length || places.some((place) => place.holds(mutant));
  if (places.some((place) => place.hasLine)) return isAt;
  const words = rest.replace(FILE, " ").split(/\s+/).filter(Boolean);
  return (mutant) => parts.every(({ isIn }) => !isIn || isIn(mutant)) && isAt(mutant) && hasWords(mutant, words);
}
