"""A volley: every to-hit roll, then each hit's missiles and locations, then PPC feedback."""

from typing import Any, NotRequired, TypedDict

from ...engine.combat import attacks
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Coming
from . import (
    aiming,
    ammo,
    amounts,
    ams,
    body,
    checks,
    criticals,
    facing,
    ground,
    gunnery,
    heat,
    hindsight,
    hooks,
    infantry,
    landing,
    loads,
    movement,
    piloting,
    plans,
    shots,
    stated,
    vehicles,
    weapons,
)
from .checks import Number
from .common import action, add_heat, dice_off, figure, mark, me, weapon_figure
from .shots import Shot
from .weapons import Weapon

_MID_VOLLEY = (*shots.ROLLED_AT, "range", "weapon-heat")


class _Rolling(TypedDict):
    told: str  # The target whose base number the log has given,
    shared: NotRequired[list[list[Any]]]  # and the name, value and unit of each modifier in it.
    fired_at: NotRequired[list[str]]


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


def _discharge(ref: Referee, who: Combatant, act: Act, weapon: Weapon, id: str, hit: bool) -> None:
    hindsight.note_shot(ref, who, act, weapon)
    scope, name, progress = (
        Scope(ref, who, ref.find(id), act),
        weapon["name"],
        gunnery.progress(act),
    )
    mark(ref, who, f"fired:{name}")
    progress.setdefault("fired", []).append((name, scope.fact("range")))
    if weapon.get("rule") == "streak" and not hit:
        return
    shot = loads.fired(scope, weapon)
    load, burst = shot.get("load", weapon["ammo"]), shot.get("burst", 1)
    if weapon.get("rule"):
        progress.setdefault("loads", {})[name] = load, burst
    ammo.spend(who, weapon, load, burst)
    if burst > 1:
        mark(ref, who, f"burst:{name}")
    if weapon.get("one_shot"):
        weapon["spent"] = True
    made = heat.of_shot(scope, shot)
    add_heat(ref, who, "weapons", made.amount)
    if made.applied and body.is_mech(who):
        ref.log(f"{name} makes {made.amount} heat{made.working}.", "effect")
        hooks.pay(ref, made.applied)


def _harm_in_words(shot: Shot, sent: amounts.Salvo, busy: list[str]) -> str:
    """For the table, which then states what came of it."""
    ref, who, target, weapon = shot.scope.ref, me(shot.scope), shot.scope.target, shot.weapon
    if told := infantry.in_words(shot.scope, weapon, sent):
        return told
    text, rule = f"{sent.damage.amount} damage{sent.damage.working}", weapon.get("rule")
    each = "missile" if weapons.vs_infantry(weapon) == "missile" else "hit"
    if sent.dice:
        dice = "2d6" if sent.dice == "2d6" else "lowest two of 3d6"
        rack = f" of {weapon['missiles']}" * ("load" in weapon)
        text += f" a {each} ({', '.join([dice, *map(str, sent.cluster)])} for how many{rack})"
    elif weapon["missiles"]:
        text += f" from each of {weapon['missiles']} missiles, and a miss is free"
    elif who.kind == "infantry":
        text += f", in {figure(ref, 'group')}s on a 'Mech"
    said = [text] * bool(weapon["damage"] or not rule) + shots.effects_of(ref, weapon, target)
    if rule in ams.BEACONS:
        said[-1] += f" (the condition {rule}-pod)"
    elif amounts.plasma(ref, weapon, True) and (target is None or body.is_mech(target)):
        said[-1] += f" ({weapon_figure(ref, 'outside_heat')} a round at most)"
    elif shots.jams_on(ref, weapon):
        said[-1] += " (then set it jammed)"
    if target and (system := ams.ready(ref, who, target, action(shot.scope), weapon, busy)):
        busy.append(system["name"])
        said.append(f"{system['name']} engages the first missile hit: {_ams_in_words(ref, weapon)}")
    return "; ".join(said)


def _ams_in_words(ref: Referee, weapon: Weapon) -> str:
    if not weapon["missiles"]:
        return f"stopped on {weapon_figure(ref, 'ams_stops')} or less with 1d6"
    start = weapon_figure(ref, "streak_roll") if weapon.get("rule") == "streak" else "the roll"
    return f"{start} {weapon_figure(ref, 'ams_cluster')}"


