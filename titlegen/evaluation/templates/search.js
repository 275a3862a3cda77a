// Search that is blind to case, accents and punctuation, and takes its words in any order.

const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const MARK_OR_SPACE = "[^\\p{L}\\p{M}\\p{N}\\n]";

function fold(text) {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|([ßæœøłđıς])/g, (_, letter) => LETTERS[letter] ?? "");
}

// A pattern for each word, to be tried on folded text. `g-shock` finds `G Shock` and `GShock` too, but `3.5` not `35`.
function searchPatterns(query) {
  return fold(query)
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const parts = word.split(new RegExp(MARK_OR_SPACE, "u")).filter(Boolean);
      if (!parts.length) return new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
      // One or two letters are inside nearly every text, so they must begin a word. Longer ones may be part of a compound.
      const start = /^[a-z]{1,2}$/.test(parts.join("")) ? "(?<![a-z])" : "";
      const joined = parts
        .join(" ")
        .replace(/(?<=\d) (?=\d)/g, `${MARK_OR_SPACE}+`)
        .replaceAll(" ", `${MARK_OR_SPACE}*`);
      return new RegExp(start + joined, "u");
    });
}

// The text as nodes, with what the patterns find in it marked.
function highlighted(text, patterns) {
  if (!patterns.length) return [text];
  const characters = [...text];
  const places = characters.flatMap((character, place) => Array(fold(character).length).fill(place));
  const folded = characters.map(fold).join("");
  const found = new Set();
  for (const pattern of patterns) {
    for (const match of folded.matchAll(new RegExp(pattern, `g${pattern.flags}`))) {
      for (const place of places.slice(match.index, match.index + match[0].length)) found.add(place);
    }
  }
  const runs = [];
  characters.forEach((character, place) => {
    if (runs.at(-1)?.isFound !== found.has(place)) runs.push({ isFound: found.has(place), text: "" });
    runs.at(-1).text += character;
  });
  return runs.map((run) => (run.isFound ? element("mark", {}, run.text) : run.text));
}
