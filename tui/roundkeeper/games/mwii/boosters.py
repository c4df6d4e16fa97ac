"""MASC and superchargers: a faster run, for a roll that gets harder with each round of use."""

from typing import TypedDict

from ...engine.effects import pools
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from . import body, checks, equipment, payloads
from .common import dice_off, table

_BOOSTERS = ("masc", "supercharger")
_FAILURES = {"masc": "take a critical in each leg", "supercharger": "roll 2d6 for engine criticals"}


class _Boost(TypedDict):
    id: str


def asked(who: Combatant, act: Act | None) -> list[str]:
    if act is None or act.who != who.id or act.values.get("mode", "run") != "run":
        return []
    return [id for id in _BOOSTERS if act.values.get(id) and equipment.works(who, id)]


def pace(ref: Referee, who: Combatant, act: Act | None) -> float:
    """Running points for each of Walk. Once the rolls are made, only those that passed count."""
    if not who.features:
        return 1.5
    book = pools.ledger(ref, who, "turn")
    return 1.5 + (book.get("boosted", 0) if book.get("boosting") else len(asked(who, act))) / 2


def _level(ref: Referee, who: Combatant, id: str) -> int:
    """One above the last round's, or one below the last used for each round of rest."""
    book = pools.ledger(ref, who, "fight")
    if not book.get(f"{id}:round"):
        return 0
    rested = int(ref.fight.round - book[f"{id}:round"] - 1)
    level = int(book[f"{id}:level"]) + (-rested if rested > 0 else 1)
    return max(0, min(level, len(table(ref, "boost_rolls")) - 1))


def needs(ref: Referee, who: Combatant, id: str) -> int:
    rolls: list[int] = table(ref, "boost_rolls")
    return rolls[_level(ref, who, id)]


def start(ref: Referee, who: Combatant, act: Act) -> list[Step]:
    """The rolls that must come before this move, unless they have been made."""
    if not (ids := asked(who, act)) or pools.ledger(ref, who, "turn").get("boosting"):
        return []
    pools.record(ref, who, "turn", "boosting")
    return [_boost(who.id, data={"id": id}) for id in ids]


@step("mwii.boost", _Boost)
def _boost(ref: Referee, at: Step, data: _Boost) -> None:
    who, id = ref.who(at.who), data["id"]
    number, what = checks.Number("", needs(ref, who, id), []), f"{who.name}, {equipment.SLOTS[id]}"
    passed = checks.against(Scope(ref, who), [], what, number, _FAILURES[id])
    used = {f"{id}:level": _level(ref, who, id), f"{id}:round": ref.fight.round}
    who.used.setdefault("fight", {}).update(used)
    if passed is not False:
        pools.record(ref, who, "turn", "boosted")
    elif id == "supercharger":
        ref.push(_blown(who.id))
    elif body.is_mech(who):
        legs = [leg for leg in body.legs(who) if not body.gone(who, leg)]
        ref.push(*(payloads.slot(who.id, data={"location": leg, "by": ""}) for leg in legs))


@step("mwii.supercharger-fails")
def _blown(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    what = f"{who.name}, supercharger damage"
    if dice_off(ref, who):
        ref.log(f"{what}: roll 2d6; 8-9 one, 10-11 two, 12 three.", "roll")
        return
    rolled = ref.roll(who, "2d6", what)
    count = ref.rules.lookup("criticals", rolled.total)
    ref.log(f"{what}: {rolled}, {count or 'none'}.", "roll")
    if body.is_mech(who):
        ref.push(*(payloads.engine_hit(who.id) for _ in range(count)))
    elif body.is_vehicle(who):
        ref.push(*(payloads.motive_step(who.id) for _ in range(count)))
    elif count:
        ref.log(f"{who.name} takes {count} steps of motive damage: note it.", "harm")
