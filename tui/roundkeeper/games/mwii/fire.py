"""A volley: every to-hit roll, then each hit's missiles and locations, then PPC feedback."""

from typing import Any, NotRequired, TypedDict

from ...engine.combat import attacks
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import fact_of
from ...engine.state.fight import Act, Combatant, Step
from . import (
    aiming,
    ammo,
    body,
    criticals,
    damage,
    facing,
    ground,
    gunnery,
    hindsight,
    stated,
    weapons,
)
from .common import add_heat, check, dice_off, figure, groups, mark, table, target_number, working
from .gunnery import Shot
from .payloads import AimPoint, Strike
from .weapons import Weapon


class _Rolling(TypedDict):
    told: str  # The target whose base number the log has given,
    shared: NotRequired[list[list[Any]]]  # and the modifiers in it, each as the fields of Applied.


class _Cluster(Strike):
    """Its `amount` is each missile's."""

    rack: int
    singly: bool
    dice: str


class _Feedback(TypedDict):
    weapon: str
    needs: int


def _log_base(ref: Referee, who: Combatant, act: Act, id: str, shared: list[Applied]) -> None:
    gunnery_skill, target = who.stats["gunnery"], ref.find(id)
    sums = ", ".join(working("Gunnery", gunnery_skill, shared))
    where = f"{target.name}, range" if target else "Range"
    base = target_number(gunnery_skill, shared)
    where += f" {fact_of(ref, who, target, 'range', act)}"
    where += " (assumed)" if gunnery.range_assumed(ref, who, target, act) else ""
    ref.log(f"{where}: base {base} ({sums}).", "roll")


def _number(shot: Shot) -> str:
    return f"{shot.needs}+" + (f" ({', '.join(map(str, shot.own))})" if shot.own else "")