@step("mwii.call-shots")
def _call_shots(ref: Referee, at: Step) -> None:
    """With dice off: say what the table must roll."""
    who, act, used = ref.who(at.who), ref.act_of(at), list[Applied]()
    volley = shots.of(ref, who, act)
    for id in dict.fromkeys(act.targets or [""]):
        own = [shot for shot in volley if shot.target_id == id]
        busy: list[str] = []
        if own:
            _log_base(ref, who, act, id, own[0].shared)
        for shot in own:
            text = f"holds fire, {shot.held}"
            if not shot.held:
                used += (sent := amounts.salvo(shot.scope, shot.weapon, used)).applied
                text = f"roll {_number(shot)}; {_harm_in_words(shot, sent, busy)}"
            ref.log(f"{loads.label(shot.weapon)}: {text}.", "roll")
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
    plans.remember_group(ref, who, act)
    if body.is_vehicle(who):
        vehicles.turret.swing(ref, who, act)
    if dice_off(ref, who) or not act.targets:
        _leave_to_table(ref, who, act)
        return
    gunnery.progress(act).update({"called": gunnery.pairings(who, act), "hits": []})
    target = ref.find(act.target)
    if ground.on_map(ref, who, target) and len(act.targets) == 1 and ref.dice_mode(who) == "auto":
        # Nothing can move between the app's own rolls, so the map is asked once.
        for id in ("range", "woods", "sight"):
            act.values[id] = fact_of(ref, who, target, id, act)
    ref.push(_shot(at.who, act=at.act, data={"told": ""}))


@step("mwii.shot", _Rolling)
def _shot(ref: Referee, at: Step, data: _Rolling) -> None:
    """One to-hit roll; it comes back until `called` is empty."""
    who, act = ref.who(at.who), ref.act_of(at)
    waiting, stack = gunnery.progress(act)["called"], ref.fight.stack
    if waiting and dice_off(ref, who):
        _leave_to_table(ref, who, act)
        return
    if waiting:
        height = len(stack)
        _roll_next(ref, who, act, data)
        if waiting or ref.hooked or ref.upkept:
            stack.insert(height, at)
            return
    shared = shots.shared_modifiers(ref, who, act) if "volley" in ref.hooked else {}
    spent = [one for id in data.get("fired_at", ()) for one in shared.get(id, ())]
    ref.push(*modifiers.use(ref, spent), *_outcomes(ref, who, act))


def _roll_next(ref: Referee, who: Combatant, act: Act, data: _Rolling) -> None:
    progress = gunnery.progress(act)
    name, id = (waiting := progress["called"])[0]
    weapon, target = weapons.named(who, name), ref.find(id)
    if weapon is None or not ref.present(target):
        del waiting[0]
        return
    shared, aim = _lined_up(ref, who, id, act, data)
    shot = shots.shot(Scope(ref, who, target, act), weapon, shared, aim)
    label = "" if ref.unattended else loads.label(shot.weapon)
    why = label and f"{label} at {ref.name(id)}"
    rolled = None if shot.held else checks.throw(shot.scope, shots.ROLLED_AT, why, shot.needs)
    del waiting[0]
    if data["told"] != id:
        data["told"], data["shared"] = id, [[one.name, one.value, one.unit] for one in shared]
        if not ref.unattended:
            _log_base(ref, who, act, id, shared)
    if rolled is None:
        ref.log(f"{name}: holds fire, {shot.held}.", "roll")
        return
    hit = rolled.total >= shot.needs
    if not ref.unattended:
        ref.log(f"{label}: {rolled} against {_number(shot)}, {'hit' if hit else 'miss'}.", "roll")
    hooks.pay(ref, shot.own + shot.reach)
    _discharge(ref, who, act, weapon, id, hit)
    if (jam := shots.jams_on(ref, shot.weapon)) and rolled.total <= jam:
        weapon["jammed"] = True
        ref.log(f"{who.name}'s {name} jams.", "harm")
    progress["hits"] += [[name, id]] * hit
    if id not in data.setdefault("fired_at", []):
        data["fired_at"].append(id)


@coming("mwii.shot")
def _shots_to_come(ref: Referee, at: Step) -> list[Coming]:
    who, act = ref.who(at.who), ref.act_of(at)
    left = [pair for pair in gunnery.progress(act)["called"] if ref.present(ref.find(pair[1]))]
    return [
        Coming(
            "to hit",
            who.id,
            f"{loads.label(one.weapon)} at {ref.name(one.target_id)}",
            f"needs {one.needs}",
        )
        for one in shots.of(ref, who, act, left)
        if not one.held
    ]


