"""Rolls a weapon's damage once for all its targets: criticals, Overkill and bonus damage."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NotRequired, TypedDict, cast

from ...engine.base import dice
from ...engine.base.dice import Dice, Rolled
from ...engine.base.text import show
from ...engine.combat import rerolls
from ...engine.runtime import steps
from ...engine.runtime.payloads import Packed
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import checks, firing, gear, harm, riders
from .declared import heard
from .defences import Amounts
from .firing import Rolls
from .riders import Part
from .weapons import Weapon

_MOST_ROLLS = 100


class Added(TypedDict):
    """Where a modifier's part goes."""

    part: list[Any]
    results: dict[str, str]  # By target.


class _Rolling(TypedDict):
    name: str
    overkill: bool
    packets: list[list[Any]]  # The parts still to roll.
    totals: dict[str, Amounts]  # Becomes `Rolls`.
    faces: list[int]  # Of the first part, while Overkill throws some again.
    heat: int
    by: str
    then: list[Packed]
    more: NotRequired[list[Added]]  # Rolled after `packets`.
    added: NotRequired[dict[str, Amounts]]
    growth: NotRequired[list[Added]]  # Joins `more` for each die that Overkill throws again.


class _Blast(Rolls):
    riders: dict[str, list[Packed]]  # For each who saves, what else a failure brings.
    by: str
    skill: str
    needs: int
    ap: bool
    all_or_nothing: NotRequired[bool]


class _Offered(_Blast):
    parts: list[list[Any]]  # Still to roll.
    name: str


def counted(part: Part, total: float, several: bool) -> int:
    """What a part's roll adds. Only a modifier can take away, and an area halves bonus damage."""
    amount = ceil(total) if part.name else max(0, ceil(total))
    return ceil(amount / 2) if part.is_bonus and several else amount


def roll(
    by: str,
    weapon: Weapon,
    parts: Sequence[Part],
    results: set[str],
    then: Step,
    more: Sequence[Added] = (),
    growth: Sequence[Added] = (),
) -> Step:
    """Roll for the results "hit" and "critical", where they occur. `then` is given `Rolls`."""
    wanted = sorted(results - {"miss"})
    data = _Rolling(
        name=weapon["name"],
        overkill=weapon["overkill"],
        packets=[[part.dice, part.type, part.is_bonus] for part in parts if wanted],
        totals={result: {} for result in wanted},
        faces=[],
        heat=0,
        by=by,
        then=steps.pack([then]),
    )
    if more:
        data["more"] = list(more)
    if growth:
        data["growth"], data["more"] = list(growth), list(more)
    return _damage_dice(then.who, act=then.act, data=data)


_notation = lru_cache(maxsize=512)(Dice.__str__)


@lru_cache(maxsize=512)
def doubled(plain: Dice) -> Dice:
    """A critical's dice: twice as many, of which the usual number are kept."""
    terms = "".join(str(term._replace(number=term.number * 2)) for term in plain.terms)
    return dice.parse(f"{terms}+{show(plain.bonus)}")


def _ones(wanted: Dice, faces: list[int]) -> list[int]:
    return [at for at, face in enumerate(faces) if face == 1 and wanted.sides[at] > 1]


@step("lancer.damage-dice", _Rolling)
def _damage_dice(ref: Referee, at: Step, data: _Rolling) -> None:
    """Each run makes one roll: a packet's dice, or the ones that Overkill throws again."""
    who, more = ref.find(data["by"]), data.get("more", [])
    if data["packets"] or more:
        _roll_next(ref, at, data, who, more)
    if data["packets"] or more:
        ref.push(at)
        return
    held, added = data["then"][0], {"added": data["added"]} if "added" in data else {}
    (then,) = steps.unpack([held | {"data": held["data"] | data["totals"] | added}])
    ref.push(then, *(gear.self_heat(who, str(data["heat"])) if who and data["heat"] else ()))


def _roll_next(
    ref: Referee, at: Step, data: _Rolling, who: Combatant | None, more: list[Added]
) -> None:
    part = Part(*(data["packets"][0] if data["packets"] else more[0]["part"]))
    results = sorted(data["totals"] if data["packets"] else {*more[0]["results"].values()})
    plain = dice.parse(part.dice)
    wanted = doubled(plain) if "critical" in results and plain.terms else plain
    what = f"{part.name or data['name']} {'bonus ' * part.is_bonus}damage"
    faces = list(data["faces"])
    if faces:
        ones = _ones(wanted, faces)
        again = "+".join(f"d{wanted.sides[place]}" for place in ones)
        new = ref.roll(who, again, f"{data['name']}'s Overkill", faces=True).faces
        ref.log(f"Overkill: {len(ones)} heat; rolled again for {show(list(new))}.", "roll")
        data["heat"] += len(ones)
        more += data.get("growth", []) * len(ones) if len(more) < _MOST_ROLLS else []
        for place, face in zip(ones, new, strict=True):
            faces[place] = face
        rolled = Rolled(wanted, tuple(faces), wanted.total(faces))
    else:
        rolled = _throw(ref, at, who, _notation(wanted), what, data["overkill"] or len(results) > 1)
        faces = list(rolled.faces)
    if data["overkill"] and _ones(wanted, faces):
        if not data["faces"]:
            ref.log(f"{what}: {wanted.without_bonus} shows {show(faces)}.", "roll")
        data["faces"] = faces
    else:
        _add(ref, data, part, what, rolled, results)
        data["faces"] = []
        del (data["packets"] or more)[0]


