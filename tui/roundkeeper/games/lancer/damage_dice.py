"""Rolls a weapon's damage once for all its targets: criticals, Overkill and bonus damage."""

from math import ceil
from typing import Any, NamedTuple, TypedDict

from ...engine.base import dice
from ...engine.base.dice import Dice, Rolled
from ...engine.base.text import show
from ...engine.runtime import steps
from ...engine.runtime.payloads import Packed
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import checks, gear, harm
from .harm import Amounts
from .weapons import Weapon


class Part(NamedTuple):
    """One roll of a weapon's damage. A payload holds it as a list."""

    dice: str
    type: str
    is_bonus: bool


class Rolls(TypedDict, total=False):
    """What the step that follows a damage roll is given: amounts by type, for each result."""

    hit: Amounts
    critical: Amounts


class _Rolling(TypedDict):
    name: str
    overkill: bool
    packets: list[list[Any]]  # The parts still to roll.
    totals: dict[str, Amounts]  # Becomes `Rolls`.
    faces: list[int]  # Of the first part, while Overkill throws some again.
    heat: int
    by: str
    then: list[Packed]


class _Blast(Rolls):
    riders: dict[str, list[Packed]]  # For each who saves, what else a failure brings.
    by: str
    skill: str
    needs: int
    ap: bool


def parts_of(weapon: Weapon, bonus: str = "") -> list[Part]:
    """A weapon that deals no damage deals no bonus damage either."""
    own = [Part(*packet, is_bonus=False) for packet in gear.packets(weapon["damage"])]
    more = gear.packets(bonus, gear.main_type(weapon)) if own else ()
    return own + [Part(*packet, is_bonus=True) for packet in more]


def roll(by: str, weapon: Weapon, parts: list[Part], results: set[str], then: Step) -> Step:
    """Roll for the results "hit" and "critical", where they occur. `then` is given `Rolls`."""
    wanted = sorted(results - {"miss"})
    data = _Rolling(
        name=weapon["name"],
        overkill=weapon["overkill"],
        packets=[list(part) for part in parts if wanted],
        totals={result: {} for result in wanted},
        faces=[],
        heat=0,
        by=by,
        then=steps.pack([then]),
    )
    return _damage_dice(then.who, act=then.act, data=data)


def doubled(plain: Dice) -> Dice:
    """A critical's dice: twice as many, of which the usual number are kept."""
    terms = "".join(str(term._replace(number=term.number * 2)) for term in plain.terms)
    return dice.parse(f"{terms}+{show(plain.bonus)}")


def _ones(wanted: Dice, faces: list[int]) -> list[int]:
    return [at for at, face in enumerate(faces) if face == 1 and wanted.sides[at] > 1]


@step("lancer.damage-dice", _Rolling)
def _damage_dice(ref: Referee, at: Step, data: _Rolling) -> None:
    """Each run makes one roll: a packet's dice, or the ones that Overkill throws again."""
    who = ref.find(data["by"])
    if not data["packets"]:
        held = data["then"][0]
        (then,) = steps.unpack([held | {"data": held["data"] | data["totals"]}])
        ref.push(then, *(gear.self_heat(who, str(data["heat"])) if who and data["heat"] else ()))
        return
    part = Part(*data["packets"][0])
    plain, totals = dice.parse(part.dice), data["totals"]
    wanted = doubled(plain) if "critical" in totals and plain.terms else plain
    what = f"{data['name']} {'bonus ' * part.is_bonus}damage"
    faces = list(data["faces"])
    if faces:
        ones = _ones(wanted, faces)
        again = "+".join(f"d{wanted.sides[place]}" for place in ones)
        new = ref.roll(who, again, f"{data['name']}'s Overkill", faces=True).faces
        ref.log(f"Overkill: {len(ones)} heat; rolled again for {show(list(new))}.", "roll")
        data["heat"] += len(ones)
        for place, face in zip(ones, new, strict=True):
            faces[place] = face
        rolled = Rolled(wanted, tuple(faces), wanted.total(faces))
    else:
        rolled = ref.roll(who, str(wanted), what, faces=data["overkill"] or len(totals) > 1)
        faces = list(rolled.faces)
    if data["overkill"] and _ones(wanted, faces):
        if not data["faces"]:
            ref.log(f"{what}: {wanted.without_bonus} shows {show(faces)}.", "roll")
        data["faces"] = faces
    else:
        _add(ref, data, what, plain, rolled)
        data["faces"], data["packets"] = [], data["packets"][1:]
    ref.push(at)


def _add(ref: Referee, data: _Rolling, what: str, plain: Dice, rolled: Rolled) -> None:
    _, kind, is_bonus = Part(*data["packets"][0])
    for result, amounts in data["totals"].items():
        own = rolled
        if result == "hit" and rolled.dice != plain:
            # In an area with some criticals, the other targets get the first dice thrown.
            split = rolled.dice.split(rolled.faces)
            first = [face for term, faces in split for face in faces[: term.number // 2]]
            own = Rolled(plain, tuple(first), plain.total(first))
        amount, note = max(0, ceil(own.total)), ""
        if is_bonus and data["then"][0]["data"].get("several"):
            amount = ceil(amount / 2)
            note = f", halved in an area to {amount}"
        if plain.terms or note:
            critical = " (critical)" if result == "critical" else ""
            ref.log(f"{what}{critical}: {own} {kind}{note}.", "roll")
        amounts[kind] = amounts.get(kind, 0) + amount


def blast(
    ref: Referee, who: Combatant, weapon: Weapon, riders: dict[str, list[Step]]
) -> list[Step]:
    """Those in `riders` save: failing brings their steps and all the damage, passing half."""
    needs, skill = who.stats["save_target"], weapon["save"]
    has_dice = any(packet.fixed is None for packet in gear.packets(weapon["damage"]))
    if not riders or (has_dice and ref.dice_mode(who) == "off"):
        area = "".join(f"{a.capitalize()} {weapon[a]}, " for a in gear.AREAS if weapon[a])
        harms = " and ".join(filter(None, [weapon["damage"], weapon["inflicts"]]))
        half = " for half" if weapon["damage"] else ""
        ref.log(f"{weapon['name']}: {area}{harms}; {skill.capitalize()} save {needs}{half}.")
        return []
    packed = {id: steps.pack(listed) for id, listed in riders.items()}
    data = _Blast(riders=packed, by=who.id, skill=skill, needs=needs, ap=weapon["ap"])
    return [roll(who.id, weapon, parts_of(weapon), {"hit"}, _blast(data=data))]


@step("lancer.blast", _Blast)
def _blast(ref: Referee, at: Step, data: _Blast) -> None:
    listed = []
    for id, riders in data["riders"].items():
        passed, failed = harm.half_or_whole(id, data["hit"], data["by"], data["ap"])
        failed += steps.unpack(riders)
        listed.append(checks.save(id, data["skill"], data["needs"], passed, failed))
    ref.push(*listed)