def _lined_up(
    ref: Referee, who: Combatant, id: str, act: Act, data: _Rolling
) -> tuple[list[Applied], shots.Aim]:
    """Worked out afresh between typed rolls, where the GM can edit; the app's own seldom stop."""
    again = data["told"] == id and ref.dice_mode(who) == "auto"
    # Only a feature could move or turn anyone between two rolls of a simulation.
    steady = again and ref.unattended and not ref.upkept and ref.hooked.isdisjoint(_MID_VOLLEY)
    if steady and (kept := ref.remembered.get("mwii.volley")) and kept[0] is data:
        found: tuple[list[Applied], shots.Aim] = kept[1]
        return found
    if again:
        shared = [Applied(*one) for one in data["shared"]]
    else:
        shared = shots.shared_modifiers(ref, who, act)[id]
    found = shared, shots.aim(ref, who, ref.find(id), act)
    ref.remembered["mwii.volley"] = data, found
    return found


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
        landed = [one for weapon in hits for one in landing.steps(scope, target, weapon, aim)]
        found.append(attacks.hit(act, id, landed))
    return found


@attacks.once_stated("mwii.fire")
def _stated(ref: Referee, act: Act, did_hit: bool) -> list[Step]:
    """The table has rolled. Ours: a hit is taken to be one for each Streak, and for the AMS."""
    who, target = ref.who(act.who), ref.find(act.target)
    progress = gunnery.progress(act)
    if not did_hit:
        progress.setdefault("missed", []).append(act.target)
    elif target:
        names = [name for name, id in progress.get("called", ()) if id == target.id]
        fired = [weapon for name in names if (weapon := weapons.named(who, name))]
        for weapon in fired:
            if system := ams.ready(ref, who, target, act, weapon, ()):
                ams.engage(ref, target, system, weapon["name"])
            elif len(fired) == 1 and (rule := weapon.get("rule")) in ams.BEACONS:
                lasting.apply(
                    ref, target, f"{rule}-pod", source=who.id
                )  # Nothing else can have hit.
    return []


@step("mwii.fired")
def _fired(ref: Referee, at: Step) -> None:
    """After any volley. Shots that the table rolled are paid for here."""
    who, act = ref.who(at.who), ref.act_of(at)
    progress = gunnery.progress(act)
    for name, id in progress["called"] if "called" in progress else gunnery.pairings(who, act):
        weapon = weapons.named(who, name)
        if weapon and (act.forced or not gunnery.fault(ref, who, weapon)):
            _discharge(ref, who, act, weapon, id, id not in progress.get("missed", ()))
    fired = progress.get("fired", [])
    aiming.use_up(ref, who, act, [name for name, _ in fired])
    _recoil(ref, who, [name for name, _ in fired])
    ref.push(
        *(
            _feedback(who.id, data={"weapon": name, "needs": needs})
            for name, distance in fired
            if (weapon := weapons.named(who, name))
            and gunnery.uninhibited(who, weapon)
            and (needs := ref.rules.lookup("feedback", distance))
        )
    )


def _recoil(ref: Referee, who: Combatant, fired: list[str]) -> None:
    for weapon in weapons.carried(who):
        heavy = weapon.get("rule") == "heavy-gauss" and weapon["name"] in fired
        if heavy and movement.declared_move(who) != "still":
            modifier = ref.rules.lookup("gauss_recoil", who.stats["tonnage"])
            piloting.call_for(ref, who, f"{weapon['name']} recoil", modifier)


@step("mwii.feedback", _Feedback)
def _feedback(ref: Referee, at: Step, data: _Feedback) -> None:
    who = ref.who(at.who)
    weapon = weapons.named(who, data["weapon"])
    if weapon is None or not body.works(who, weapon):
        return
    # The figure is for a PPC of the usual 10 damage.
    amount = figure(ref, "feedback_damage") * weapon["damage"] // 10
    why, failure = f"{weapon['name']} feedback", f"it explodes for {amount}"
    if checks.check(ref, who, "feedback", why, data["needs"], failure) is False:
        criticals.burst(ref, who, weapon, amount)
