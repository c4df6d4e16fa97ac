"""A volley: every to-hit roll, then each hit's missiles and locations, then PPC feedback."""

from typing import Any, NotRequired, TypedDict

from ...engine.combat import attacks, rerolls, rolls
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import (
    aiming,
    ammo,
    amounts,
    body,
    checks,
    criticals,
    damage,
    facing,
    ground,
    gunnery,
    heat,
    hindsight,
    hooks,
    shots,
    stated,
    weapons,
)
from .checks import Number
from .common import add_heat, dice_off, figure, mark
from .payloads import AimPoint, Strike
from .shots import Shot
from .weapons import Weapon


class _Rolling(TypedDict):
    told: str  # The target whose base number the log has given,
    shared: NotRequired[list[list[Any]]]  # and the name, value and unit of each modifier in it.
    fired_at: NotRequired[list[str]]


class _Cluster(Strike):
    """Its `amount` is each missile's."""

    rack: int
    singly: bool
    dice: str


class _Feedback(TypedDict):
    weapon: str
    needs: int


def _log_base(ref: Referee, who: Combatant, act: Act, id: str, shared: list[Applied]) -> None:
    number, target = Number("Gunnery", who.stats["gunnery"], shared), ref.find(id)
    where = f"{target.name}, range" if target else "Range"
    where += f" {fact_of(ref, who, target, 'range', act)}"
    where += " (assumed)" if shots.range_assumed(ref, who, target, act) else ""
    ref.log(f"{where}: base {number.needs} ({', '.join(number.sums)}).", "roll")


def _number(shot: Shot) -> str:
    return f"{shot.needs}+" + (f" ({', '.join(notes)})" if (notes := shot.notes) else "")


def _discharge(ref: Referee, who: Combatant, act: Act, weapon: Weapon, id: str) -> None:
    hindsight.note_shot(ref, who, act, weapon)
    ammo.spend(who, weapon)
    scope = Scope(ref, who, ref.find(id), act)
    made = heat.of_shot(scope, weapon)
    add_heat(ref, who, "weapons", made.amount)
    if made.applied and body.is_mech(who):
        ref.log(f"{weapon['name']} makes {made.amount} heat{made.working}.", "effect")
        hooks.pay(ref, made.applied)
    mark(ref, who, f"fired:{weapon['name']}")
    gunnery.progress(act).setdefault("fired", []).append((weapon["name"], scope.fact("range")))


def _harm_in_words(ref: Referee, who: Combatant, sent: amounts.Salvo) -> str:
    text = f"{sent.damage.amount} damage{sent.damage.working}"
    if sent.dice:
        dice = "2d6" if sent.dice == "2d6" else "lowest two of 3d6"
        return f"{text} a missile ({', '.join([dice, *map(str, sent.cluster)])} for how many)"
    return text + (f", in {figure(ref, 'group')}s on a 'Mech" if who.kind == "infantry" else "")


@step("mwii.call-shots")
def _call_shots(ref: Referee, at: Step) -> None:
    """With dice off: say what the table must roll."""
    who, act, used = ref.who(at.who), ref.act_of(at), list[Applied]()
    volley = shots.of(ref, who, act)
    for id in dict.fromkeys(act.targets or [""]):
        own = [shot for shot in volley if shot.target_id == id]
        if own:
            _log_base(ref, who, act, id, own[0].shared)
        for shot in own:
            text = f"holds fire, {shot.held}"
            if not shot.held:
                used += (sent := amounts.salvo(shot.scope, shot.weapon, used)).applied
                text = f"roll {_number(shot)}; {_harm_in_words(ref, who, sent)}"
            ref.log(f"{shot.weapon['name']}: {text}.", "roll")
    # What the table is told to roll is what gets paid for, whatever the outcome changes.
    gunnery.progress(act)["called"] = [
        [shot.weapon["name"], shot.target_id] for shot in volley if not shot.held
    ]


