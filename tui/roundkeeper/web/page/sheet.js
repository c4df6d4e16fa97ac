// A player's own character: figures, meters, conditions, reactions, and the game's record sheet.

import { el, figure } from "./dom.js";

const MOST_BLOCKS = 16;

export function bar(now, most, tone) {
  const filled = el(`i ${tone}`);
  filled.style.width = `${100 * Math.max(0, Math.min(1, now / most))}%`;
  return el("span bar", filled);
}

/** One for each point, if they fit. */
export function blocks(now, most, classes = "") {
  if (most > MOST_BLOCKS || most % 1 || now % 1) return bar(now, most, "key");
  return el(`span blocks ${classes}`, Array.from({ length: most }, (_, n) => el(n < now ? "i full" : "i")));
}

export function health({ now, most }) {
  return most > 0 && bar(now, most, now > most / 2 ? "good" : now > most / 4 ? "warn" : "bad");
}

function vital(one, index) {
  const drawn = !index ? health(one) : one.most > 0 && (one.pips ? blocks(one.now, one.most, "pips") : bar(one.now, one.most, one.alarm ? "bad" : "warn"));
  return el(`div vital ${index ? "" : "chief"} ${one.alarm ? "alarm" : ""}`,
    el("span name", one.name), el("b", one.text, one.alarm && " !"), drawn);
}

export function meters(listed) {
  return listed.length > 0 && el("div meters", listed.map((one) => [
    el("span name", one.name, one.shared && " (side)"),
    blocks(one.barred ? 0 : one.left, one.size),
    one.barred ? el("span bad", one.barred) : el("span count", el("b", figure(one.left)), ` of ${figure(one.size)}`),
  ]));
}

function counter({ name, left, size }) {
  const count = ` ${figure(left)} of ${figure(size)}`;
  const few = size > 0 && size <= 4 && !(left % 1 || size % 1);
  return el(left ? "span chip" : "span chip dim", name, few && blocks(left, size, "pips"), el(few ? "span unseen" : "span good", count));
}

function told(name, summary, about) {
  if (!about) return el("div told", summary);
  const node = el("details told", el("summary", summary), el("p", about));
  node.dataset.name = name;
  return node;
}

const group = (title, ...children) => children[0] && el("div group", el("h3", title), children);

export function status(who, turn) {
  const { sheet, conditions } = who;
  const chip = (one) => el(`span chip ${one.ready ? "react" : "spent"}`, one.name, !one.ready && el("span unseen", " (not ready)"));
  return [
    el("div vitals", sheet.figures.map((one, index) => one.text && vital(one, index))),
    group("Conditions", conditions.length > 0 && conditions.map((one) =>
      told(one.name, [el(`b ${one.tone}`, one.name), one.until && el("span dim", ` until ${one.until}`)], one.about))),
    group(who.standing === "waiting" ? `For your ${turn}` : "Left to spend", meters(sheet.meters)),
    group("Reactions", sheet.ready.length > 0 && el("div chips", sheet.ready.map(chip))),
    group("Uses", sheet.counters.length > 0 && el("div chips", sheet.counters.map(counter))),
  ];
}

/** Indented words about the line above were wrapped for a terminal, and are put together again. */
function unwrapped(lines) {
  const found = [];
  for (const pieces of lines) {
    const text = pieces.map(([words]) => words).join("");
    const remark = /^ {2}\S/.test(text) && pieces.every(([, tone]) => tone === "dim");
    const last = found[found.length - 1];
    if (remark && last && last.tagName === "P") last.append(text);
    else found.push(remark ? el("p", text) : line(pieces));
  }
  return found;
}

function line(pieces) {
  const words = pieces.filter(([text]) => text.trim());
  if (words.length === 1 && words[0][1] === "title") return el("h3", words[0][0].trim());
  return el("div line", pieces.map(([text, tone]) => el(`span ${tone}`, text)));
}

export function record({ sheet }) {
  const item = (one) => told(one.name, [el(one.spent ? "b spent" : "b", one.name), one.text && el("span dim", ` ${one.text}`)], one.about);
  return [
    sheet.record.length > 0 && el("div record", unwrapped(sheet.record)),
    group("Weapons", sheet.weapons.length > 0 && sheet.weapons.map(item)),
    group("Figures", sheet.stats.length > 0 && el("div chips", sheet.stats.map(([name, value]) => el("span chip", el("span dim", `${name} `), value)))),
    group("What your gear and traits do", sheet.features.length > 0 && sheet.features.map(item)),
  ];
}

function offer(one, said) {
  return el("li", el("b", one.name), one.cost && el("span cost", one.cost), said && el("span trigger", said));
}

/** Those that answer the same thing are put together. */
function answering(who, mine, asked) {
  const open = who.sheet.open.filter((one) => one.asked === asked);
  return [...new Set(open.map((one) => one.answers))].map((answers) => {
    const listed = open.filter((one) => one.answers === answers);
    const shared = new Set(listed.map((one) => one.trigger)).size === 1;
    const items = listed.map((one) => offer(one, !shared && one.trigger));
    // With many to choose from, there is no room to explain each.
    if (mine && asked && open.length <= 3) listed.forEach((one, n) => one.about && items[n].append(el("p", one.about)));
    return el(`div reaction ${asked ? "asked" : "quiet"}`,
      el("h2", `${mine ? "You" : who.name} ${asked ? "can react" : "may call out"}`, el("span cause", answers)),
      shared && el("p trigger", listed[0].trigger),
      el("ul", items));
  });
}

/** Those that play is waiting for come first. For the whole table, the rest get a line each. */
export function reactions(everyone, me) {
  const asked = everyone.map((who) => answering(who, who === me, true));
  if (me) return [asked, everyone.map((who) => answering(who, who === me, false))];
  const lines = everyone.map((who) => {
    const names = who.sheet.open.filter((one) => !one.asked).map((one) => one.name);
    return names.length > 0 && el("p", el("b", `${who.name} `), el("span dim", names.join(", ")));
  });
  return [asked, lines.some(Boolean) && el("div reaction quiet", el("h2", "May call out"), lines)];
}
