"""What a unit stands in, the cover that it gives, and being shoved or carried to another hex."""

from ...engine.effects import lasting
from ...engine.formulas.calls import function, functions
from ...engine.grid import hexes
from ...engine.maps import board, walking
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body
from .common import me

_FOOTING = {"cover": "light-woods", "heavy-cover": "heavy-woods", "water": "water"}


def on_map(ref: Referee, who: Combatant, other: Combatant | None) -> bool:
    return bool(ref.field and who.hex and other and other.hex)


def footing(ref: Referee, who: Combatant) -> str:
    """A value of the stat `terrain`. On a map its hex decides."""
    if ref.field is None or not who.hex:
        return str(who.stats["terrain"])
    return _FOOTING.get(ref.field.ground.get(hexes.named(who.hex), ""), "clear")


def is_clear(ref: Referee, who: Combatant) -> bool:
    """Rough ground gives no cover, but is not clear."""
    if ref.field is None or not who.hex:
        return bool(who.stats["terrain"] == "clear")
    return ref.field.ground.get(hexes.named(who.hex), "open") == "open"


def wades(who: Combatant) -> bool:
    """Whether water would hide some of it."""
    return bool(who.stats.get("motive") != "hover")


@function("map_cover")
def _map_cover(scope: Scope) -> str:
    ref, target = scope.ref, scope.target
    here, there = board.spot(ref, scope.me, scope.act), board.spot(ref, target)
    if not (ref.field and here and there and target):
        return "none"
    if (under := footing(ref, target)) != "clear" and (under != "water" or wades(target)):
        return "partial" if under == "water" else under
    terrain, ground = ref.rules.terrain, ref.field.ground
    grazes = ref.field.view(here.cell, there.cell).cover and any(
        terrain[ground.get(cell, "open")].blocks
        for line in hexes.lines(here.cell, there.cell)
        for cell in line
    )
    return "partial" if grazes else "none"


def riders(ref: Referee, carrier: Combatant) -> list[Combatant]:
    return [
        who
        for who in ref.fight.combatants
        if who.kind == "infantry"
        and not who.out
        and (aboard := lasting.find(who, "aboard"))
        and aboard.target == carrier.id
    ]


def sheltered(ref: Referee, who: Combatant | None) -> bool:
    """Ours: fire cannot reach a platoon under the full rules while its carrier is in the fight."""
    aboard = who and body.is_platoon(who) and lasting.find(who, "aboard")
    return bool(aboard and ref.present(ref.find(aboard.target)))


def settle(ref: Referee, who: Combatant) -> None:
    """After its token has moved."""
    who.stats["terrain"] = footing(ref, who)
    for rider in riders(ref, who) if who.hex else ():
        board.put(ref, rider, (who.hex, who.facing))


@step("mwii.displace")
def _displace(ref: Referee, at: Step) -> None:
    """The target goes back a hex. An attacker that came at it on the move takes its place."""
    who, act = ref.who(at.who), ref.act_of(at)
    target = ref.find(act.target)
    if target is None or not on_map(ref, who, target):
        return
    left = target.hex
    if ref.present(target):
        walking.push(ref, target, who, 1)
        settle(ref, target)
    if "move" in ref.tags(act) and board.room(ref, who, [hexes.named(left)]):
        board.put(ref, who, (left, who.facing))
        settle(ref, who)
        ref.log(f"{who.name} takes its place in {left}.", "effect")
        ref.push(*walking.shifted(ref, who))


@step("mwii.board", Called)
def _board(ref: Referee, at: Step, data: Called) -> None:
    if carrier := ref.find(data["on"]):
        settle(ref, carrier)


@step("mwii.leave")
def _leave(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if ref.field and who.hex:
        cell = hexes.named(who.hex)
        for free in board.room(ref, who, [cell + offset for offset in hexes.around(3)])[:1]:
            board.put(ref, who, (hexes.name(free), who.facing))
            ref.log(f"{who.name} gets out in {who.hex}.", "effect")
        settle(ref, who)


functions(
    footing=lambda scope: footing(scope.ref, me(scope)),
    sheltered=lambda scope: sheltered(scope.ref, scope.target),
    carrying=lambda scope: bool(riders(scope.ref, me(scope))),
)
