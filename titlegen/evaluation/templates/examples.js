// Choose, search and page through the examples, and light up the input that a word came from.
const FIRST_PAGE = 5;
const NEXT_PAGE = 20;

for (const root of document.querySelectorAll(".examples")) {
  const list = root.querySelector(".cards");
  const cards = [...list.children];
  const texts = cards.map((card) => card.textContent.toLowerCase());
  const [view, search, sources, more] = root.querySelectorAll("select, input, button");
  let limit;

  const show = (count) => {
    limit = count;
    const query = search.value.trim().toLowerCase();
    const chosen = query
      ? cards.filter((_, index) => texts[index].includes(query))
      : view.value.split(" ").map((index) => cards[index]);
    list.replaceChildren(...(chosen.length ? chosen.slice(0, limit) : ["No record on this page matches."]));
    more.hidden = chosen.length <= limit;
    more.textContent = `Show more (${chosen.length - limit} left)`;
  };

  view.onchange = () => {
    search.value = "";
    show(FIRST_PAGE);
  };
  search.oninput = () => show(FIRST_PAGE);
  more.onclick = () => show(limit + NEXT_PAGE);
  sources.onchange = () => root.classList.toggle("sources", sources.checked);
  list.onpointerover = ({ target }) => {
    for (const row of list.querySelectorAll(".lit")) row.classList.remove("lit");
    const rows = target.closest("article")?.querySelector("dl").children;
    for (const index of target.dataset.rows?.split(" ") ?? []) rows[index].classList.add("lit");
  };

  root.querySelector(".controls").hidden = false;
  sources.onchange();
  show(FIRST_PAGE);
}
