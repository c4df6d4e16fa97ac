"""The twists that are under way: where they lie, and what they mean for those inside."""

from ..base.text import slug
from ..grid import hexes
from ..runtime import steps
from ..runtime.referee import Referee
from ..schema.twists import Moment, Twist
from ..state.fight import Combatant, Effect, Held, Step
from . import board


def under_way(ref: Referee) -> list[tuple[Twist, Effect]]:
    """Each with its zone."""
    if not ref.fight.twists:
        return []
    begun = {twist.name: twist for twist in ref.fight.twists if twist.begun}
    return [(begun[z.name], z) for z in ref.fight.zones if z.name in begun and not z.source]


def dangers(ref: Referee, at: Moment | None = None) -> dict[int, float]:
    """The harm to be feared in each hex or, `at` one moment, from the twists that strike then."""
    found: dict[int, float] = {}
    for twist, zone in under_way(ref):
        if twist.danger and zone.area and (at is None or at in twist.strikes):
            for cell in board.zone_cells(zone.area):
                found[cell] = found.get(cell, 0) + twist.danger
    return found


def fears(ref: Referee, size: int, scale: float) -> dict[int, float]:
    """What it would give up, beyond the harm itself, to keep a token of this size out of each."""
    body = hexes.footprint(size)
    found = {cell - part: harm + scale for cell, harm in dangers(ref).items() for part in body}
    # It is worse deep inside, so that the first of two moves out is worth making.
    deep = {cell for cell in found if all(cell + step in found for step in hexes.STEPS)}
    return {cell: fear * (1.5 if cell in deep else 1) for cell, fear in found.items()}


def imperilled(ref: Referee, who: Combatant) -> bool:
    """Whether it stands in a hazard, or with no map has one about to strike it."""
    if not ref.fight.twists:
        return False
    here = board.spot(ref, who)
    return not dangers(ref).keys().isdisjoint(here.cells) if here else bool(looming(ref, who))


def looming(ref: Referee, who: Combatant) -> list[Twist]:
    """With no map, the hazards that are about to strike `who`. Any move gets clear of them."""
    borne = {effect.name for effect in who.effects}
    twists = (twist for twist, zone in under_way(ref) if not zone.area and zone.name in borne)
    return [twist for twist in twists if twist.danger and twist.strikes == ["end"]]


def strike(twist: Twist, who: Combatant, at: Moment) -> list[Step]:
    if at not in (twist.strikes or ["start"]):
        return []
    return steps.instructions(twist.do, f"the twist {twist.name!r}", who.id)


def entering(ref: Referee, who: Combatant, name: str) -> list[Step]:
    """What follows from stepping into the zone of this name."""
    twists = (twist for twist, zone in under_way(ref) if zone.name == name)
    return [step for twist in twists for step in strike(twist, who, "entering")]


def lent(twist: Twist) -> Held:
    return Held(f"twist-{slug(twist.name)}", twist.rules, lent=True)


def features(ref: Referee, who: Combatant) -> list[Held]:
    """Those that it has for being caught."""
    borne = {effect.name for effect in who.effects}
    return [lent(twist) for twist, _ in under_way(ref) if twist.rules and twist.name in borne]
