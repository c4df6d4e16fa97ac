"""A pilot on foot. It keeps the name and the turn, and the empty mech is a new entry."""

import copy
from math import ceil

from ...engine.base import bounds
from ...engine.base.text import numbered
from ...engine.combat import casualties, results
from ...engine.editing import enlist, summons
from ...engine.effects import derived, lasting, modifiers, pools
from ...engine.formulas.calls import function
from ...engine.maps import board, routes, shoving, walking
from ...engine.ruleset.kits import Source
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.schema.values import default_of
from ...engine.state.fight import Combatant, Effect, Step, Summoned
from ...engine.state.questions import Goal

BODY, HURT, DOWN, DEAD = "pilot-body", "pilot-hurt", "down-and-out", "pilot-dead"
_MECH, _EMPTY = "mech", "unmanned"
# All other conditions stay with the mech.
_THE_PILOTS = ("on-foot", HURT, DEAD, "reeling")
_BY_GRIT = ("hull", "agility", "systems", "engineering", "attack")
_NOTHING = ("heat", "heat_cap", "burn", "overshield", "repairs", "limited_bonus", "core_power")


def mech_of(ref: Referee, pilot: Combatant) -> Combatant | None:
    """The mech that it has left, even a destroyed one."""
    own = summons.every(ref, pilot)
    return next((one for one in own if one.summoned and one.summoned.kind == _MECH), None)


@function("lancer_mech", about_someone=True, yields="who")
def _mech(scope: Scope, who: Combatant | None) -> Combatant | None:
    return mech_of(scope.ref, who) if who else None


def _full_hp(ref: Referee, who: Combatant) -> int:
    more = modifiers.total(modifiers.applying(Scope(ref, who), "pilot-hp"))
    return int(ref.rules.lookup("pilot", "hp") + who.stats["grit"] + more)


def _goes_along(source: Source) -> bool:
    """Whether a feature is of use to a pilot on foot."""
    feature = source.feature
    assert feature
    tags = {tag for action in feature.actions.values() for tag in action.tags}
    freed = {id for rule in feature.frees for id in rule.of}
    return "pilot-gear" in feature.tags or bool(tags & {"pilot", "afoot"}) or "mount" in freed


def _hand_on(ref: Referee, old: Combatant, new: Combatant) -> None:
    """Whatever holds, marks or comes from the mech goes with it to its other entry."""
    for effect in [*ref.fight.zones, *(e for who in ref.fight.combatants for e in who.effects)]:
        if not effect.inside:
            effect.source = new.id if effect.source == old.id else effect.source
            effect.target = new.id if effect.target == old.id else effect.target
    for pair, facts in list(ref.fight.pairs.items()):
        if old.id in (ids := pair.split(">")) and new.id not in ids:
            key = ">".join(new.id if id == old.id else id for id in ids)
            ref.fight.pairs[key] = dict(facts)


def _leave(ref: Referee, who: Combatant) -> Combatant:
    mech = copy.deepcopy(who)
    name = f"{who.name[: bounds.NAME_LENGTH - 10]}'s mech"
    mech.name, mech.id = numbered(name, (one.name for one in ref.fight.combatants)), ""
    mech.summoned, mech.tally, who.built = Summoned(who.id, _MECH, stays=True), {}, {}
    mech.weapons = [weapon for weapon in mech.weapons if weapon["size"] != "pilot"]
    # With no build it has these once it is saved and loaded. They are of no use on foot.
    plain = ref.rules.file.plain_weapons
    who.weapons = who.weapons or [enlist.weapon(ref.rules, one, who) for one in plain]
    mech.effects = [effect for effect in mech.effects if effect.name not in _THE_PILOTS]
    mech.effects.append(Effect(_EMPTY))
    own, who.effects = [effect for effect in who.effects if effect.name in _THE_PILOTS], []
    enlist.join(ref, mech)
    _hand_on(ref, who, mech)
    who.effects, who.inside = own, []
    return mech


def _embody(ref: Referee, who: Combatant) -> None:
    loadout, stats, file = ref.rules.loadout(who), who.stats, ref.rules.file
    derived.take_back(who)
    who.effects += [Effect(id) for id in (BODY, *["ai-link"] * ("ai" in loadout.tags))]
    along = {source.id for source in loadout.sources if _goes_along(source)}
    who.features = [held for held in who.features if held.id in along]
    who.free_actions = []
    ref.index()
    stats |= file.tables["pilot"] | dict.fromkeys(_BY_GRIT, stats["grit"])
    stats |= dict.fromkeys(_NOTHING, 0) | {
        id: default_of(file.stats[id]) for id in ("resist", "immune")
    }
    who.max = {id: stats[id] for id in who.max} | {"hp": _full_hp(ref, who)}
    hurt = lasting.find(who, HURT)
    stats["hp"] = max(1, who.max["hp"] - (hurt.value if hurt else 0))
    who.effects[:] = [effect for effect in who.effects if effect is not hurt]
    derived.settle(ref, who, afresh=True)


