// One record's card: its input on one side, and on the other its references and the chosen systems' titles.

const LONG_INPUT = 10; // rows; more of them scroll inside the card
const MOST_LEFT_OUT = 12; // words

const number = (value) => value.toLocaleString("en");

function drawCard(entry, data, chosen, patterns) {
  const record = { ...entry, ...JSON.parse(entry.details) };
  const groups = writers(record, data, chosen);
  const first = record.titles[groups[0][0]];
  const lines = [
    record.before && line("before", element("p", { class: "text", dir: "auto" }, record.before)),
    ...referenceLines(record),
    ...groups.map((systems) => titleLine(record, systems, first, data, chosen)),
  ];
  const titles = element("div", { class: "titles" }, lines);
  return element("article", {}, drawInput(record, data, chosen, patterns), titles);
}

function line(names, body, style = "") {
  return element(
    "div",
    { class: `line ${style}` },
    element("div", { class: "names" }, names),
    element("div", {}, body),
  );
}

// What is said of all references stands under the last.
function referenceLines({ references, referenceCount, texts, words, inputs, needs, never }) {
  const part = references.length < referenceCount && `${references.length} of ${number(referenceCount)} references`;
  const notes = [note("Shown", [part]), note("Must say", needs), note("Must not say", never)];
  return references.map((text) => {
    const title = drawTitle(texts[text], words[text], null, inputs);
    return line("reference", text === references.at(-1) ? [...title, ...notes] : title, "reference");
  });
}

// It is marked against its rival where two systems are compared, or else the nearest reference or the first title.
function titleLine(record, systems, first, data, chosen) {
  const [system] = systems;
  const own = record.titles[system];
  const rival = chosen.isPair ? record.titles[chosen.shown.find((other) => other !== system)] : null;
  const other = rival?.text ?? record.nearest[own.text] ?? first.text;
  const others = record.words[other].map(([word]) => word);
  const isLacking = !rival && record.texts[own.text];
  const lacks = isLacking ? lacking(record.words[own.text], record.texts[other], record.words[other]) : [];
  const faults = own.faults.filter((fault) => fault !== "omitted");
  const names = systems.map((writer) => data.systems[writer].name).join(", ");
  return line(own.rank < rival?.rank ? [names, " ", element("b", { class: "wins" }, "wins")] : names, [
    ...drawTitle(record.texts[own.text], record.words[own.text], others, record.inputs),
    ...flagNotes(own, record.disputed[system], data),
    note("Added", record.added[system], " · "),
    note("Removed", record.removed[system], " · "),
    own.flags.includes("unsure") && note("Sellers also say", leftOut(record.texts[own.text], record.inputs), " · "),
    confidenceNote(systems, record, data),
    note("BLEU-2", [own.score?.toFixed(2)]),
    note("Likeness to the listings", [rival && record.likeness[system]?.toFixed(2)]),
    note("Lacks", lacks, " "),
    note("Omits", record.omits[own.text]),
    note("Faults", faults),
  ]);
}

// Systems share a line only if they agree on the title and on its flags.
function writers(record, data, chosen) {
  const groups = new Map();
  for (const system of chosen.shown) {
    const { text, flags } = record.titles[system];
    const key = JSON.stringify([text, flags, record.disputed[system]]);
    const isRepeat = data.systems[system].role === "suggestions" && text === record.titles[system - 1].text;
    const isIdle = isRepeat || (data.systems[system].role === "oracle" && !record.texts[text]);
    if (!isIdle || chosen.judged.includes(system)) groups.set(key, [...(groups.get(key) ?? []), system]);
  }
  return [...groups.values()];
}

function note(label, values, separator = ", ") {
  const text = values.filter(Boolean).join(separator);
  return text && element("small", {}, element("b", {}, label), ` ${text}`);
}

// What an unsure title may be missing: the listings' other words, those of most sellers first.
function leftOut(title, inputs) {
  const wordsOf = (text) => text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:[.,][0-9]+)?/gu) ?? [];
  const said = new Set(wordsOf(title.toLowerCase()));
  const found = new Map();
  for (const word of inputs.flatMap(([, text]) => wordsOf(text))) {
    const key = word.toLowerCase();
    if (!said.has(key)) found.set(key, [...(found.get(key) ?? []), word]);
  }
  const ranked = [...found.values()].sort((one, other) => other.length - one.length);
  return ranked.slice(0, MOST_LEFT_OUT).map(([word]) => word);
}

function confidenceNote(systems, record, data) {
  const values = systems.map((system) => {
    const value = record.titles[system].confidence?.toFixed(2);
    return value && `${value} of 1${systems.length > 1 ? ` (${data.systems[system].name})` : ""}`;
  });
  const text = values.filter(Boolean).join(", ");
  return note("Confidence", [text && `${text}, by the system’s own estimate`]);
}

function flagNotes(title, disputed, data) {
  const notes = title.flags.map((flag) =>
    element("p", { class: "flag" }, element("b", {}, flag), ` ${data.flags[flag]}`),
  );
  if (disputed.length) {
    const values = element("p", { class: "flag disputed" }, "Disputed: ", element("b", {}, disputed.join("; ")));
    notes.splice(title.flags.indexOf("conflict") + 1, 0, values);
  }
  return notes;
}

function drawInput(record, data, chosen, patterns) {
  const rows = record.inputs.map(([label, text]) =>
    element("div", {}, element("dt", {}, String(label)), element("dd", { dir: "auto" }, highlighted(text, patterns))),
  );
  const isReady = chosen.judged.every((system) => record.titles[system].ready);
  const facts = [record.lang !== "unknown" && data.languages[record.lang], record.source].filter(Boolean);
  return element(
    "div",
    { class: "input" },
    element(
      "h4",
      {},
      element("span", { class: "id" }, highlighted(record.id, patterns)),
      " ",
      element("small", {}, facts.join(" · ")),
      " ",
      !isReady && element("span", { class: "badge" }, "Needs a look"),
    ),
    rows.length > 0 && element("p", { class: "small" }, inputHeading(record)),
    element("dl", rows.length > LONG_INPUT ? { class: "long", tabindex: "0" } : {}, rows),
    record.problem && element("p", { class: "flag" }, `The problem: ${record.problem}`),
  );
}

function inputHeading({ inputs, inputCount, before }) {
  if (typeof inputs[0][0] === "string") return `The ${before ? "product" : "page"}’s attributes`;
  if (inputs.length < inputCount) return `${inputs.length} of ${number(inputCount)} sellers’ listings`;
  return inputCount > 1 ? `${inputCount} sellers’ listings` : "The only listing";
}
