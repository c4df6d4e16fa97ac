// The hex map. Every second row is set half a hex to the right, and A1 is at the top left.

import { button, el, sideOf, svg } from "./dom.js";

const WIDE = 40;
const RADIUS = WIDE / Math.sqrt(3);
const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => {
  const angle = (Math.PI / 3) * n - Math.PI / 6;
  return [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)];
});
// Each terrain has a sign, so that colour is not the only one.
const SIGNS = {
  blocking: "m-8-8l16 16m0-16l-16 16",
  cover: "m0-9l7 13h-14zm0 13v5",
  "heavy-cover": "m-6-7l6 12h-12zm12-3l6 14h-12z",
  difficult: "m-9 5l4-5l4 5m1-5l4-5l4 5m-6 8h6",
  water: "m-10-3q3-4 6.5 0t6.5 0t6.5 0m-19.5 7q3-4 6.5 0t6.5 0t6.5 0",
};
const SHAPES = ["M0-16a16 16 0 1 0 .01 0z", "M0-19L18 0L0 19L-18 0z", "M-14-14h28v28h-28z", "M0-18L18-4L11 15h-22L-18-4z"];

const centre = ([column, row]) => [WIDE * (column + (row % 2) / 2), 1.5 * RADIUS * row];
const point = ([x, y], [dx, dy]) => `${(x + dx).toFixed(1)} ${(y + dy).toFixed(1)}`;
const hex = (at) => `M${CORNERS.map((corner) => point(centre(at), corner)).join("L")}z`;
const letters = (n) => (n >= 26 ? String.fromCharCode(64 + Math.floor(n / 26)) : "") + String.fromCharCode(65 + (n % 26));
const path = (classes, d) => svg("path", { class: classes, d });
const text = (classes, [x, y], words) => svg("text", { class: classes, x, y }, words);

function ground(terrain, places) {
  const signs = SIGNS[terrain] && places.map((at) => `M${point(centre(at), [0, 0])}${SIGNS[terrain]}`);
  return [path(`ground ${terrain}`, places.map(hex).join("")), signs && path(`sign ${terrain}`, signs.join(""))];
}

/** The edges that have the patch on one side only. */
function outline(places) {
  const inside = new Set(places.map(String));
  const edges = places.map(([column, row]) => {
    const lean = row % 2;
    const beside = [[1, 0], [lean, 1], [lean - 1, 1], [-1, 0], [lean - 1, -1], [lean, -1]];
    return beside.map(([across, down], n) => {
      const ends = [n, (n + 1) % 6].map((corner) => point(centre([column, row]), CORNERS[corner]));
      return inside.has(String([column + across, row + down])) ? "" : `M${ends.join("L")}`;
    }).join("");
  });
  return edges.join("");
}

function patch({ name, kind, hexes }) {
  const letter = kind === "goal" && /(^| )(\S)$/u.exec(name); // As in "Zone B".
  return [
    path(`patch ${kind}`, hexes.map(hex).join("")),
    path(`edge ${kind}`, outline(hexes)),
    letter && text("place", centre(hexes[0]), letter[2]),
  ];
}

function token(view, one, me) {
  const who = view.order.find((member) => member.name === one.name);
  const side = sideOf(view, who.side);
  const spots = one.hexes.map(centre);
  const middle = [0, 1].map((axis) => spots.reduce((sum, at) => sum + at[axis], 0) / spots.length);
  const scale = Math.min(2, Math.sqrt(spots.length) * 0.35 + 0.65);
  const [column, row] = one.hexes[0];
  return svg("g", { class: `token side${side}` },
    svg("title", {}, `${who.name}, ${letters(column)}${row + 1}`),
    spots.length > 1 && path("body", one.hexes.map(hex).join("")),
    who.name === view.marked && path("turn", outline(one.hexes)),
    svg("g", { transform: `translate(${middle}) scale(${scale})` },
      one.faces !== null && svg("path", { class: "facing", d: "M26 0L13-9v18z", transform: `rotate(${60 * one.faces})` }),
      path(who.name === me ? "piece mine" : "piece", SHAPES[side]),
      text("label", [0, 0], who.label)));
}

function key(name, drawn) {
  return el("li", svg("svg", { viewBox: "-24 -24 48 48", "aria-hidden": true }, drawn), name);
}

let zoomed = false;
let scrolled = [0, 0];

/** Puts the map back as it was scrolled, once it is on the page. */
export function settleMap(section) {
  const frame = section.querySelector(".frame");
  if (frame) [frame.scrollLeft, frame.scrollTop] = scrolled;
}

export function map(view, me) {
  const board = view.board;
  const [across, down] = [board.ground[0].length, board.ground.length];
  const places = {};
  board.ground.forEach((row, y) => row.forEach((id, x) => (places[id] = places[id] || []).push([x, y])));
  const size = [WIDE * (across + 0.5) + 34, 1.5 * RADIUS * down + 40];
  const drawing = svg("svg", { viewBox: `-48 -46 ${size}`, role: "img", "aria-label": "The map" },
    board.ground[0].map((_, x) => text("axis", [WIDE * x, -35], letters(x))),
    board.ground.map((_, y) => text("axis", [-35, 1.5 * RADIUS * y], String(y + 1))),
    Object.entries(places).map(([id, at]) => ground(id, at)),
    board.patches.map(patch),
    board.tokens.map((one) => token(view, one, me)));
  drawing.style.setProperty("--whole", `${size[0]}px`);
  const frame = el(zoomed ? "div frame zoomed" : "div frame", drawing);
  frame.onscroll = () => (scrolled = [frame.scrollLeft, frame.scrollTop]);
  const zoom = button("zoom", zoomed ? "Whole map" : "Zoom in", () => {
    const top = window.scrollY;
    zoomed = frame.classList.toggle("zoomed");
    zoom.textContent = zoomed ? "Whole map" : "Zoom in";
    const own = board.tokens.find((one) => one.name === (me || view.marked));
    const [x, y] = own ? centre(own.hexes[0]) : [0, 0];
    frame.scrollTo(x + 48 - frame.clientWidth / 2, y + 46 - frame.clientHeight / 2);
    window.scrollTo(0, top); // The browser would hold still whatever is below the map.
  });
  const patches = new Map(board.patches.map((one) => [one.name || "way in", one.kind]));
  const legend = el("ul legend",
    [...patches].map(([name, kind]) => key(name, patch({ name, kind, hexes: [[0, 0]] }))),
    Object.entries(board.terrain).map(([id, name]) => id !== "open" && key(name, ground(id, [[0, 0]]))));
  return [el("h2", "Map", zoom), frame, legend];
}
