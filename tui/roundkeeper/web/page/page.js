// The page: it draws the players' view, and remembers whose phone this is.

import { badge, button, byId, draw, el } from "./dom.js";
import { follow } from "./live.js";
import { map, settleMap } from "./map.js";
import { blocks, health, meters, reactions, record, status } from "./sheet.js";

const STANDING = { active: "▶\uFE0E", interrupted: "▷", done: "✓", out: "✗" };
const PLACES = { me: "Me", order: "Order", map: "Map", sheet: "Sheet", log: "Log" };
const wide = matchMedia("(min-width: 900px) and (min-height: 500px)");

let view = null;
let picked = null; // A name, "" for the whole table, or null until someone has chosen.
let [stale, trouble, heard, calledFor] = ["", "", 0, ""];
try {
  picked = localStorage.getItem("character");
} catch (refused) {} // With storage off, the choice lasts until the page is closed.

function pick(name) {
  picked = name;
  render();
  window.scrollTo(0, 0);
  try {
    localStorage.setItem("character", name);
  } catch (refused) {}
}

const named = (name) => view.order.find((who) => who.name === name);
const players = () => view.order.filter((who) => who.sheet);

function whoIsNext(me) {
  if (!me || !view.next.includes(me.name)) return view.next_words;
  return view.next.length > 1 ? `${view.next_words}, maybe you` : "you";
}

function now(me) {
  if (view.result) return el("div banner over", el("b", view.result));
  const mine = view.acting && me && me.name === view.marked;
  const next = whoIsNext(me);
  const whose = view.acting ? `${mine ? "Your" : `${view.marked}'s`} ${view.turn}` : `Between ${view.turn}s`;
  return el(`div banner ${mine ? "mine" : view.acting ? "" : "idle"}`,
    view.acting && badge(view, named(view.marked)),
    el("b", whose),
    next && el(`span next ${me && view.next.includes(me.name) ? "soon" : ""}`, "Next: ", el("b", next)));
}

function row(who, me) {
  const [chief, ...others] = who.sheet && who.standing !== "out" ? who.sheet.figures : [];
  const classes = [who.standing, who === me && "mine", who.owner && "summon", !chief && "brief"].filter(Boolean);
  const small = (one) => el(`span small ${one.alarm ? "bad" : ""}`, `${one.name} `, one.pips ? blocks(one.now, one.most, "pips") : el("b", one.text));
  return el(`li ${classes.join(" ")}`,
    el("span standing", STANDING[who.standing], el("span unseen", who.standing)),
    badge(view, who),
    el("span who", who.name, view.next.length === 1 && view.next[0] === who.name && el("span tag", "next")),
    chief && el("span gauge", health(chief), el("b", chief.text)),
    el("span more", others.map(small), who.conditions.map((one) => el(`span chip ${one.tone}`, one.name))));
}

function objective(one) {
  const met = one.goal > 0 && one.count >= one.goal;
  return el(met ? "li met" : "li",
    el("span who", met && "✓ ", one.name, one.side !== view.sides[0] && el("span dim", ` (${one.side})`)),
    one.goal > 1 && one.goal <= 8 && blocks(one.count, one.goal, "pips"),
    el("b", String(one.count), one.goal > 0 && ` of ${one.goal}`));
}

/** The latest turn comes first, and each reads downward. */
function turns() {
  const found = [];
  for (const [text, kind] of view.log) {
    if (!found.length || kind === "turn" || kind === "round") found.unshift(el("ol"));
    found[0].append(el(`li ${kind}`, text));
  }
  return found;
}

function chooser() {
  const names = players().filter((who) => !who.owner).map((who) => who.name);
  return names.length > 0 && [
    el("h2", "Who are you playing?"),
    el("div choices", names.map((name) => button("", name, () => pick(name))), button("quiet", "Just watching", () => pick(""))),
  ];
}

