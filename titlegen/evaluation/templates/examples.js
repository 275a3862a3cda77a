// A section's controls and list. The address holds the state: a control changes it, and all else is drawn from it.

const PAGE_SIZE = 20;

class Examples {
  constructor(root, data) {
    const section = root.closest("section");
    Object.assign(this, { root, data, prefix: root.dataset.prefix, entries: [...data.records, ...data.others] });
    this.part = (name) => section.querySelector(`[data-part=${name}]`);
    this.controls = Object.fromEntries(
      [...section.querySelectorAll("[name]")].map((control) => [control.name, control]),
    );
    data.records.forEach((record, place) => {
      record.place = place;
      record.searched = fold([record.id, ...record.inputs.map(([, text]) => text), ...record.texts].join("\n"));
    });

    section.addEventListener("input", ({ target }) => target.name !== "page" && this.change(target));
    this.controls.page.addEventListener("change", ({ target }) => this.turnTo(target.value));
    this.controls.q.addEventListener("keydown", ({ key }) => key === "Enter" && this.reveal(true));
    this.part("previous").onclick = () => this.turnTo(this.page - 1);
    this.part("next").onclick = () => this.turnTo(this.page + 1);
    section.addEventListener("click", (event) => {
      const link = event.target.closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(this.stateIn(link.hash));
      this.reveal(true);
    });
    addEventListener("popstate", () => this.draw());
    followWords(this.part("cards"));
    this.draw();
    if (Object.values(this.stateIn(location.hash)).some(Boolean)) this.reveal(false);
  }

  stateIn(hash) {
    const given = new URLSearchParams(hash.slice(1));
    return Object.fromEntries(Object.keys(this.controls).map((name) => [name, given.get(this.prefix + name) ?? ""]));
  }

  // The address with this section's state replaced, and the other sections' kept.
  address(state) {
    const given = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
    for (const name of Object.keys(this.controls)) {
      if (state[name]) given.set(this.prefix + name, state[name]);
      else given.delete(this.prefix + name);
    }
    return `#${given}`;
  }

  // A search is one step of the history, however many keys it took.
  go(state, isTyping = false) {
    const address = this.address(state);
    const typist = isTyping ? this.prefix : null;
    if (isTyping && history.state === typist) history.replaceState(typist, "", address);
    else if (address !== (location.hash || "#")) history.pushState(typist, "", address);
    this.draw();
  }

  change({ name, value, checked }) {
    if (name === "sources") return this.go({ ...this.state, sources: checked ? "shown" : "" });
    const state = { ...this.state, [name]: value, page: "" };
    if (name === "system" && !value) state.against = "";
    if (name === "against") state.system ||= this.data.systems.find((system) => system.name !== value).name;
    this.go(state, name === "q");
    const { top } = this.root.getBoundingClientRect();
    if (name === "q" && (top < 0 || top > innerHeight / 2)) this.reveal(false);
  }

  turnTo(page) {
    this.go({ ...this.state, page: String(page) });
    this.reveal(true);
  }

  reveal(takesFocus) {
    this.root.scrollIntoView();
    if (takesFocus) this.part("heading").focus({ preventScroll: true });
  }

  draw() {
    const { data } = this;
    const state = (this.state = this.stateIn(location.hash));
    const chosen = chooseSystems(data, state.system, state.against);
    const offered = views(data, chosen);
    if (!Object.hasOwn(offered, state.view)) state.view = "";
    this.drawControls(chosen, offered);

    const patterns = searchPatterns(state.q);
    const passed = passing(this.entries, chosen, state, patterns);
    const matches = passed.filter(offered[state.view].has);
    const held = sorted(
      matches.filter((entry) => !entry.count),
      offered[state.view].by,
    );
    this.drawCount(held.length, total(matches), patterns.length > 0);
    this.drawComparison(chosen, offered, passed);
    this.drawPage(held, chosen, patterns);
  }

