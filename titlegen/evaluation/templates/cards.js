// One record's card: its input on one side, and on the other its references and the chosen systems' titles.

const LONG_INPUT = 10; // rows; more of them scroll inside the card

const number = (value) => value.toLocaleString("en");

function drawCard(record, data, chosen, patterns) {
  const details = JSON.parse(record.details);
  const wordsOf = (text) => details.words[text].map(([word]) => word);
  const title = (text, other) => drawTitle(record.texts[text], details.words[text], other, record.inputs);

  const lines = details.references.map((text) =>
    element(
      "div",
      { class: "line reference" },
      element("div", { class: "names" }, "reference"),
      element("div", {}, title(text)),
    ),
  );
  if (details.references.length < details.referenceCount) {
    lines.push(
      element("p", { class: "small" }, `${details.references.length} of ${number(details.referenceCount)} references`),
    );
  }
  lines
    .at(-1)
    ?.lastChild.after(
      element("div", { class: "checklist" }, note("Must say", details.needs), note("Must not say", details.never)),
    );

  const groups = writers(record, details, data, chosen);
  for (const systems of groups) {
    const own = record.titles[systems[0]];
    const rival = chosen.isPair ? record.titles[chosen.shown.find((system) => system !== systems[0])] : null;
    const other = rival?.text ?? details.nearest[own.text] ?? record.titles[groups[0][0]].text;
    const said = new Set(wordsOf(own.text).map((word) => word.toLowerCase()));
    const lacks = rival || !said.size ? [] : wordsOf(other).filter((word) => !said.has(word.toLowerCase()));
    const names = element("div", { class: "names" }, systems.map((system) => data.systems[system].name).join(", "));
    if (own.rank < rival?.rank) names.append(" ", element("b", { class: "wins" }, "wins"));
    const notes = [
      confidenceNote(systems, record, data),
      note("BLEU-2", [own.score?.toFixed(2)]),
      note("Lacks", lacks, " "),
      note("Omits", details.omits[own.text]),
      note("Likeness to the listings", [rival && details.likeness[systems[0]]?.toFixed(2)]),
      note(
        "Faults",
        own.faults.filter((fault) => fault !== "omitted"),
      ),
    ];
    const body = [...title(own.text, wordsOf(other)), ...flagNotes(own, details.disputed[systems[0]], data), ...notes];
    lines.push(element("div", { class: "line" }, names, element("div", {}, body)));
  }
  return element(
    "article",
    {},
    drawInput(record, details, data, chosen, patterns),
    element("div", { class: "titles" }, lines),
  );
}

// Systems share a line only if they agree on the title and on its flags.
function writers(record, details, data, chosen) {
  const groups = new Map();
  for (const system of chosen.shown) {
    const { text, flags } = record.titles[system];
    const key = JSON.stringify([text, flags, details.disputed[system]]);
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

function drawInput(record, details, data, chosen, patterns) {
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
    rows.length > 0 && element("p", { class: "small" }, inputHeading(record, details)),
    element("dl", rows.length > LONG_INPUT ? { class: "long", tabindex: "0" } : {}, rows),
    details.problem && element("p", { class: "flag" }, `The problem: ${details.problem}`),
  );
}

function inputHeading(record, { inputCount }) {
  if (typeof record.inputs[0][0] === "string") return "The page’s attributes";
  if (record.inputs.length < inputCount) return `${record.inputs.length} of ${number(inputCount)} sellers’ listings`;
  return inputCount > 1 ? `${inputCount} sellers’ listings` : "The only listing";
}
