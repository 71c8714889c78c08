// One model's part of the page.

import { html, say, shown } from "./dom.js";
import { WordMap } from "./map.js";

export class Panel {
  words = [];
  requests = {};

  constructor(section, number, addressOf) {
    Object.assign(this, { section, number, addressOf });
    this.map = new WordMap(this.part("svg"), (word) => (location.hash = addressOf(word)));
    const actions = {
      ".zoom-in": () => this.map.zoomBy(1.5),
      ".zoom-out": () => this.map.zoomBy(1 / 1.5),
      ".zoom-reset": () => this.map.reset(),
      ".save-table": () => this.save(this.address("neighbours.csv", this.query), "csv"),
      ".save-svg": () => this.save(this.map.svgAddress(), "svg"),
      ".save-png": async () => this.save(await this.map.pngAddress(), "png"),
    };
    for (const [selector, action] of Object.entries(actions)) this.part(selector).onclick = action;
  }

  part(selector) {
    return this.section.querySelector(selector);
  }

  address(path, values) {
    return `models/${this.number}/${path}?${new URLSearchParams(values)}`;
  }

  // Null if a newer request has taken this one's place.
  async get(path, values) {
    const request = (this.requests[path] = Symbol());
    const reply = await fetch(this.address(path, values))
      .then((response) => response.json())
      .catch(() => ({ headline: "stopped", error: "" }));
    return this.requests[path] === request ? reply : null;
  }

  clear() {
    this.requests = {};
    this.words = [];
    this.part(".answer").hidden = true;
    this.part(".problem").replaceChildren();
    this.part(".examples").replaceChildren();
    this.section.ariaBusy = false;
  }

  async show(query) {
    this.section.ariaBusy = true;
    const answer = await this.get("neighbours", query);
    if (!answer) return;
    this.clear();
    if (answer.headline) return this.part(".problem").append(...problem(answer));
    this.query = query;
    this.words = answer.neighbours.map((row) => row.word);
    const asked = answer.terms.map((term) => term.word);
    const partners = asked.length === 1 ? asked : [];
    this.part(".answer").hidden = false;
    this.part(".terms").replaceChildren(...answer.terms.map((term) => termLine(term, answer.terms)));
    this.part("tbody").replaceChildren(...answer.neighbours.map((row, index) => this.row(row, index, partners)));
    this.part(".scroll").scrollTop = 0;
    this.map.show([...asked, ...this.words], answer.points, asked.length);
    this.showExamples(asked);
  }

  row({ word, cosine, count }, index, partners) {
    const onclick = async () => {
      await this.showExamples([...partners, word]);
      this.part(".examples").firstChild?.scrollIntoView({ block: "center" });
    };
    const cells = [
      index + 1,
      html("a", { href: this.addressOf(word) }, word),
      cosine.toFixed(3),
      shown(count) ?? "–",
      html("button", { onclick }, say("examples")),
    ];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  }

  markShared(shared) {
    const { rows } = this.part("tbody");
    this.words.forEach((word, index) => rows[index].classList.toggle("shared", shared.includes(word)));
    this.part(".shared-note").textContent = shared.length ? say("shared", { count: shared.length }) : "";
  }

  async showExamples(words) {
    const found = await this.get("examples", words.map((word) => ["word", word]));
    if (!found) return;
    if (found.headline) return this.part(".examples").replaceChildren(...problem(found));
    const marked = ([word, isKey]) => [isKey ? html("mark", {}, word) : word, " "];
    this.part(".examples").replaceChildren(
      html("h3", {}, say("examples_of", { keys: found.keys.join(" · "), total: found.total })),
      html("ul", {}, ...found.passages.map((passage) => html("li", {}, ...passage.flatMap(marked)))),
    );
  }

  save(href, ending) {
    html("a", { href, download: `${this.part("h2").textContent} ${this.query.q}.${ending}` }).click();
  }
}

const problem = ({ headline, error }) => [html("div", {}, say(headline)), html("small", {}, error)];

const quiet = (text) => html("span", { className: "quiet" }, text);

const token = (text) => html("span", { className: "token" }, text);

function termLine({ word, sign, route, keys, tokens }, terms) {
  const signed = terms.length > 1 || sign === "-" ? `${sign} ${word}` : word;
  const counted = (key) => [token(key.word), key.count === null ? "" : quiet(say("times", key))];
  const line = html("li", {}, html("b", {}, signed), quiet(say(route)), ...keys.flatMap(counted));
  if (tokens.length && tokens.join(" ") !== keys.map((key) => key.word).join(" ")) {
    line.append(quiet(`· ${say("tokens")}:`), ...tokens.map(token));
  }
  return line;
}
