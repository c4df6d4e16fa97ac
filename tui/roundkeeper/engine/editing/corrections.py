"""Putting right a figure that an earlier step got wrong, while all that followed stands."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ..base.errors import Impossible, Mistake
from ..base.text import fold, named_in, number, show, slug, tidy
from ..combat import results
from ..runtime.referee import Referee
from ..schema.ruleset import Stat
from ..state import commands as c
from ..state import differences
from ..state.fight import Combatant, Line
from ..state.history import History
from . import edits, enlist

NOTHING = "none"


class Figure(NamedTuple):
    """A change that one step made to a stat."""

    step: int
    line: Line
    who: str
    stat: str  # "hp", or "armor.ct".
    name: str
    change: float | str  # By how much, or the word that joined a list; as corrected, if it was.
    falls: bool
    felled: bool  # That step put the combatant out.


def figures(ref: Referee, history: History) -> Iterator[Figure]:
    """The latest first, of those who are still on the roster."""
    after, corrected = history.plain, dict[tuple[int, str, str], Any]()
    for step in range(history.position - 1, 0, -1):
        entry = history.entries[step]
        try:
            before = differences.apply(after, msgspec.json.decode(entry.changes), backwards=True)
        except differences.Mismatch:
            return
        if len(entry.corrects) == 4:
            back, id, stat, right = entry.corrects
            corrected.setdefault((step - back, id, stat), right)
        elif said := [line for line in entry.log if line.kind in ("harm", "edit")]:
            earlier = {one["id"]: one for one in before.get("combatants", ())}
            for now in after.get("combatants", ()):
                was, who = earlier.get(now["id"]), ref.find(now["id"])
                if who and was and was["stats"] != now["stats"]:
                    for one in _changed(ref, step, said, was, now):
                        yield one._replace(
                            change=corrected.get((step, who.id, one.stat), one.change)
                        )
        after = before


def _changed(
    ref: Referee, step: int, said: list[Line], was: dict[str, Any], now: dict[str, Any]
) -> Iterator[Figure]:
    file, felled = ref.rules.file, bool(now.get("out") and not was.get("out"))
    names = [now["name"], *(who.name for who in ref.fight.combatants)]
    budgets = {pool.stat for pool in file.pools.values()} | {
        *file.order.opening,
        file.order.tiebreak,
    }
    line = next((one for one in said if now["name"] in named_in(one.text, names)), said[0])
    for id, value in now["stats"].items():
        old, stat = was["stats"].get(id), file.stats.get(id)
        if old == value or stat is None or id in budgets or not _is_figure(stat, value):
            continue
        parted = isinstance(value, dict) and isinstance(old, dict)
        for part, a, b in (
            [(k, old.get(k), v) for k, v in value.items()] if parted else [("", old, value)]
        ):
            name = f"{ref.rules.stat_name(id)} {part}".strip()
            found = Figure(
                step, line, now["id"], f"{id}.{part}".rstrip("."), name, 0, False, felled
            )
            if type(a) in (int, float) and type(b) in (int, float) and a != b:
                yield found._replace(change=tidy(abs(b - a)), falls=b < a)
            elif stat.choices and isinstance(a, list) and isinstance(b, list):
                yield from (found._replace(change=word) for word in Counter(b) - Counter(a))


def _is_figure(stat: Stat, value: Any) -> bool:
    """A number that the card leaves out is the rules' own book-keeping."""
    return bool(stat.card or stat.track or isinstance(value, dict | list))


def correct(ref: Referee, history: History, asked: c.Correct) -> list[Any]:
    """Gives what the history keeps of it, so that a second correction starts from the first."""
    who, was = ref.who(asked.who), fold(show(asked.was))
    for one in figures(ref, history):
        same = one.who == who.id and slug(asked.stat) in (slug(one.stat), slug(one.name))
        if same and fold(show(one.change)) == was and asked.step in (None, one.step):
            break
    else:
        what = f"no step has changed {who.name}'s {asked.stat} by {show(asked.was)}"
        raise Impossible(f"{what}; look in the log, or set the figure instead")
    id, _, part = one.stat.partition(".")
    now = who.stats[id][part] if part else who.stats[id]
    value: object
    if isinstance(one.change, str):
        right: float | str = fold(show(asked.right))
        value = _swapped(who, one, now, str(right))
    else:
        right = number(asked.right, "the right amount")
        if right < 0:
            raise Mistake("the amount cannot be negative; give 0 if there was no change")
        value = _shifted(ref, who, one, now, right)
    edits.set_stat(ref, who, id, part, value)
    enlist.prepare(ref, who)
    change = f"{one.name} {show(right)}, not {show(one.change)}"
    figure = f"{show(now) or NOTHING} becomes {show(value) or NOTHING}"
    ref.log(f"Corrected for {who.name}, round {one.line.round}: {change}, so {figure}.", "edit")
    _follow_through(ref, who, one, value)
    ref.run()
    return [history.position - one.step, who.id, one.stat, right]


def _swapped(who: Combatant, one: Figure, now: list[str], right: str) -> list[str]:
    left = now[:]
    if one.change in left:
        left.remove(str(one.change))
    elif one.change != NOTHING:
        raise Impossible(f"{who.name} no longer has that {one.change}; set {one.stat} instead")
    return left + [right] * (right != NOTHING)


def _shifted(ref: Referee, who: Combatant, one: Figure, now: float, right: float) -> float:
    id, _, part = one.stat.partition(".")
    value = now + (right - float(one.change)) * (-1 if one.falls else 1)
    least = ref.rules.file.stats[id].least
    if least is not None or part or id in who.max:
        value = max(value, least or 0)
    return tidy(min(value, who.max.get(id, value)))


def _follow_through(ref: Referee, who: Combatant, one: Figure, value: Any) -> None:
    """No rule is run again, so whatever else hangs on the figure is the GM's to settle."""
    if one.felled and who.out:
        ref.log(f"{who.name} is still {who.out}; bring them back if that no longer holds.", "edit")
    elif value == 0 and one.falls and not who.out:
        ref.log(f"{who.name}'s {one.name} is now 0; what follows from that is left to you.", "edit")
    results.review(ref)
