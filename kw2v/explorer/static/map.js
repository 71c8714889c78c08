// A zoomable map of words. Zooming spreads the points; labels keep their size.

import { svg } from "./dom.js";

const LETTER = 13;
const MARGIN = 32;
const DEEPEST_ZOOM = 60;
const PNG_SCALE = 3;

export class WordMap {
  places = [];

  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    this.reset();
    new ResizeObserver(() => this.draw()).observe(element);
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [event.clientX - left - width / 2, event.clientY - top - height / 2];
      this.zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2, x, y);
    }, { passive: false });
    element.addEventListener("pointerdown", (event) => {
      this.grip = { x: event.clientX, y: event.clientY, from: { ...this.view }, moved: false };
    });
    element.addEventListener("pointermove", (event) => {
      if (!event.buttons || !this.grip) return;
      const [dx, dy] = [event.clientX - this.grip.x, event.clientY - this.grip.y];
      this.grip.moved ||= Math.hypot(dx, dy) > 4;
      if (!this.grip.moved) return;
      // Once the map holds the pointer, letting go over a word is no click on it.
      element.setPointerCapture(event.pointerId);
      Object.assign(this.view, { x: this.grip.from.x + dx, y: this.grip.from.y + dy });
      this.draw();
    });
    window.addEventListener("pointerup", () => (this.grip = null));
  }

  // Earlier words have the first choice of room for their labels.
  show(words, points, askedCount) {
    const style = getComputedStyle(this.element);
    this.element.setAttribute("font-family", style.fontFamily);
    this.element.setAttribute("font-size", LETTER);
    const colour = style.getPropertyValue("--model");
    this.places = words.map((word, index) => {
      const asked = index < askedCount;
      const dot = svg("circle", { r: asked ? 6 : 3.5, fill: asked ? "currentColor" : colour });
      const label = svg("text", { fill: "currentColor", "font-weight": asked ? 700 : 400 }, word);
      const group = svg("g", {}, dot, label);
      group.addEventListener("click", () => this.onPick(word));
      return { point: points[index], group, label };
    });
    this.element.replaceChildren(...this.places.map((place) => place.group));
    for (const place of this.places) place.width = place.label.getComputedTextLength();
    this.reset();
  }

  reset() {
    this.view = { zoom: 1, x: 0, y: 0 };
    this.draw();
  }

  zoomBy(factor, x = 0, y = 0) {
    const zoom = Math.min(Math.max(this.view.zoom * factor, 1), DEEPEST_ZOOM);
    const change = zoom / this.view.zoom;
    this.view = { zoom, x: x + (this.view.x - x) * change, y: y + (this.view.y - y) * change };
    if (zoom === 1) this.reset();
    else this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const [xs, ys] = [[width, this.view.x], [height, this.view.y]].map(([room, shift], axis) => {
      const values = this.places.map((place) => place.point[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const scale = (this.view.zoom * (room - 2 * MARGIN)) / Math.max(high - low, 1e-6);
      return values.map((value) => room / 2 + shift + (value - (low + high) / 2) * scale);
    });
    const taken = xs.map((x, index) => ({ x: x - 3, y: ys[index] - 3, width: 6, height: 6 }));
    this.places.forEach(({ group, label, width: length }, index) => {
      const [x, y] = [xs[index], ys[index]];
      const spots = spotsAround(x, y, length);
      const fits = (spot) => spot.x >= 0 && spot.x + length <= width;
      const free = spots.find((spot) => fits(spot) && !taken.some((other) => overlap(spot, other)));
      // The first word is what was asked, and is named even in a crowd.
      const spot = free ?? spots[0];
      const visible = free || index === 0;
      // With a gap, or two labels on one line would read as one word.
      if (visible) taken.push({ ...spot, x: spot.x - 5, width: length + 10 });
      group.setAttribute("transform", `translate(${x} ${y})`);
      label.setAttribute("x", spot.x - x);
      label.setAttribute("y", spot.y - y + LETTER - 1);
      label.setAttribute("visibility", visible ? "visible" : "hidden");
    });
  }

  // The present view, dark on white whatever the page's colours.
  svgAddress() {
    const copy = this.element.cloneNode(true);
    copy.setAttribute("width", this.element.clientWidth);
    copy.setAttribute("height", this.element.clientHeight);
    copy.setAttribute("color", "#1b2330");
    copy.prepend(svg("rect", { width: "100%", height: "100%", fill: "white" }));
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  }

  async pngAddress() {
    const image = Object.assign(new Image(), { src: this.svgAddress() });
    await image.decode();
    const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    return canvas.toDataURL("image/png");
  }
}

function spotsAround(x, y, width) {
  const height = LETTER + 2;
  const [right, left, centre] = [x + 8, x - 8 - width, x - width / 2];
  const [level, above, below] = [y - height / 2, y - 6 - height, y + 6];
  return [
    [right, level], [left, level], [centre, above], [centre, below],
    [right - 4, above], [right - 4, below], [left + 4, above], [left + 4, below],
  ].map(([x, y]) => ({ x, y, width, height }));
}

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