def _throw(
    ref: Referee, at: Step, who: Combatant | None, notation: str, what: str, faces: bool
) -> Rolled:
    """An attack's steps name the attacker, and those of a blast do not."""
    act = ref.act(at.act)
    if not (act and at.who and "damage" in ref.hooked) or riders.is_tech(ref, act):
        return ref.roll(who, notation, what, faces)
    weapon = gear.weapon_for(ref, act, act.weapon or "".join(act.weapons[:1]))
    scope = riders.seen(ref, act, weapon, ref.find(act.target))
    return rerolls.roll(scope, ["damage"], notation, what, faces)


def _add(
    ref: Referee, data: _Rolling, part: Part, what: str, rolled: Rolled, results: list[str]
) -> None:
    plain, several = dice.parse(part.dice), data["then"][0]["data"].get("several", False)
    for result in results:
        own = rolled
        if result == "hit" and "critical" in results and plain.terms:
            # In an area with some criticals, the other targets get the first dice thrown.
            split = rolled.dice.split(rolled.faces)
            first = [face for term, faces in split for face in faces[: term.number // 2]]
            own = Rolled(plain, tuple(first), plain.total(first))
        amount = counted(part, own.total, several)
        note = f", halved in an area to {amount}" if part.is_bonus and several else ""
        if (plain.terms or note or part.name) and not ref.unattended:
            critical = " (critical)" if result == "critical" else ""
            ref.log(f"{what}{critical}: {own} {part.type}{note}.", "roll")
        for amounts in _sums(data, result):
            amounts[part.type] = amounts.get(part.type, 0) + amount


def _sums(data: _Rolling, result: str) -> list[Amounts]:
    """Those that the part in hand adds to, for this result."""
    if data["packets"]:
        return [data["totals"][result]]
    added, results = data.setdefault("added", {}), data["more"][0]["results"]
    return [added.setdefault(id, {}) for id in results if results[id] == result]


def blast(
    ref: Referee, who: Combatant, weapon: Weapon, brought: dict[str, list[Step]], act: int = 0
) -> list[Step]:
    """Those in `brought` save: failing brings their steps and all the damage, passing half."""
    needs, skill = who.stats["save_target"], weapon["save"]
    has_dice = any(packet.fixed is None for packet in gear.packets(weapon["damage"]))
    by_table, own = has_dice and ref.dice_mode(who) == "off", ref.act(act)
    # A feature's saves lead to rules of their own, so they are offered even with dice off.
    if not brought or (by_table and not (own and (ref.rule(own).source or own.weapons))):
        area = "".join(f"{a.capitalize()} {weapon[a]}, " for a in gear.AREAS if weapon[a])
        harms = " and ".join(filter(None, [weapon["damage"], weapon["inflicts"]]))
        half = " for half" if weapon["damage"] and not weapon.get("all_or_nothing") else ""
        ref.log(f"{weapon['name']}: {area}{harms}; {skill.capitalize()} save {needs}{half}.")
        firing.count(ref, who, *["save"] * len(brought))
        return [one for id in brought for one in heard(ref, "forcing-save", who.id, id, act)]
    packed = {id: steps.pack(listed) for id, listed in brought.items()}
    data = _Blast(riders=packed, by=who.id, skill=skill, needs=needs, ap=weapon["ap"])
    if weapon.get("all_or_nothing"):
        data["all_or_nothing"] = True
    if by_table:
        parts = [list(part) for part in riders.own_parts(weapon["damage"])]
        return [
            _offer_blast(act=act, data={**data, "hit": {}, "parts": parts, "name": weapon["name"]})
        ]
    return [
        roll(
            who.id, weapon, riders.own_parts(weapon["damage"]), {"hit"}, _blast(act=act, data=data)
        )
    ]


def _saving(data: _Offered) -> _Blast:
    return cast("_Blast", {k: v for k, v in data.items() if k not in ("parts", "name")})


@step("lancer.offer-blast", _Offered)
def _offer_blast(ref: Referee, at: Step, data: _Offered) -> None:
    """Damage that the table keeps to itself is the table's to apply. The saves still follow."""
    if not data["parts"]:
        ref.push(_blast(act=at.act, data=_saving(data)))
        return
    part, what = Part(*data["parts"][0]), f"{data['name']} damage"
    if rolled := ref.roll_or_leave(ref.find(data["by"]), part.dice, what):
        ref.log(f"{what}: {rolled} {part.type}.", "roll")
        data["hit"] = harm.summed(data["hit"], {part.type: counted(part, rolled.total, False)})
    del data["parts"][0]
    ref.push(at)


@step("lancer.blast", _Blast)
def _blast(ref: Referee, at: Step, data: _Blast) -> None:
    listed = []
    for id, more in data["riders"].items():
        passed, failed = harm.half_or_whole(id, data["hit"], data["by"], data["ap"], at.act)
        passed = [] if data.get("all_or_nothing") else passed
        failed += steps.unpack(more)
        listed.append(
            checks.save(id, data["skill"], data["needs"], passed, failed, data["by"], at.act)
        )
    ref.push(*listed)