def _strength(who: Combatant, weapon: Weapon) -> int:
    """A platoon's fire thins with its numbers."""
    if who.kind == "infantry" and who.max["hp"]:
        return int(-(-weapon["damage"] * who.stats["hp"] // who.max["hp"]))
    return int(weapon["damage"])


def _cluster_dice(ref: Referee, who: Combatant, weapon: Weapon) -> str:
    return "3d6kl2" if gunnery.is_hot(ref, who, weapon) else "2d6"


def _discharge(ref: Referee, who: Combatant, act: Act, weapon: Weapon, target: str) -> None:
    hindsight.note_shot(ref, who, act, weapon)
    ammo.spend(who, weapon)
    add_heat(ref, who, "weapons", weapon["heat"])
    mark(ref, who, f"fired:{weapon['name']}")
    distance = fact_of(ref, who, ref.find(target), "range", act)
    gunnery.progress(act).setdefault("fired", []).append((weapon["name"], distance))


@step("mwii.call-shots")
def _call_shots(ref: Referee, at: Step) -> None:
    """With dice off: say what the table must roll."""
    who, act = ref.who(at.who), ref.act_of(at)
    shots = gunnery.shots(ref, who, act)
    for id in dict.fromkeys(act.targets or [""]):
        own = [shot for shot in shots if (shot.target.id if shot.target else "") == id]
        if own:
            _log_base(ref, who, act, id, own[0].shared)
        for shot in own:
            weapon = shot.weapon
            harm = f"{_strength(who, weapon)} damage"
            if who.kind == "infantry" and not weapon["missiles"]:
                harm += f", in {figure(ref, 'group')}s on a 'Mech"
            if weapon["missiles"]:
                hot = gunnery.is_hot(ref, who, weapon)
                harm += f" a missile ({'lowest two of 3d6' if hot else '2d6'} for how many)"
            text = f"holds fire, {shot.held}" if shot.held else f"roll {_number(shot)}; {harm}"
            ref.log(f"{weapon['name']}: {text}.", "roll")
    # What the table is told to roll is what gets paid for, whatever the outcome changes.
    gunnery.progress(act)["called"] = [
        [shot.weapon["name"], shot.target.id if shot.target else ""]
        for shot in shots
        if not shot.held
    ]


@step("mwii.fire")
def _fire(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    if dice_off(ref, who) or not act.targets:
        stated.ask_outcomes(ref, who, act)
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
        ref.push(*_outcomes(ref, who, act))
        return
    if dice_off(ref, who):
        stated.ask_outcomes(ref, who, act)
        return
    name, id = waiting[0]
    weapon = weapons.named(who, name)
    if weapon and ref.present(ref.find(id)):
        shot = gunnery.shot(ref, who, act, weapon, id, _shared(ref, who, id, act, data))
        why = f"{name} at {ref.name(id)}, {shot.needs}+"
        rolled = None if shot.held else ref.roll(who, "2d6", why)
        if data["told"] != id:
            data["told"], data["shared"] = id, [list(one) for one in shot.shared]
            _log_base(ref, who, act, id, shot.shared)
        if rolled is None:
            ref.log(f"{name}: holds fire, {shot.held}.", "roll")
        else:
            result = "hit" if rolled.total >= shot.needs else "miss"
            ref.log(f"{name}: {rolled} against {_number(shot)}, {result}.", "roll")
            _discharge(ref, who, act, weapon, id)
            gunnery.progress(act)["hits"] += [[name, id]] if result == "hit" else []
    del waiting[0]
    ref.push(at)


def _shared(ref: Referee, who: Combatant, target: str, act: Act, data: _Rolling) -> list[Applied]:
    """Worked out afresh between typed rolls, where the GM can edit; the app's own never stop."""
    if data["told"] == target and ref.dice_mode(who) == "auto":
        return [Applied(*one) for one in data["shared"]]
    return gunnery.shared_modifiers(ref, who, target, act)


def _outcomes(ref: Referee, who: Combatant, act: Act) -> list[Step]:
    found = []
    for id in dict.fromkeys(act.targets):
        target = ref.find(id)
        if target is None or not ref.present(target):
            continue
        hits = [
            w
            for name, on in gunnery.progress(act)["hits"]
            if on == id and (w := weapons.named(who, name))
        ]
        aim = facing.aim_point(ref, who, target, act)
        landing = [one for weapon in hits for one in _landing(ref, who, target, weapon, aim)]
        found.append(attacks.hit(act, id, landing) if hits else attacks.miss(act, id))
    return found


def _landing(
    ref: Referee, who: Combatant, target: Combatant, weapon: Weapon, aim: AimPoint
) -> list[Step]:
    hit: Strike = {**aim, "amount": _strength(who, weapon), "what": weapon["name"]}
    if not weapon["missiles"]:
        scattered = who.kind == "infantry"
        return damage.strikes(ref, target, hit["amount"], hit["what"], aim, grouped=scattered)
    rack, singly, dice = (
        weapon["missiles"],
        weapon["type"] == "srm",
        _cluster_dice(ref, who, weapon),
    )
    return [_cluster(target.id, data={**hit, "rack": rack, "singly": singly, "dice": dice})]


def missiles_hitting(ref: Referee, rack: int, roll: int) -> int:
    """A size that the table lacks takes its share of the largest rack's row."""
    rows = table(ref, "missiles")
    if str(rack) in rows:
        return int(rows[str(rack)][roll - 2])
    largest = max(map(int, rows))
    return max(1, int(rows[str(largest)][roll - 2]) * rack // largest)


@step("mwii.cluster", _Cluster)
def _cluster(ref: Referee, at: Step, data: _Cluster) -> None:
    target, what, roller = ref.who(at.who), data["what"], damage.roller(ref, at, data)
    rolled = ref.roll_or_leave(roller, data["dice"], f"{what}, missiles that hit")
    if rolled is None:
        return
    count = missiles_hitting(ref, data["rack"], int(rolled.total))
    ref.log(f"{what}: {rolled}, so {count} of {data['rack']} missiles hit.", "roll")
    each = data["amount"]
    size = max(1, each) if data["singly"] else figure(ref, "group")
    lots = groups(count * each, size) if body.is_mech(target) else [count * each]
    ref.push(*(damage.strike(target.id, data=data | {"amount": lot}) for lot in lots))


@step("mwii.fired")
def _fired(ref: Referee, at: Step) -> None:
    """After any volley. Shots that the table rolled are paid for here."""
    who, act = ref.who(at.who), ref.act_of(at)
    for name, id in gunnery.progress(act).get("called", gunnery.pairings(who, act)):
        weapon = weapons.named(who, name)
        if weapon and (act.forced or not gunnery.fault(ref, who, weapon)):
            _discharge(ref, who, act, weapon, id)
    fired = gunnery.progress(act).get("fired", [])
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
    if check(ref, who, why, data["needs"], failure) is False:
        criticals.burst(ref, who, weapon, amount)
