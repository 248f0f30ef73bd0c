const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [search, model, state, shown] = ["search", "model", "state", "shown"].map((id) =>
  document.getElementById(id),
);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter() {
  const words = folded(search.value).split(/\s+/);
  for (const group of all(".group")) {
    const cards = all(".component", group);
    for (const card of cards) {
      const names = folded(card.dataset.names);
      card.hidden = !(
        words.every((word) => names.includes(word)) &&
        ["", group.dataset.model].includes(model.value) &&
        (!state.value || card.classList.contains(state.value))
      );
    }
    group.hidden = cards.every((card) => card.hidden);
  }
  shown.value = `${all(".component:not([hidden])").length} of ${all(".component").length}`;
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.matches("details")) target.open = true;
  if (target.hidden) {
    search.value = model.value = state.value = "";
    filter();
  }
  target.scrollIntoView();
}

const filters = document.querySelector(".filters");
filters.hidden = false;
filters.addEventListener("input", filter);
filter();

for (const wide of all(".network .scroll")) wide.scrollLeft = (wide.scrollWidth - wide.clientWidth) / 2;

reveal(location.hash);
addEventListener("click", (event) => {
  const hash = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!hash) return;
  // In a notebook's frame, following the link would load the notebook itself.
  if (location.protocol === "about:") event.preventDefault();
  reveal(hash);
});

let opened = [];
addEventListener("beforeprint", () => {
  opened = all(".finding:not([open])");
  for (const finding of opened) finding.open = true;
});
addEventListener("afterprint", () => {
  for (const finding of opened) finding.open = false;
});