  drawControls(chosen, offered) {
    const { data, state, controls } = this;
    const [first = "", second = ""] = chosen.named;
    Object.assign(state, { system: first, against: second });
    const systems = data.systems.map(({ name }) => [name, name]);
    fillMenu(controls.system, [["", "All systems"], ...systems], state.system, systems.length > 1);
    fillMenu(
      controls.against,
      [["", "None"], ...systems.filter(([name]) => name !== first)],
      state.against,
      systems.length > 1,
    );

    // Counting is the slow part, and the totals change only with the systems.
    if (this.totals?.systems !== JSON.stringify(chosen)) {
      const counted = (object, count) => Object.entries(object).map(([name, value]) => [name, count(value)]);
      this.totals = {
        systems: JSON.stringify(chosen),
        view: counted(offered, ({ has }) => total(this.entries.filter(has))),
        ...Object.fromEntries(counted(filters(chosen), (valuesOf) => valueCounts(this.entries, valuesOf))),
      };
    }
    const option = (value, label, count) => [value, `${label} (${number(count)})`];
    const inUse = this.totals.view.filter(([name, count]) => count || name === state.view);
    const viewOptions = inUse.map(([name, count]) => option(name, offered[name].label, count));
    fillMenu(controls.view, viewOptions, state.view, true);
    for (const name of Object.keys(filters(chosen))) {
      const counts = [...this.totals[name]];
      if (state[name] && !counts.some(([value]) => value === state[name])) counts.push([state[name], 0]);
      const label = (value) => (name === "lang" && data.languages[value]) || value;
      const narrows = Boolean(state[name]) || counts.some(([, count]) => count < total(this.entries));
      const options = counts.map(([value, count]) => option(value, label(value), count));
      fillMenu(controls[name], [["", "Any"], ...options], state[name], narrows);
    }
    if (controls.q.value !== state.q) controls.q.value = state.q;
    this.root.classList.toggle("with-sources", (controls.sources.checked = Boolean(state.sources)));
    this.part("clear").hidden = !["view", "q", ...Object.keys(filters(chosen))].some((name) => state[name]);
    this.part("clear").href = this.address({ system: state.system, against: state.against, sources: state.sources });
  }

  drawCount(held, matches, isSearch) {
    const { data, state } = this;
    const all = total(this.entries);
    const notes = [];
    this.part("count").textContent = `${number(matches)} of ${number(all)} records`;
    this.part("jump").href = this.address(state);
    if (data.others.length && (isSearch || held < matches)) {
      const part = isSearch
        ? `The search covers the ${number(data.records.length)} of ${number(all)} records that this report holds`
        : `This report holds ${number(held)} of these ${number(matches)} records`;
      notes.push(`${part}: first the flagged, then the least sure. The rest are in ${data.files.join(", ")}.`);
    }
    if (Object.hasOwn(data.flags, state.flag)) notes.push(`${state.flag}: ${data.flags[state.flag]}`);
    this.part("notes").replaceChildren(...notes.map((text) => element("p", { class: "lead" }, text)));
  }

  drawComparison({ shown, isPair }, offered, passed) {
    const { data, state } = this;
    this.part("comparison").hidden = !isPair;
    this.part("against").textContent = isPair ? "each other" : this.part("against").dataset.usual;
    if (!isPair) return;
    const tiles = ["first", "second", "tie", "same"].map((view) =>
      element(
        "a",
        { href: this.address({ ...state, view, page: "" }), "aria-current": view === state.view },
        element("b", {}, number(total(passed.filter(offered[view].has)))),
        ` ${offered[view].label}`,
      ),
    );
    const about = shown.map((system) => data.about[data.systems[system].name]).filter(Boolean);
    this.part("wins").replaceChildren(...tiles);
    this.part("about").replaceChildren(...about.map((text) => element("p", {}, text)));
  }

  drawPage(records, chosen, patterns) {
    const pages = Math.max(1, Math.ceil(records.length / PAGE_SIZE));
    const page = (this.page = Math.min(pages, Math.max(1, parseInt(this.state.page) || 1)));
    const start = (page - 1) * PAGE_SIZE;
    const cards = records
      .slice(start, start + PAGE_SIZE)
      .map((record) => drawCard(record, this.data, chosen, patterns));
    const list = this.part("cards");
    list.replaceChildren(
      ...(cards.length ? cards : [element("p", { class: "lead" }, "This report holds no record that matches.")]),
    );
    for (const input of list.querySelectorAll("dl.long")) input.scrollTop = input.querySelector("mark")?.offsetTop ?? 0;

    this.part("pages").hidden = pages === 1;
    this.part("range").textContent =
      `of ${number(pages)}: records ${number(start + 1)}–${number(start + cards.length)} of ${number(records.length)}`;
    Object.assign(this.controls.page, { value: page, max: pages });
    this.part("previous").disabled = page === 1;
    this.part("next").disabled = page === pages;
  }
}

// The options are replaced only if they have changed, since that would close an open menu.
function fillMenu(menu, options, value, isUseful) {
  const key = JSON.stringify(options);
  if (menu.filledWith !== key) menu.replaceChildren(...options.map(([name, label]) => new Option(label, name)));
  Object.assign(menu, { filledWith: key, value });
  menu.closest("label").hidden = !isUseful;
}

async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Going to a section leaves the address, and so every section's filters, as it is.
document.querySelector("header nav").addEventListener("click", (event) => {
  const section = event.target.hash && document.querySelector(event.target.hash);
  if (!section) return;
  event.preventDefault();
  section.scrollIntoView();
  section.focus({ preventScroll: true });
});

for (const root of document.querySelectorAll(".examples")) {
  new Examples(root, await unpack(root.querySelector("script").textContent));
  root.ariaBusy = "false";
}
