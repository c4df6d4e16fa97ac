"""The judgements that rulesets/mwii/tactics.toml asks for. Worth is counted in points of damage."""

from ...engine.effects import lasting, pools
from ...engine.formulas.calls import function, functions
from ...engine.grid.hexes import HEXSIDES
from ...engine.maps import hazards
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant
from ...opponents import strength
from ...opponents.functions import outlook_of
from ...opponents.ground import Place, Standing
from ...opponents.outlook import Foe, Outlook
from . import (
    aiming,
    ammo,
    amounts,
    body,
    facing,
    ground,
    guesses,
    hull,
    limbs,
    manoeuvres,
    melee,
    movement,
    opportunity,
    piloting,
    strides,
    timing,
    volleys,
    weapons,
)
from .checks import chance
from .common import action, blows, me, table, tenths
from .ground_tactics import circled
from .volleys import NO_VOLLEY, Volley, gunner

_FALL = 8  # What it is worth to put a 'Mech on the ground.
_KICKERS_RANGE = 6  # A unit whose weapons like more hexes than this keeps its distance.
_WAYS = {"right": 1, "left": -1}
_PERIL = {"hd": 1.0, "ct": 4.0, "lt": 2.0, "rt": 2.0, "la": 1.0, "ra": 1.0, "ll": 2.0, "rl": 2.0}
_HULL_HITS = {"front": 0.55, "left": 0.25, "right": 0.25, "rear": 0.15, "turret": 0.25}
_ODDS_OF_2D6 = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


@function("usual_harm")
def _usual_harm(scope: Scope, needs: int, distance: int) -> float:
    weapon = weapons.in_hand(scope)
    return guesses.harm(scope.ref.rules, weapon, needs, distance) if weapon else 0


@function("weapon_ready")
def _weapon_ready(scope: Scope) -> bool:
    who, weapon = me(scope), weapons.in_hand(scope)
    if weapon is None or ("jammed" in weapon and weapon["jammed"] and weapon["rule"] == "ultra"):
        return False
    return body.works(who, weapon) and ammo.loaded(who, weapon) and not hull.unpowered(who, weapon)


@function("staying_power")
def _staying_power(scope: Scope, full: bool = False) -> float:
    """A 'Mech falls long before its last point goes, most often through its centre torso."""
    who = me(scope)
    points = body.points_full(who) if full else body.points_left(who)
    if not body.is_located(who):
        return points
    armor, structure = ("armor_full", "structure_full") if full else ("armor", "structure")
    if not body.is_mech(who):  # A vehicle goes with any one location.
        layers = who.stats[armor].items()
        lasts = min((n + who.stats[structure][place]) / _HULL_HITS[place] for place, n in layers)
        return float(min(0.6 * points, lasts))
    return float(min(0.6 * points, 4 * (who.stats[armor]["ct"] + who.stats[structure]["ct"])))


def _volley(scope: Scope) -> Volley:
    if scope.target is None:
        return NO_VOLLEY
    outlook, lobbed = outlook_of(scope), action(scope).action == "indirect-fire"
    guns = gunner(outlook)
    if lobbed or scope.trigger or scope.target.id in guns.likely(outlook.foes):
        return guns.volley(scope.target, lobbed=lobbed)
    return NO_VOLLEY


def _best_volley(scope: Scope, hot: bool = False) -> float:
    outlook = outlook_of(scope)
    guns = gunner(outlook)
    foes = [outlook.foes[id] for id in guns.likely(outlook.foes, hot)]
    return max((foe.pull * guns.volley(foe.who, hot=hot).whole for foe in foes), default=0)


@function("foe_in_sights")
def _foe_in_sights(scope: Scope) -> bool:
    outlook = outlook_of(scope)
    guns = gunner(outlook)
    return any(
        guns.bearing_on(foe.who, foe.distance)
        and guns.hope(foe, hot=False)
        and aiming.in_sight(outlook.ref, outlook.who, foe.who, outlook.act)
        for foe in outlook.foes.values()
    )


@function("in_volley")
def _in_volley(scope: Scope) -> bool:
    weapon = weapons.in_hand(scope)
    return weapon is not None and weapon["name"] in _volley(scope).weapons


@function("volley_choice")
def _volley_choice(scope: Scope, id: str) -> int | str:
    """The shots, or the kind of ammo for one sort of weapon."""
    return _volley(scope).choices.get(id, 1 if id == "shots" else "first")


