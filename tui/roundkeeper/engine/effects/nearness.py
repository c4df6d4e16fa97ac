"""Who is what to whom, and who is within reach, as far as the app can know."""

from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Relation
from ..state.fight import Act, Combatant


def related(who: Combatant, how: Relation, holder: Combatant, aim: Combatant | None = None) -> bool:
    """Whether `who`, who is aiming at `aim`, is that to `holder`. An object is on nobody's side."""
    if how in ("me", "anyone") or who is holder:
        return how == "anyone" or (who is holder and how in ("me", "side"))
    if how == "attacker":
        return aim is holder
    if how in ("summon", "owner"):
        summon, owner = (who, holder) if how == "summon" else (holder, who)
        return summon.summoned is not None and summon.summoned.owner == owner.id
    if who.summoned and who.summoned.object:
        return False
    return how == "other" or (who.side != holder.side) == (how == "foe")


def within(
    ref: Referee, one: Combatant, other: Combatant, hexes: float, act: Act | None = None
) -> bool | None:
    """None where there is no map and nobody has said how far apart they are."""
    if one is other:
        return True
    fact = ref.rules.file.map.distance
    for here, there in ((one, other), (other, one)):
        own = act if act and act.who == here.id and there.id in act.targets else None
        if (
            (ref.field and here.hex and there.hex)
            or (own and own.values.get(fact))
            or ref.fight.pairs.get(f"{here.id}>{there.id}", {}).get(fact)
            or (fact and here.side != there.side and "app" in (here.run_by, there.run_by))
        ):
            return bool(Scope(ref, here, there, own).value("distance(me, target)") <= hexes)
    return None
