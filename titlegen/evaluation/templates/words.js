// A title as it is written, with its differences from another marked, and each word's sources in reach.

// Children that are text stay text. Those that are empty or false are left out.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

// For each of our words: "" where the other title has it in that place, or `respelled`, `moved` or `extra`.
function differences(words, others) {
  const [ours, theirs] = [words, others].map((list) => list.map((word) => word.toLowerCase()));
  // common[i][j] is the length of the longest common subsequence of ours from i and theirs from j.
  const common = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] = ours[i] === theirs[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const marks = [];
  const unaligned = [...theirs];
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    if (ours[i] === theirs[j]) {
      marks[i] = words[i++] === others[j] ? "" : "respelled";
      unaligned[j++] = null;
    } else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  return ours.map((word, place) => {
    if (place in marks) return marks[place];
    const other = unaligned.indexOf(word);
    if (other >= 0) unaligned[other] = null;
    return other >= 0 ? "moved" : "extra";
  });
}

// Words with no space between them, as in `G-Shock`, are one chunk: {gap, parts: [{gap, word, sources, mark}]}.
function chunks(text, words, marks) {
  const found = [];
  let end = 0;
  words.forEach(([word, sources], place) => {
    const start = text.indexOf(word, end);
    const gap = text.slice(end, start);
    const isNew = !found.length || /\s/.test(gap);
    if (isNew) found.push({ gap, parts: [] });
    found.at(-1).parts.push({ gap: isNew ? "" : gap, word, sources, mark: marks[place] });
    end = start + word.length;
  });
  return [found, text.slice(end)];
}

// The chunks of another text of which our words lack a part.
function lacking(words, otherText, otherWords) {
  const said = new Set(words.map(([word]) => word.toLowerCase()));
  return chunks(otherText, otherWords, [])[0]
    .filter(({ parts }) => parts.some((part) => !said.has(part.word.toLowerCase())))
    .map(({ parts }) => parts.map((part) => part.gap + part.word).join(""));
}

// The input's rows that hold all of a chunk or, where none does, those that hold a part of it.
function sourceRows(parts) {
  const lists = parts.map((part) => part.sources ?? []);
  const any = [...new Set(lists.flat())].sort((a, b) => a - b);
  const all = any.filter((row) => lists.every((list) => list.includes(row)));
  return all.length ? all : any;
}

// As in "from listings 1–3, 5" or "from brand".
function sourceText(parts, labels) {
  const unsupported = parts.filter((part) => !part.sources).map((part) => part.word);
  if (unsupported.length) return `the input lacks ${unsupported.join(", ")}`;
  if (!labels.length) return "a connecting word or unit";
  if (typeof labels[0] === "string") return `from ${labels.join(", ")}`;
  const runs = [];
  for (const label of labels) {
    if (runs.at(-1)?.at(-1) === label - 1) runs.at(-1).push(label);
    else runs.push([label]);
  }
  const ranges = runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", ")));
  return `from listing${labels.length > 1 ? "s" : ""} ${ranges.join(", ")}`;
}

// The title, and a list of its words' sources. Nothing is put between the words, so it reads as written.
function drawTitle(text, words, otherWords, inputs) {
  if (!text) return [element("p", { class: "text" }, element("em", {}, "no title"))];
  const own = words.map(([word]) => word);
  const [found, tail] = chunks(text, words, differences(own, otherWords ?? own));
  const title = element("p", { class: "text", dir: "auto" });
  const byOrigin = new Map();
  found.forEach(({ gap, parts }, place) => {
    const rows = sourceRows(parts);
    const origin = sourceText(
      parts,
      rows.map((row) => inputs[row][0]),
    );
    const pieces = parts.flatMap((part) => {
      const classes = [part.mark, part.sources ? "" : "unsupported"].join(" ").trim();
      return [part.gap, classes ? element("span", { class: classes }, part.word) : part.word];
    });
    const attributes = {
      class: "word",
      tabindex: place ? "-1" : "0",
      "data-rows": rows.join(" "),
      "aria-description": origin,
    };
    const word = element("span", attributes, pieces);
    title.append(gap, word);
    byOrigin.set(origin, [...(byOrigin.get(origin) ?? []), word.textContent]);
  });
  title.append(tail);
  const sources = [...byOrigin].map(([origin, said]) =>
    element("span", {}, element("b", {}, `${origin}:`), ` ${said.join(" · ")}`),
  );
  return [title, element("p", { class: "sources" }, sources)];
}

// A title is one stop for Tab, and the arrow keys move within it. The word in focus or under the pointer lights its rows.
function followWords(list) {
  const light = ({ target }) => {
    for (const row of list.querySelectorAll(".lit")) row.classList.remove("lit");
    const word = target.closest(".word") ?? list.querySelector(".word:focus");
    const rows = word?.closest("article").querySelector("dl").children;
    for (const row of word?.dataset.rows?.split(" ") ?? []) rows[row].classList.add("lit");
  };
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) list.addEventListener(type, light);
  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(".word") || event.altKey || event.metaKey) return;
    const words = [...event.target.parentNode.children];
    const place = words.indexOf(event.target);
    const next = words[{ ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: words.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
}
