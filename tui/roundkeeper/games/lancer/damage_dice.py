"""Rolls a weapon's damage once for all its targets: criticals, Overkill and bonus damage."""

from math import ceil
from typing import Any

from ...engine.base import dice
from ...engine.base.dice import Dice, Rolled
from ...engine.base.text import show
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step, Weapon
from . import checks, gear, harm


def roll(weapon: Weapon, then: Step) -> Step:
    """Roll what `then`'s results call for; it gets amounts by type as `hit` and `critical`."""
    wanted = sorted({result for _, result in then.data["results"]} - {"miss"})
    packets = [[*packet, False] for packet in gear.packets(weapon["damage"])]
    if packets:
        bonus = gear.packets(then.data.get("bonus", ""), gear.main_type(weapon))
        packets += [[*packet, True] for packet in bonus]
    data = {
        "name": weapon["name"],
        "overkill": weapon["overkill"],
        "packets": packets if wanted else [],
        "totals": {result: {} for result in wanted},
        "faces": [],
        "heat": 0,
        "by": then.data.get("by", then.who),
        "then": steps.pack([then]),
    }
    return Step("lancer.damage-dice", then.who, act=then.act, data=data)


def doubled(plain: Dice) -> Dice:
    """A critical's dice: twice as many, of which the usual number are kept."""
    terms = "".join(str(term._replace(number=term.number * 2)) for term in plain.terms)
    return dice.parse(f"{terms}+{show(plain.bonus)}")


def _ones(wanted: Dice, faces: list[int]) -> list[int]:
    return [at for at, face in enumerate(faces) if face == 1 and wanted.sides[at] > 1]


@step("lancer.damage-dice")
def _damage_dice(ref: Referee, at: Step) -> None:
    """Each run makes one roll: a packet's dice, or the ones that Overkill throws again."""
    data, who = at.data, ref.find(at.data["by"])
    if not data["packets"]:
        then = steps.unpack(data["then"])[0]
        then.data |= data["totals"]
        ref.push(then, *(gear.self_heat(who, str(data["heat"])) if who and data["heat"] else ()))
        return
    notation, _, is_bonus = data["packets"][0]
    plain, totals = dice.parse(notation), data["totals"]
    wanted = doubled(plain) if "critical" in totals and plain.terms else plain
    what = f"{data['name']} {'bonus ' * is_bonus}damage"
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


def _add(ref: Referee, data: dict[str, Any], what: str, plain: Dice, rolled: Rolled) -> None:
    _, kind, is_bonus = data["packets"][0]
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
    data = {
        "results": [[id, "hit"] for id in riders],
        "riders": {id: steps.pack(listed) for id, listed in riders.items()},
        "by": who.id,
        "skill": skill,
        "needs": needs,
        "ap": weapon["ap"],
    }
    return [roll(weapon, Step("lancer.blast", data=data))]


@step("lancer.blast")
def _blast(ref: Referee, at: Step) -> None:
    data, listed = at.data, []
    for id, riders in data["riders"].items():
        passed, failed = harm.half_or_whole(id, data["hit"], data["by"], data["ap"])
        failed += steps.unpack(riders)
        listed.append(checks.save(id, data["skill"], data["needs"], passed, failed))
    ref.push(*listed)