def _leave_to_table(ref: Referee, who: Combatant, act: Act) -> None:
    """It counts in the modifiers of the shots that are left, so their uses are spent."""
    stated.ask_outcomes(ref, who, act)
    left = gunnery.progress(act).get("called", gunnery.pairings(who, act))
    volley = shots.of(ref, who, act) if ref.hooked else []
    volley = [one for one in volley if not one.held and [one.weapon["name"], one.target_id] in left]
    for shared in {one.target_id: one.shared for one in volley}.values():
        hooks.pay(ref, shared)
    for one in volley:
        hooks.pay(ref, one.own + one.reach)


@step("mwii.fire")
def _fire(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    if dice_off(ref, who) or not act.targets:
        _leave_to_table(ref, who, act)
        return
    gunnery.progress(act).update({"called": gunnery.pairings(who, act), "hits": []})
    target = ref.find(act.target)
    if ground.on_map(ref, who, target) and len(act.targets) == 1 and ref.dice_mode(who) == "auto":
        # Nothing can move between the app's own rolls, so the map is asked once.
        act.values |= {id: fact_of(ref, who, target, id, act) for id in ("range", "woods", "sight")}
    ref.push(_shot(at.who, act=at.act, data={"told": ""}))


@step("mwii.shot", _Rolling)
def _shot(ref: Referee, at: Step, data: _Rolling) -> None:
    """One to-hit roll; it comes back until `called` is empty."""
    who, act = ref.who(at.who), ref.act_of(at)
    waiting = gunnery.progress(act)["called"]
    if not waiting:
        shared = shots.shared_modifiers(ref, who, act) if "volley" in ref.hooked else {}
        spent = [one for id in data.get("fired_at", ()) for one in shared.get(id, ())]
        ref.push(*modifiers.use(ref, spent), *_outcomes(ref, who, act))
        return
    if dice_off(ref, who):
        _leave_to_table(ref, who, act)
        return
    name, id = waiting[0]
    weapon, target = weapons.named(who, name), ref.find(id)
    if weapon is None or not ref.present(target):
        del waiting[0]
        ref.push(at)
        return
    shot = shots.shot(Scope(ref, who, target, act), weapon, _shared(ref, who, id, act, data))
    why = f"{name} at {ref.name(id)}"
    rolled = None if shot.held else checks.throw(shot.scope, shots.ROLLED_AT, why, shot.needs)
    del waiting[0]
    ref.push(at)
    if data["told"] != id:
        data["told"], data["shared"] = id, [[one.name, one.value, one.unit] for one in shot.shared]
        _log_base(ref, who, act, id, shot.shared)
    if rolled is None:
        ref.log(f"{name}: holds fire, {shot.held}.", "roll")
        return
    result = "hit" if rolled.total >= shot.needs else "miss"
    ref.log(f"{name}: {rolled} against {_number(shot)}, {result}.", "roll")
    hooks.pay(ref, shot.own + shot.reach)
    _discharge(ref, who, act, weapon, id)
    gunnery.progress(act)["hits"] += [[name, id]] if result == "hit" else []
    if id not in data.setdefault("fired_at", []):
        data["fired_at"].append(id)


@coming("mwii.shot")
def _shots_to_come(ref: Referee, at: Step) -> list[Coming]:
    who, act = ref.who(at.who), ref.act_of(at)
    shared, found, used = shots.shared_modifiers(ref, who, act), [], list[Applied]()
    for name, id in gunnery.progress(act)["called"]:
        weapon, target = weapons.named(who, name), ref.find(id)
        if weapon and ref.present(target):
            shot = shots.shot(Scope(ref, who, target, act), weapon, shared[id], used)
            if not shot.held:
                used += shot.own + shot.reach
                what = f"{name} at {ref.name(id)}"
                found.append(Coming("to hit", who.id, what, f"needs {shot.needs}"))
    return found


def _shared(ref: Referee, who: Combatant, target: str, act: Act, data: _Rolling) -> list[Applied]:
    """Worked out afresh between typed rolls, where the GM can edit; the app's own seldom stop."""
    if data["told"] == target and ref.dice_mode(who) == "auto":
        return [Applied(*one) for one in data["shared"]]
    return shots.shared_modifiers(ref, who, act)[target]


def _outcomes(ref: Referee, who: Combatant, act: Act) -> list[Step]:
    found = []
    for id in dict.fromkeys(act.targets):
        target = ref.find(id)
        if target is None or not ref.present(target):
            continue
        names = [name for name, on in gunnery.progress(act)["hits"] if on == id]
        hits = [weapon for name in names if (weapon := weapons.named(who, name))]
        if not hits:
            found.append(attacks.miss(act, id))
            continue
        scope, aim = Scope(ref, who, target, act), facing.aim_point(ref, who, target, act)
        landing = [one for weapon in hits for one in _landing(scope, act, target, weapon, aim)]
        found.append(attacks.hit(act, id, landing))
    return found


def _landing(
    scope: Scope, act: Act, target: Combatant, weapon: Weapon, aim: AimPoint
) -> list[Step]:
    ref, name = scope.ref, weapon["name"]
    sent = amounts.salvo(weapons.holding(scope, weapon), weapon)
    each, applied = sent.damage
    if applied:
        ref.log(f"{name} does {each}{' a missile' * bool(sent.dice)}{sent.damage.working}.", "roll")
    hit: Strike = {**aim, "amount": each, "what": name, "weapon": name}
    paid = modifiers.use(ref, applied)
    if not sent.dice:
        size = amounts.lot_size(ref, target, ref.who(act.who).kind == "infantry")
        return [*damage.strikes(target, hit, size, act.id), *paid]
    rack, singly = weapon["missiles"], weapon["type"] == "srm"
    data: _Cluster = {**hit, "rack": rack, "singly": singly, "dice": sent.dice}
    return [_cluster(target.id, act=act.id, data=data), *paid]


@step("mwii.cluster", _Cluster)
def _cluster(ref: Referee, at: Step, data: _Cluster) -> None:
    target, what, scope = ref.who(at.who), data["what"], damage.as_dealt(ref, at, data)
    applied = hooks.at(scope, "cluster")
    why, working = f"{what}, missiles that hit", rolls.working(applied)
    goal = Goal(adds=modifiers.total(applied))
    rolled = rerolls.roll_or_leave(scope, ["cluster"], data["dice"], why + working, goal=goal)
    if rolled is not None:
        roll, each = rolled.total + modifiers.total(applied), data["amount"]
        count = amounts.missiles_hitting(ref.rules, data["rack"], roll)
        ref.log(f"{what}: {rolled}{working}, so {count} of {data['rack']} missiles hit.", "roll")
        size = amounts.lot_size(ref, target, True, each * data["singly"])
        ref.push(*damage.strikes(target, data | {"amount": count * each}, size, at.act))
    hooks.pay(ref, applied)


@coming("mwii.cluster")
def _missiles_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = _cluster.read(at)
    assert data
    what = f"{data['what']}, missiles that hit"
    return [Coming(damage.WHERE, damage.roller(ref, at, data).id, what, "then their locations")]


@step("mwii.fired")
def _fired(ref: Referee, at: Step) -> None:
    """After any volley. Shots that the table rolled are paid for here."""
    who, act = ref.who(at.who), ref.act_of(at)
    progress = gunnery.progress(act)
    for name, id in progress["called"] if "called" in progress else gunnery.pairings(who, act):
        weapon = weapons.named(who, name)
        if weapon and (act.forced or not gunnery.fault(ref, who, weapon)):
            _discharge(ref, who, act, weapon, id)
    fired = progress.get("fired", [])
    aiming.use_up(ref, who, act, [name for name, _ in fired])
    ref.push(
        *(
            _feedback(who.id, data={"weapon": name, "needs": needs})
            for name, distance in fired
            if (weapon := weapons.named(who, name))
            and gunnery.uninhibited(who, weapon)
            and (needs := ref.rules.lookup("feedback", distance))
        )
    )


@step("mwii.feedback", _Feedback)
def _feedback(ref: Referee, at: Step, data: _Feedback) -> None:
    who, amount = ref.who(at.who), figure(ref, "feedback_damage")
    weapon = weapons.named(who, data["weapon"])
    if weapon is None or not body.works(who, weapon):
        return
    why, failure = f"{weapon['name']} feedback", f"it explodes for {amount}"
    if checks.check(ref, who, "feedback", why, data["needs"], failure) is False:
        criticals.burst(ref, who, weapon, amount)
