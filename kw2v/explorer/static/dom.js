// Words reach the page only as text nodes, never as markup.

const wording = JSON.parse(document.getElementById("wording").textContent);

export const shown = (value) => (typeof value === "number" ? value.toLocaleString("en") : value);

export const say = (key, values) => wording[key].replace(/{(\w+)}/g, (_, name) => shown(values[name]));

export function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