@function("volley_reason")
def _volley_reason(scope: Scope) -> str:
    outlook, target = outlook_of(scope), scope.target
    if target is None or target.id not in outlook.foes:
        return ""
    if gunner(outlook).planned:
        return f"has the heat and ammo for a second volley, at {target.name}"
    return why_fire(outlook, outlook.foes[target.id], _volley(scope))


def why_fire(outlook: Outlook, foe: Foe, volley: Volley) -> str:
    spares = f"; spares {' and '.join(volley.spared)} for the heat" if volley.spared else ""
    return f"{foe.who.name} is {outlook.about(foe)}{spares}"


@function("hot_load_gain")
def _hot_load_gain(scope: Scope) -> float:
    guns = gunner(outlook_of(scope))
    if (
        not (guns.twice or body.is_vehicle(guns.who))
        or guns.hot
        or not any(w["type"] == "lrm" for w in guns.guns)
    ):
        return 0
    least = max(weapon["minimum"] for weapon in guns.guns if weapon["type"] == "lrm")
    near = [foe for foe in outlook_of(scope).foes.values() if foe.distance <= least]
    hopes = (foe.pull * guns.hope(foe, hot=True) for foe in near)
    if guesses.hold(scope.ref) and max(hopes, default=0) <= _best_volley(scope):
        return 0
    return _best_volley(scope, hot=True) - _best_volley(scope)


@function("in_hot_volley")
def _in_hot_volley(scope: Scope) -> bool:
    """A hot rack can explode, so it loads only those that it means to fire."""
    outlook, weapon = outlook_of(scope), weapons.in_hand(scope)
    guns = gunner(outlook)
    foes = [outlook.foes[id] for id in guns.likely(outlook.foes, True)]
    best = max(foes, key=lambda foe: foe.pull * guns.volley(foe.who, hot=True).whole, default=None)
    return bool(best and weapon and weapon["name"] in guns.volley(best.who, hot=True).weapons)


def _twist_to_fire(scope: Scope) -> tuple[float, str]:
    outlook = outlook_of(scope)
    ref, who, best = outlook.ref, outlook.who, (0.0, "right")
    for foe in outlook.foes.values():
        told = "arc" in ref.fight.pairs.get(f"{who.id}>{foe.who.id}", ())
        if (ref.field or told) and abs(degrees := (guns := gunner(outlook)).bearing(foe.who)) > 60:
            # A second volley can at most double the first.
            most = 2 * foe.pull * guns.hope(foe, hot=False)
            if guesses.hold(ref) and (not most or most <= max(best[0], _best_volley(scope))):
                continue
            way = "right" if degrees > 0 else "left"
            best = max(best, (foe.pull * guns.volley(foe.who, _WAYS[way]).whole, way))
    return best[0] and best[0] - _best_volley(scope), best[1]


def _peril(scope: Scope, quarter: str) -> float:
    """How badly a hit from this quarter is likely to go."""
    who = me(scope)
    row = table(scope.ref, "locations")["normal"]["front" if quarter == "rear" else quarter]
    armor, structure, total = who.stats["armor"], who.stats["structure"], 0.0
    for odds, place in zip(_ODDS_OF_2D6, row, strict=True):
        while not structure[place] and place in body.INWARD:
            place = body.INWARD[place]
        face = f"{place}_rear" if quarter == "rear" and place in body.TORSOS else place
        total += odds * _PERIL[place] / (2 + armor[face] + structure[place] / 3)
    return total


def _twist_to_shield(scope: Scope) -> tuple[float, str]:
    """The share of the peril that the better twist takes away, and which that is."""
    ref, who, trigger = scope.ref, me(scope), scope.trigger
    attacker = ref.find(trigger.who) if trigger else None
    side = HEXSIDES.index(fact_of(ref, attacker, who, "side", trigger))
    if not side or not body.is_mech(who):
        return 0, "right"
    now = _peril(scope, facing.QUARTERS[side])
    return max(
        (1 - _peril(scope, facing.QUARTERS[(side - n) % 6]) / now, w) for w, n in _WAYS.items()
    )


def _can_kick(who: Combatant) -> bool:
    return body.is_mech(who) and not body.legs_lost(who) and not body.parts_hit(who, "Hip")


