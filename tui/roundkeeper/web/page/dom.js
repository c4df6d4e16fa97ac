// Making elements. Text goes in only as text nodes, so nothing that a user typed is ever markup.

function fill(node, children) {
  for (const child of children) {
    if (Array.isArray(child)) fill(node, child);
    else if (child) node.append(child);
  }
  return node;
}

/** `what` is a tag and its classes, as in "span chip bad". A child that is falsy is left out. */
export function el(what, ...children) {
  const [tag, ...classes] = what.trim().split(/\s+/);
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, children);
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return fill(node, children);
}

export function button(what, text, onclick) {
  return Object.assign(el(`button ${what}`, text), { onclick });
}

export const byId = (id) => document.getElementById(id);

const drawnFrom = new WeakMap();

/** Redraws only if `grounds` have changed, which keeps what is scrolled, opened or half tapped. */
export function draw(node, grounds, make) {
  const key = JSON.stringify(grounds);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  const opened = [...node.querySelectorAll("details[open]")].map((one) => one.dataset.name);
  node.textContent = "";
  node.hidden = !fill(node, [make()]).firstChild;
  for (const one of node.querySelectorAll("details")) one.open = opened.includes(one.dataset.name);
  return true;
}

/** Sides differ in shape as well as colour, as they do on the GM's screen. */
export const sideOf = (view, side) => Math.max(0, view.sides.indexOf(side)) % 4;
export const badge = (view, who) => el(`span badge side${sideOf(view, who.side)}`, who.label);
export const figure = (number) => String(Math.round(number * 100) / 100);