@step("lancer.get-out")
def _get_out(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if lasting.find(who, BODY) or who.summoned:
        return
    mech = _leave(ref, who)
    _embody(ref, who)
    if ref.field and who.hex:
        aimed = [act.values.get("hex") for act in ref.fight.acts if act.who == who.id]
        goal = routes.on_map(ref, next(filter(None, aimed), who.hex))
        board.put(ref, who, (board.nearest_room(ref, who, goal), who.facing))
    where = f" at {who.hex}" if who.hex else ""
    ref.log(
        f"{who.name} is on foot{where}, with HP {who.stats['hp']}; {mech.name} stays.", "effect"
    )
    results.review(ref)
    ref.push(*walking.shifted(ref, who))


def rejoin(ref: Referee, who: Combatant) -> None:
    """The pilot and its mech are one entry again. Nothing happens to one that is aboard."""
    mech = mech_of(ref, who)
    if mech is None or not lasting.find(who, BODY):
        return
    hurt = who.max["hp"] - who.stats["hp"]
    own = [effect for effect in who.effects if effect.name == "reeling"]
    own += [Effect(DEAD)] if who.out else [Effect(HURT, value=hurt)] * (hurt > 0)
    _take_ledgers(ref, who, mech)
    who.stats, who.max, who.changed = mech.stats, mech.max, mech.changed
    carried = [
        one for one in who.weapons if one["size"] == "pilot" and not mech.weapon(one["name"])
    ]
    who.weapons, who.built = [*mech.weapons, *carried], mech.built
    known = {held.id for held in mech.features}
    who.features = mech.features + [h for h in who.features if not (h.id in known or h.lent)]
    who.effects = [effect for effect in mech.effects if effect.name != _EMPTY]
    who.free_actions, who.inside, who.out = mech.free_actions, mech.inside, mech.out
    who.hex = mech.hex or who.hex
    shoving.forget_distances(ref, who)
    _hand_on(ref, mech, who)
    who.effects += own
    for one in summons.every(ref, mech):
        assert one.summoned
        one.summoned.owner = who.id
    summons.remove(ref, mech)


def _take_ledgers(ref: Referee, who: Combatant, mech: Combatant) -> None:
    """The mech's own entry has kept count of its uses and counters meanwhile."""
    own = ref.rules.loadout(who).pools
    for id, pool in ref.rules.loadout(mech).pools.items():
        if id not in own and pool.per != "turn":
            key = f"pool:{id}"
            spent = pools.ledger(ref, mech, pool.per).get(key, 0)
            if change := spent - pools.ledger(ref, who, pool.per).get(key, 0):
                pools.record(ref, who, pool.per, key, change)


@step("lancer.get-in")
def _get_in(ref: Referee, at: Step) -> None:
    rejoin(ref, who := ref.who(at.who))
    ref.push(*walking.shifted(ref, who))


@registry.regroup("lancer")
def _regroup(ref: Referee) -> None:
    for who in ref.fight.combatants[:]:
        rejoin(ref, who)


def recover(ref: Referee, who: Combatant) -> None:
    """A rest gives a pilot back half of its full HP."""
    if hurt := lasting.find(who, HURT):
        hurt.value -= ceil(_full_hp(ref, who) / 2)
        if hurt.value <= 0:
            lasting.end(ref, who, hurt)


@step("lancer.pilot-at-zero")
def at_zero(ref: Referee, at: Step) -> None:
    """Ours: where the table keeps the roll to itself, the pilot is Down and Out."""
    who, result = ref.who(at.who), "dead"
    if not lasting.find(who, DOWN):
        goal = Goal(note="6 stays up, and 1 is death")
        rolled = ref.roll_or_leave(who, "1d6", f"{who.name} at 0 HP", faces=True, goal=goal)
        result = ref.rules.lookup("pilot-at-zero", rolled.total) if rolled else DOWN
        if rolled:
            ref.log(f"{who.name} at 0 HP: {rolled}.", "roll")
    if result == "dead":
        casualties.take_out(ref, who, "dead")
    elif result == DOWN:
        lasting.apply(ref, who, DOWN)
        results.review(ref)
    else:
        who.stats["hp"] = 1
        ref.log(f"{who.name} stays up: HP 1/{who.max['hp']}.", "harm")
