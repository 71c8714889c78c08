// The query lives in the address, so that Back, reloading and bookmarks work.

import { Panel } from "./panel.js";

const form = document.querySelector("form");
const typed = () => Object.fromEntries(new FormData(form));
const addressOf = (q) => `#${new URLSearchParams({ ...typed(), q })}`;
const panels = [...document.querySelectorAll(".panel")].map(
  (section, number) => new Panel(section, number, addressOf),
);

async function show() {
  form.reset();
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const name of Object.keys(typed())) {
    if (wanted.has(name)) form.elements[name].value = wanted.get(name);
  }
  const query = typed();
  const isAsked = query.q.trim() !== "";
  document.getElementById("language").hash = location.hash;
  document.getElementById("welcome").hidden = isAsked;
  await Promise.all(panels.map((panel) => (isAsked ? panel.show(query) : panel.clear())));
  if (panels.length > 1) {
    const shared = panels[0].words.filter((word) => panels.every((panel) => panel.words.includes(word)));
    for (const panel of panels) panel.markShared(shared);
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  const address = addressOf(typed().q);
  if (address === location.hash) show();
  else location.hash = address;
};
for (const select of form.querySelectorAll("select")) select.onchange = () => form.requestSubmit();
window.onhashchange = show;
show();
