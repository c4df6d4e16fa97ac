"""What happened while the opponents ran on, in a few lines."""

from ..engine.runtime.referee import Referee
from ..engine.state.fight import Combatant, Line
from ..engine.views import readout


def recap(before: Referee, after: Referee, lines: list[Line]) -> list[str]:
    """A line for each who acted, in that order, then for each who only suffered.

    `before` is a copy of the fight.
    """
    deeds = _deeds(after, lines)
    by_name = {who.name: who for who in after.fight.combatants}
    found = []
    for name in dict.fromkeys([*deeds, *by_name]):
        changes = _changes(before, after, by_name[name])
        if said := [", ".join(part) for part in (deeds.get(name), changes) if part]:
            found.append(f"{name}: {'; '.join(said)}.")
    return found + [after.fight.result] * (after.fight.result != before.fight.result)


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
        return [f"is {who.out}"] if old and not old.out else []
    was, now = readout.gauge(before, old).text, readout.gauge(after, who).text
    had = readout.notes(before, old) + readout.conditions(before, old)
    has = readout.notes(after, who) + readout.conditions(after, who)
    new = [text for text, tone in has if tone == "bad" and (text, tone) not in had]
    return [f"{was} → {now}"] * (was != now) + new