@function("kicking_distance")
def _kicking_distance(scope: Scope) -> Place | None:
    """The usual place, unless with no map it would do better to walk up and kick."""
    outlook, act = outlook_of(scope), action(scope)
    ref, who, usual = outlook.ref, outlook.who, manoeuvres.best_place(scope)
    if manoeuvres.rethinks(outlook):
        return usual
    if who.wits == "veteran" and body.is_mech(who):
        usual = circled(scope, usual, movement.points(ref, who, "walk"))
    foe = next(iter(outlook.foes.values()), None)
    if ref.field or foe is None or not _can_kick(who) or outlook.arms.ideal > _KICKERS_RANGE:
        return usual
    if who.wits == "green" and outlook.arms.power:
        return usual
    if not 1 < foe.distance <= 1 + movement.points(ref, who, "walk"):
        return usual
    there, here = (strength.at(outlook.arms.profile, d) for d in (1, foe.distance))
    # The kick takes the place of a second volley, which adds about a third to the first.
    gain = there - 4 / 3 * here - outlook.role.caution * foe.who.stats["tonnage"] / 5
    least = usual.gain if usual else 0
    if guesses.hold(ref) and gain + who.stats["tonnage"] / 5 + _FALL / 2 <= least:
        return usual
    if (guess := _kick_guess(scope, foe.who, "walked")) is None:
        with gunner(outlook).supposing("walk"):
            guess = _blow_odds(scope, "kick", foe.who)
    odds, harm = guess
    if (gain := gain + harm + odds * _fall_risk(scope, foe.who)) <= least:
        return usual
    part = Part(act.action, toward=foe.who.id, gap=1)
    return Place(part, Standing(gain, there, 0), gain, f"walks up to kick {foe.who.name}")


@function("stranded")
def stranded(scope: Scope) -> bool:
    """It will not move again, and has no guns, or no shot and no friend to wait for."""
    ref, who = scope.ref, me(scope)
    if not body.is_mech(who) or not (who.stats["damaged"] or body.legs_lost(who)):
        return False
    down = lasting.find(who, "prone") and (body.lamed(who) > 1 or scope("piloting_chance()") < 0.25)
    if not down and (who.stats["heat"] or movement.points(ref, who, "walk")):
        return False
    outlook = outlook_of(scope)
    return not gunner(outlook).guns or not (outlook.friends or _best_volley(scope))


@function("fresh")
def _fresh(scope: Scope) -> bool:
    """Whether nothing is planned yet. A move is chosen first, or not at all."""
    return not scope.ref.fight.turns[-1].parts


@function("may_move")
def may_move(scope: Scope) -> bool:
    """While others are fighting, infantry in woods wait there for a foe to come near."""
    ref, who = scope.ref, me(scope)
    if not _fresh(scope) or lasting.find(who, "prone"):
        return False
    if who.kind != "infantry" or "woods" not in ground.footing(ref, who):
        return True
    if hazards.imperilled(ref, who):
        return True
    fight, foes = ref.fight, outlook_of(scope).foes.values()
    needed = fight.round - fight.last_harm > 2 or any(one.hex for one in fight.objectives)
    return needed or any(foe.distance <= reach(scope, "long") + 2 for foe in foes)


@function("unspent")
def _unspent(scope: Scope) -> float:
    """Simple actions left: quicker than asking the pool, which no condition shrinks."""
    ref = scope.ref
    if ref.turn and ref.turn.parts and ref.turn.parts[0].action in ("eject", "abandon"):
        return 0
    spent = pools.ledger(ref, me(scope), "turn").get("pool:simple", 0)
    return float(scope(ref.rules.file.pools["simple"].size) - spent)


def _blow_odds(scope: Scope, id: str, target: Combatant) -> tuple[float, float]:
    """The chance and the mean harm, from the next hex and with the best limb."""
    ref, who = scope.ref, me(scope)
    act = Act(id, who.id, targets=[target.id], target=target.id, values={"range": 1})
    seen = Scope(ref, who, target, act)
    if id in limbs.JOINTS:
        act.values["limb"] = melee.best_limb(seen) if body.lost_slots(who) else "right"
    elif "move" in ref.tags(act):
        act.values["hexes"] = max(1, fact_of(ref, who, target, "range", None) - 1)
    odds = chance(melee.to_hit(seen).needs)
    return odds, odds * amounts.mean_of_blow(seen, target, amounts.force(seen).amount).harm


def _kick_guess(scope: Scope, target: Combatant, moved: str) -> tuple[float, float] | None:
    """The same by a rule of thumb, which does for any but a veteran between two 'Mechs."""
    ref, who = scope.ref, me(scope)
    if not (outlook_of(scope).hasty and guesses.hold(ref) and body.is_mech(target)):
        return None
    kick, needs = blows(ref)["kick"], who.stats["piloting"] + ref.rules.lookup("own_move", moved)
    needs += guesses.kindest(ref, who, target) + 2 * body.parts_hit(who, *limbs.JOINTS["kick"])
    odds = chance(needs + kick["modifier"])
    return odds, odds * tenths(who.stats["tonnage"], kick["tenths"])