/** A TV cannot be scrolled, so the order shrinks to fit, and then keeps the turn in view. */
function fit() {
  const list = byId("order").querySelector("ol");
  if (!list) return;
  for (let size = 100; size >= 60; size -= 5) {
    list.style.fontSize = `${size}%`;
    if (!wide.matches || list.scrollHeight <= list.clientHeight + 1) break;
  }
  const active = list.querySelector(".active");
  if (active) list.scrollTop = active.offsetTop - list.clientHeight / 2;
}

function callOut(me, own) {
  const asked = own.some((who) => who.sheet.open.some((one) => one.asked));
  const reason = !me ? "" : asked ? "React!" : view.acting && view.marked === me.name ? `Your ${view.turn}` : "";
  document.title = [reason, view.name || "Roundkeeper"].filter(Boolean).join(" · ");
  const tapped = navigator.userActivation && navigator.userActivation.hasBeenActive;
  if (reason && reason !== calledFor && tapped && navigator.vibrate) navigator.vibrate(120);
  calledFor = reason;
}

function render() {
  if (!view) return;
  const me = players().find((who) => who.name === picked);
  const name = me ? me.name : "";
  const own = players().filter((who) => !me || who === me || who.owner === name);
  const place = wide.matches ? byId("story") : byId("top");
  if (byId("reactions").parentNode !== place) place.append(byId("reactions"));
  const asks = !me && picked !== "" && !wide.matches;
  const acting = view.acting && named(view.marked);
  const cast = view.order.map((who) => [who.name, who.side, who.label]);
  const choices = players().map((who) => who.name).sort();
  const section = (id, grounds, make) => draw(byId(id), grounds, make);

  section("title", [view.name, view.round], () => [el("h1", view.name || view.game), el("span round", view.round)]);
  section("pick", choices, () => choices.length > 0 && [new Option("Everyone", ""), choices.map((one) => new Option(one, one))]);
  byId("pick").value = name;
  section("now", [name, cast, view.result, view.acting, view.marked, view.next, view.next_words, view.turn], () => now(me));
  section("reactions", [name, own.map((who) => [who.name, who.sheet.open])], () => reactions(own, me));
  section("me", [me, asks && choices], () => (me ? [el("h2 name", badge(view, me), me.name), status(me, view.turn)] : asks && chooser()));
  section("sheet", [me], () => me && record(me));
  section("order", [name, view.order, view.next, view.order_note], () => [
    el("h2", "Order", el("span aside", view.order_note)),
    el("ol", view.order.map((who) => row(who, me))),
  ]);
  section("objectives", view.objectives, () => view.objectives.length > 0 && [el("h2", "Objectives"), el("ul", view.objectives.map(objective))]);
  section("acting", [name, acting], () => acting && acting !== me && acting.sheet && acting.sheet.meters.length > 0 && [el("h2", `${acting.name} can spend`), meters(acting.sheet.meters)]);
  section("log", view.log, () => [el("h2", "Log"), el("div turns", turns())]);
  if (section("map", [name, cast, view.board, view.marked], () => view.board && map(view, name))) settleMap(byId("map"));

  document.body.classList.toggle("playing", Boolean(me));
  document.body.classList.toggle("mapped", Boolean(view.board));
  const places = Object.keys(PLACES).filter((id) => !byId(id).hidden);
  draw(document.querySelector("nav"), places, () => places.map((id) => button("", PLACES[id], () => goTo(id))));
  callOut(me, own);
  fit();
}

function goTo(id) {
  const top = byId(id).getBoundingClientRect().top + window.scrollY;
  window.scrollTo(0, id === "me" ? 0 : top - byId("top").offsetHeight - 8);
}

function warn() {
  const why = trouble || stale;
  const since = trouble && heard ? new Date(heard).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" }) : "";
  draw(byId("stale"), [why, since], () => why && [view && el("b", since ? `Out of date since ${since}. ` : "Out of date. "), why]);
  document.body.classList.toggle("stale", Boolean(why));
}

byId("pick").onchange = (event) => pick(event.target.value);
window.addEventListener("resize", render);
follow(
  (frame) => {
    ({ view, stale } = frame);
    render();
  },
  (why, when) => {
    [trouble, heard] = [why, when];
    warn();
  },
);
