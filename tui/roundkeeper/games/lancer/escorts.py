"""The objective of an Escort or an Extraction: setting it out, carrying it, and getting it away."""

from ...engine.base.text import numbered
from ...engine.combat import casualties, results
from ...engine.editing import enlist
from ...engine.effects import lasting, pools
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.maps import board, sites, walking
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step, Summoned

_BEARING = "lancer:bears the objective"


def objective(ref: Referee) -> Combatant | None:
    found = ref.find(ref.fight.stake)
    return found if ref.present(found) else None


def set_out(ref: Referee) -> None:
    if objective(ref):
        return
    entry = dict(ref.rules.file.tables["objective"])
    who = enlist.build(ref, entry | {"side": ref.home_side})
    who.summoned = Summoned("", who.name, object=True, stays=True)
    who.name = numbered(who.name, (other.name for other in ref.fight.combatants))
    for one in sites.laid(ref, "objective")[:1]:
        assert ref.field
        cells = sorted(ref.field.ground, key=lambda cell: hexes.distance(cell, one.centre))
        who.hex = next(map(hexes.name, board.room(ref, who, cells)), "")
    enlist.join(ref, who)
    ref.fight.stake = who.id
    ref.log(f"{who.name} is set down{f' at {who.hex}' * bool(who.hex)}.", "score")


def _beside(ref: Referee, parcel: Combatant) -> list[Combatant]:
    there = board.spot(ref, parcel)
    return [
        who
        for who, here in board.tokens(ref)
        if there and board.distance(here, there) <= 1
        if (not who.summoned or who.summoned.turns) and not lasting.beaten(ref, who)
    ]


def _has_it(ref: Referee, who: Combatant) -> bool:
    """It is next to the objective, and no foe is."""
    near = _beside(ref, parcel) if (parcel := objective(ref)) else []
    return who in near and all(one.side == who.side for one in near)


@function("lancer_has_objective")
def _has_objective(scope: Scope) -> bool:
    return scope.me is not None and _has_it(scope.ref, scope.me)


@function("lancer_objective", yields="who")
def _objective(scope: Scope) -> Combatant | None:
    return objective(scope.ref)


@function("lancer_bears_objective", about_someone=True)
def _bears(scope: Scope, who: Combatant | None) -> bool:
    return bool(who and pools.ledger(scope.ref, who, "turn").get(_BEARING))


@step("lancer.take-up-objective")
def _take_up(ref: Referee, at: Step) -> None:
    if (parcel := objective(ref)) and (who := ref.who(at.who)) in _beside(ref, parcel):
        pools.record(ref, who, "turn", _BEARING)


@step("lancer.carry-objective")
def _carry(ref: Referee, at: Step) -> None:
    """It follows the standard move a hex behind, and stops once it is next to both sides."""
    who, parcel, route = ref.who(at.who), objective(ref), ref.act_of(at).route
    book = ref.fight.turns[-1].used.get(who.id, {}) if ref.fight.turns else {}
    if not (parcel and route and book.get(_BEARING)):
        return
    start = parcel.hex
    for place in route.path[1 : route.at + 1]:
        if any(one.side != who.side for one in _beside(ref, parcel)):
            ref.log(f"{parcel.name} is contested, and goes no further.", "score")
            del book[_BEARING]
            break
        bearer, there = board.at(ref, who, place), board.spot(ref, parcel)
        if there and board.distance(bearer, there) > 1:
            steps = (there.cell + offset for offset in hexes.around(2))
            near = [c for c in steps if board.distance(bearer, there._replace(cell=c)) == 1]
            near.sort(key=lambda cell: hexes.distance(cell, there.cell))
            for cell in board.room(ref, parcel, near)[:1]:
                board.put(ref, parcel, (hexes.name(cell), parcel.facing))
    if parcel.hex != start:
        ref.log(f"{parcel.name} comes along to {parcel.hex}.", "score")
        ref.push(*walking.shifted(ref, parcel))


@function("lancer_at_exit")
def _at_exit(scope: Scope) -> bool:
    """With no map, the table says."""
    here = board.spot(scope.ref, scope.me)
    return not here or any(one.cells & {*here.cells} for one in sites.laid(scope.ref, "exit"))


def bring_out(ref: Referee) -> None:
    if one := results.counter(ref, 0):
        one.count = max(1, one.goal)
    if parcel := objective(ref):
        casualties.take_out(ref, parcel, results.SAFE)
    results.review(ref)


@step("lancer.extract")
def _extract(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if _has_it(ref, who) if ref.field else ref.act_of(at).values.get("objective"):
        bring_out(ref)
    casualties.take_out(ref, who, results.SAFE)