@function("blow_worth")
def blow_worth(scope: Scope) -> float:
    """Whether the rules allow the blow is asked later, of the best one only."""
    ref, who, target, id = scope.ref, me(scope), scope.target, action(scope).action
    if target is None or id not in blows(ref) or melee.wrong_target(ref, who, id, target):
        return 0
    arms = [limbs.hatchet_place(who, id)] if id in limbs.HELD else ["la", "ra"]
    if id in limbs.HELD and (body.unlisted(who) or not arms[0]):
        return 0
    guns = gunner(outlook_of(scope))
    if id == "punch" and guesses.hold(ref) and _can_kick(who) and abs(guns.bearing(target)) <= 60:
        return 0  # A kick is all but always better.
    guess = _kick_guess(scope, target, guns.moved) if id == "kick" else None
    odds, harm = guess or _blow_odds(scope, id, target)
    if id == "kick":
        return harm + odds * _fall_risk(scope, target) - (1 - odds) * _fall_risk(scope, who)
    # An arm that strikes cannot fire.
    idle = min(sum(guesses.damage(w) for w in guns.guns if w["location"] == arm) for arm in arms)
    return harm - odds * idle


def _fall_risk(scope: Scope, who: Combatant) -> float:
    if not body.is_mech(who) or lasting.find(who, "prone"):
        return 0
    if outlook_of(scope).hasty and not who.stats["damaged"]:
        return _FALL * (1 - chance(who.stats["piloting"]))
    return _FALL * (1 - chance(piloting.number(scope.ref, who, 0).needs))


def _move_ahead(scope: Scope, mover: Combatant) -> Act | None:
    """What is left of the move that `mover` has declared."""
    if route := opportunity.under_way(scope.ref, mover):
        return next(act for act in scope.ref.fight.acts if act.route is route)
    return next((part for part in timing.waiting(scope.ref, mover) if part.route), None)


@function("better_later")
def _better_later(scope: Scope) -> bool:
    """Whether held fire at the target will do more once its declared move is over."""
    who, target = me(scope), scope.target
    move = _move_ahead(scope, target) if target else None
    if target is None or move is None or move.route is None:
        return False
    route = strides.route_of(move)
    if route is None:
        now = fact_of(scope.ref, who, target, "range", None)
        return bool(move.route.gaps.get(who.id, now) < now - 2)
    worth = gunner(outlook_of(scope)).volley(target).worth
    with opportunity.supposing(target, route, len(route.path) - 1):
        return volleys.Gunner(scope.ref, who).volley(target).worth > worth


@function("can_aim")
def _can_aim(scope: Scope) -> bool:
    outlook, target = outlook_of(scope), scope.target
    return aiming.in_sight(outlook.ref, outlook.who, target, outlook.act)


@function("spotting_helps")
def _spotting_helps(scope: Scope) -> bool:
    """Whether a friend with LRMs cannot see the target for itself."""
    ref = scope.ref
    return any(
        any(w["type"] == "lrm" and ammo.loaded(friend, w) for w in weapons.carried(friend))
        and not aiming.in_sight(ref, friend, scope.target, None)
        for friend in outlook_of(scope).friends
    )


@function("reach")
def reach(scope: Scope, band: str) -> int:
    """The last hex of this range band for its farthest-reaching weapon."""
    return int(max((weapon[band] for weapon, _ in outlook_of(scope).arms.weapons), default=0))


@function("attacked")
def _attacked(scope: Scope) -> bool:
    """Whether the turn just declared has an attack on this unit in it."""
    ref, id = scope.ref, me(scope).id
    parts = ref.turn.parts if ref.turn else []
    return any(id in part.targets and "attack" in ref.rule(part).tags for part in parts)


functions(
    planned_heat=lambda scope: gunner(outlook_of(scope)).heat,
    volley_worth=lambda scope: _volley(scope).worth,
    best_volley=_best_volley,
    twist_gain=lambda scope: _twist_to_fire(scope)[0],
    twist_way=lambda scope: _twist_to_fire(scope)[1],
    shield_gain=lambda scope: _twist_to_shield(scope)[0],
    shield_way=lambda scope: _twist_to_shield(scope)[1],
    guns=lambda scope: len(gunner(outlook_of(scope)).guns),
    ideal_range=lambda scope: outlook_of(scope).arms.ideal,
    piloting_chance=lambda scope: chance(piloting.number(scope.ref, me(scope), 0).needs),
)
