"""What happened while the opponents ran on, in a few lines."""

from collections import Counter

from ..engine.base.text import show
from ..engine.editing.summons import RECALLED
from ..engine.effects import lasting
from ..engine.ruleset.loadouts import source_of
from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Loss
from ..engine.state.fight import Combatant, Line
from ..engine.views import readout

LOST, TWIST = "✗ ", "! "


def recap(before: Referee, after: Referee, lines: list[Line]) -> list[str]:
    """What was lost, and any twist. Then a line for each who acted, and each who only suffered.

    `before` is a copy of the fight.
    """
    deeds = _deeds(after, lines)
    by_name = {who.name: who for who in after.fight.combatants}
    found = [f"{LOST}{loss}." for loss in losses(before, after)]
    found += [f"{TWIST}{line.text}" for line in lines if line.kind == "twist"]
    for name in dict.fromkeys([*deeds, *by_name]):
        changes = _changes(before, after, by_name[name])
        if said := [", ".join(part) for part in (deeds.get(name), changes) if part]:
            found.append(f"{name}: {'; '.join(said)}.")
    return found + [after.fight.result] * (after.fight.result != before.fight.result)


def losses(before: Referee, after: Referee) -> list[str]:
    """A line for each who has lost something: the fallen first, and the players' before others'."""
    found = []
    for who in after.fight.combatants:
        old = before.find(who.id)
        if old is None or old.out or (who.summoned and who.out == RECALLED):
            continue
        fallen = lasting.beaten(after, who) and not lasting.beaten(before, old)
        if said := [f"is {_fate(after, who)}"] if fallen else _lost(before, after, old, who):
            found.append((not fallen, who.side != after.home_side, f"{who.name} {_listed(said)}"))
    return [text for *_, text in sorted(found, key=lambda one: one[:2])]


def _fate(ref: Referee, who: Combatant) -> str:
    beating = (effect.name for effect in who.effects if effect.name in ref.rules.beating)
    return who.out or ref.rules.condition_name(next(beating)).lower()


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _lost(before: Referee, after: Referee, old: Combatant, who: Combatant) -> list[str]:
    """By the ruleset's `losses`. Those with the same text are told together, and each name once."""
    told: dict[str, list[str]] = {}
    for loss in after.rules.file.roster.losses:
        was, now = _so_far(Scope(before, old), loss), _so_far(Scope(after, who), loss)
        if isinstance(was, list) and isinstance(now, list):
            new = [
                f"{one} ×{n}" if n > 1 else one for one, n in (Counter(now) - Counter(was)).items()
            ]
        else:
            new = (
                []
                if isinstance(was, list) or isinstance(now, list)
                else [show(now - was)] * (now > was)
            )
        told.setdefault(loss.text, []).extend(new)
    had = {held.id for held in old.features if not held.lost}
    gone = [held for held in who.features if held.lost and held.id in had]
    names = [source_of(held, after.rules.file.features).name for held in gone]
    told.setdefault("loses its {lost}", []).extend(names)
    lists = {text: list(dict.fromkeys(new)) for text, new in told.items() if new}
    said = [text.replace("{lost}", _listed(new)).partition(" ") for text, new in lists.items()]
    # "loses 1 Structure and its Rifle": a verb serves those after it too.
    verbs = ["", *(verb for verb, _, _ in said)]
    return [
        rest if verb == last else f"{verb} {rest}"
        for (verb, _, rest), last in zip(said, verbs, strict=False)
    ]


def _so_far(scope: Scope, loss: Loss) -> float | list[str]:
    assert scope.me
    if loss.weapons:
        return [one["name"] for one in scope.me.weapons if scope.holding(one)(loss.weapons)]
    count = scope(loss.count)
    return (
        list(map(show, count))
        if isinstance(count, list)
        else count
        if isinstance(count, int | float)
        else 0
    )


def _deeds(ref: Referee, lines: list[Line]) -> dict[str, list[str]]:
    names = sorted((who.name for who in ref.fight.combatants), key=len, reverse=True)
    deeds: dict[str, list[str]] = {}
    for line in lines:
        name = next((name for name in names if line.text.startswith(name)), "")
        role, colon, deed = line.text.removeprefix(name).partition(": ")
        if name and colon and line.kind in ("act", "react") and role != " declares":
            deed = deed.rstrip(".").split(" (")[0].split(" with ")[0]
            listed = deeds.setdefault(name, [])
            if listed and " to " in deed and listed[-1].split(" to ")[0] == deed.split(" to ")[0]:
                listed.pop()  # Of a run of moves, only where it ended matters.
            listed.append(deed)
    return deeds


def _changes(before: Referee, after: Referee, who: Combatant) -> list[str]:
    old = before.find(who.id)
    if old is None or who.out:
        return []
    was, now = readout.gauge(before, old).text, readout.gauge(after, who).text
    had = readout.notes(before, old) + readout.conditions(before, old)
    has = readout.notes(after, who) + readout.conditions(after, who)
    new = [text for text, tone in has if tone == "bad" and (text, tone) not in had]
    return [f"{was} → {now}"] * (was != now) + new
