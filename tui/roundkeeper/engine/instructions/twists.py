"""Twists as they happen: each begins, spreads, strikes those that it has caught, and ends."""

import copy

from ..base import dice
from ..base.text import numbered
from ..combat import results
from ..editing import edits, map_edits
from ..effects import lasting
from ..grid import hexes
from ..maps import board, hazards
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.twists import Twist
from ..state.fight import Area, Combatant, Effect, Step, Until
from . import areas

_OWN_DICE = 0x7315 << 40


@steps.twists_spread.run_by
def _spread(ref: Referee, at: Step) -> None:
    """As a round starts. Those that a zone grows over have until its end to get out."""
    for twist, zone in hazards.under_way(ref):
        if twist.spreads and zone.area:
            twist.spreads -= 1
            before = set(board.zone_cells(zone.area))
            if (cells := grown(ref, twist, before)) != before:
                zone.area.hexes = _names(cells)
                ref.log(f"{twist.name} spreads to {' '.join(_names(cells - before))}.", "twist")
                ref.index()
                areas.settle(ref, laying=zone)
        elif twist.who == "everyone":
            for who in _caught(ref, twist):
                if who.arrives == ref.fight.round:
                    lasting.add(ref, who, copy.deepcopy(zone))


@steps.twists_begin.run_by
def _begin_next(ref: Referee, at: Step) -> None:
    fight = ref.fight
    live = [twist for twist, _ in hazards.under_way(ref)]
    fight.twists[:] = [twist for twist in fight.twists if not twist.begun or twist in live]
    due = next((one for one in fight.twists if not one.begun and one.round <= fight.round), None)
    if due:
        ref.push(at)
        due.begun = True
        _begin(ref, due)
        if not due.lasts:
            fight.twists.remove(due)


@steps.twists_strike.run_by
def _strike(ref: Referee, at: Step) -> None:
    """As a round ends, before its zones do."""
    following = []
    for twist, zone in hazards.under_way(ref):
        last = zone.until is not None and zone.until.count <= ref.fight.round
        inside = [who for who in ref.fighting() if lasting.find(who, zone.name)]
        struck = [step for who in inside for step in hazards.strike(twist, who, "round-end")]
        struck += [step for who in inside if last for step in hazards.strike(twist, who, "end")]
        if struck or (last and "end" in twist.strikes):
            names = ", ".join(who.name for who in inside) or "nobody"
            ref.log(f"{twist.name} catches {names}.", "twist")
        if last and zone.area:
            _leave(ref, twist, set(board.zone_cells(zone.area)))
        following += struck
    ref.push(*following)


def _begin(ref: Referee, twist: Twist) -> None:
    fight = ref.fight
    twist.name = numbered(twist.name, (zone.name for zone in fight.zones))
    twist.side = _side(ref, twist.side)
    caught = _caught(ref, twist) if twist.who else []
    if twist.who and not caught:
        twist.lasts = 0
        return
    if twist.who == "one":
        pick = dice.face(fight.seed ^ _OWN_DICE, fight.round + fight.consulted, len(caught))
        caught = [caught[pick - 1]]
        twist.hex = caught[0].hex if twist.within is not None else ""
    cells = area_of(ref, twist)
    words = {"hex": twist.hex, "who": ", ".join(who.name for who in caught), "side": twist.side}
    # One that comes in the middle of a round still gives everyone a turn under it.
    twist.lasts += twist.lasts == 1 and any(who.turns_this_round for who in fight.combatants)
    words |= {"hex": twist.hex or words["who"], "end": str(fight.round + max(0, twist.lasts - 1))}
    for key, word in words.items():
        twist.text = twist.text.replace(f"{{{key}}}", word)
    ref.log(twist.text, "twist")
    caught = board.caught(ref, cells) if cells else caught
    ref.push(*(step for who in caught for step in hazards.strike(twist, who, "start")))
    if twist.lasts and (cells or caught):
        _lay(ref, twist, cells, caught)
    else:
        _leave(ref, twist, cells)
    for entry in twist.joins:
        edits.add(ref, {"run_by": "app", "side": twist.side, "guest": True} | entry, 1)
    if twist.time_left:
        last = fight.round + twist.time_left - 1
        fight.rounds = min(fight.rounds or last, last)
        ref.log(f"Limit: {fight.rounds} {ref.rules.word('round')}s.", "edit")
    results.review(ref)


def _lay(ref: Referee, twist: Twist, cells: set[int], caught: list[Combatant]) -> None:
    zone = Effect(twist.name, until=Until("round-end", ref.fight.round + twist.lasts - 1))
    if cells:
        zone.area = Area(twist.hex, twist.within or 0, hexes=_names(cells), terrain=twist.terrain)
    ref.fight.zones.append(zone)
    ref.index()
    if cells:
        areas.settle(ref, laying=zone)
    for who in () if cells else caught:
        who.effects.append(copy.deepcopy(zone))  # Its text has said who.
        ref.note_condition(zone.name)


def _leave(ref: Referee, twist: Twist, cells: set[int]) -> None:
    ground = map_edits.bare(ref)
    cells = cells & ground.keys()  # The map may have been changed or taken away meanwhile.
    for terrain in dict.fromkeys(twist.leaves.values()):
        if changed := [
            cell for cell in sorted(cells) if twist.leaves.get(ground.get(cell, "")) == terrain
        ]:
            map_edits.paint(ref, changed, terrain)


def _names(cells: set[int]) -> list[str]:
    return [hexes.name(cell) for cell in sorted(cells)]


def grown(ref: Referee, twist: Twist, cells: set[int]) -> set[int]:
    """By one hex all round, where the ground lets it."""
    ground = map_edits.bare(ref)
    over = twist.over or [id for id, terrain in ref.rules.terrain.items() if not terrain.blocks]
    beside = (cell + step for cell in cells for step in hexes.STEPS)
    return cells | {cell for cell in beside if ground.get(cell) in over}


def area_of(ref: Referee, twist: Twist) -> set[int]:
    """As it begins. It has none once its hex is off the map."""
    if not (twist.hex and ref.field and hexes.named(twist.hex) in ref.field.ground):
        return set()
    cells = {hexes.named(twist.hex)}
    for _ in range(twist.within or 0):
        cells = grown(ref, twist, cells)
    return cells


def _caught(ref: Referee, twist: Twist) -> list[Combatant]:
    """One that is picked is never hidden or summoned, since the log names it."""
    return [
        who
        for who in ref.fighting()
        if twist.side in ("", who.side)
        and not (twist.who == "one" and (who.hidden or who.summoned or lasting.beaten(ref, who)))
        and not (who.summoned and who.summoned.object)
        and Scope(ref, who)(twist.when)
    ]


def _side(ref: Referee, word: str) -> str:
    """The weaker side is the one that has lost the greater share of what it began with."""
    if word not in ("weaker", "stronger"):
        return word
    roster, shares = ref.rules.file.roster, dict[str, list[float]]()
    for who in ref.fight.combatants:
        if not who.summoned and who.arrives <= ref.fight.round:
            scope = Scope(ref, who)
            left = scope(ref.rules.file.tactics.health or 0) or (
                scope(roster.gauge) / most if (most := scope(roster.gauge_most)) else 1
            )
            shares.setdefault(who.side, []).append(0 if lasting.beaten(ref, who) else left)
    ranked = sorted(
        shares, key=lambda side: (sum(shares[side]) / len(shares[side]), len(shares[side]))
    )
    return ranked[0 if word == "weaker" else -1] if ranked else ref.home_side
