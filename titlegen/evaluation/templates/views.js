// Which records a choice of systems, view and filters gives, and in what order.

// `judged` are the systems that views and flags go by. With all of them shown, the oracle is not among those.
function chooseSystems(data, first, second) {
  const names = data.systems.map((system) => system.name);
  const named = [...new Set([first, second])].map((name) => names.indexOf(name)).filter((system) => system >= 0);
  const shown = named.length ? named : [...names.keys()];
  const judged = named.length ? named : shown.filter((system) => data.systems[system].role === "system");
  return { named: named.map((system) => names[system]), shown, judged, isPair: named.length === 2 };
}

// Each view has a label, the records that it `has`, and perhaps a number to sort them `by`, lowest first.
function views(data, { judged, isPair }) {
  const any = (test) => (record) => judged.some((system) => test(record.titles[system]));
  const each = (record, key) => judged.map((system) => record.titles[system][key]).filter((value) => value !== null);
  const sureness = (record) => Math.min(2, ...each(record, "confidence"));
  const gap = (record) => Math.min(1, ...each(record, "score")) - Math.max(0, ...each(record, "score"));
  const differ = (record) => judged.some((system) => record.titles[system].text !== record.titles[judged[0]].text);
  const needsLook = any((title) => !title.ready);
  const fault = (label, name) => ({ label, has: any((title) => title.faults.includes(name)) });
  const wins = (winner, loser) => ({
    label: `${data.systems[winner].name} wins`,
    has: (record) => record.titles[winner].rank < record.titles[loser].rank,
    by: gap,
  });
  const [first, second] = judged;
  return {
    "": { label: "All records", has: () => true },
    look: { label: "Need a look", has: needsLook, by: sureness },
    ready: { label: "Can be published", has: (record) => !needsLook(record) },
    changed: { label: "Changed", has: any((title) => title.changed), by: sureness },
    flagged: { label: "Flagged", has: any((title) => title.flags.length), by: sureness },
    ...(isPair && {
      first: wins(first, second),
      second: wins(second, first),
      tie: {
        label: "Neither wins",
        has: (record) => differ(record) && record.titles[first].rank === record.titles[second].rank,
      },
      same: { label: "Same title", has: (record) => !differ(record) },
    }),
    differ: { label: "The titles differ", has: differ, by: gap },
    unsure: { label: "Least sure first", has: any((title) => title.confidence !== null), by: sureness },
    lowest: {
      label: "Lowest scores first",
      has: any((title) => title.score !== null),
      by: (record) => each(record, "score").reduce((sum, score) => sum + score),
    },
    invented: fault("With invented words", "invented"),
    omitted: fault("With omitted slots", "omitted"),
    brand: fault("With a changed brand", "changed-brand"),
    incomplete: fault("Incomplete", "incomplete"),
    noisy: fault("Noisy", "noisy"),
    rambling: fault("Rambling", "rambling"),
    broken: fault("Broken", "broken"),
    misspelled: fault("Misspelled", "misspelled"),
    random: { label: "In random order", has: () => true, by: (record) => (Math.sin(record.place + 1) * 1e6) % 1 },
  };
}

// For each filter, the values that a record has.
function filters({ judged }) {
  return {
    flag: (record) => judged.flatMap((system) => record.titles[system].flags),
    lang: (record) => [record.lang],
    source: (record) => (record.source === null ? [] : [record.source]),
    category: (record) => (record.category === null ? [] : [record.category]),
  };
}

// An entry is a record, or stands for `count` like records that the page has no room for.
const total = (entries) => entries.reduce((sum, entry) => sum + (entry.count ?? 1), 0);

// Each value of a filter with its number of records, the commonest first.
function valueCounts(entries, valuesOf) {
  const counts = new Map();
  for (const entry of entries) {
    valuesOf(entry).forEach((value, place, values) => {
      if (values.indexOf(value) === place) counts.set(value, (counts.get(value) ?? 0) + (entry.count ?? 1));
    });
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// The entries that pass every filter and the search. Only those that the page holds can be searched.
function passing(entries, chosen, state, patterns) {
  const active = Object.entries(filters(chosen)).filter(([name]) => state[name]);
  return entries.filter(
    (entry) =>
      active.every(([name, valuesOf]) => valuesOf(entry).includes(state[name])) &&
      patterns.every((pattern) => entry.searched && pattern.test(entry.searched)),
  );
}

function sorted(records, by) {
  if (!by) return records;
  return records
    .map((record) => [by(record), record])
    .sort((a, b) => a[0] - b[0])
    .map(([, record]) => record);
}
