"""What follows from a move or a push: knockback, dragging, and distances gone stale."""

from typing import TypedDict

from ...engine.effects import lasting, modifiers, pools
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.maps import board, shoving, walking
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.runtime.steps import scope_of
from ...engine.state.fight import Act, Combatant, Effect, Step
from ...engine.state.questions import Option
from . import grapple, placing
from .declared import in_play

# In the turn's ledger: what was left of the standard move when a Boost was split.
_STANDARD = "lancer:standard-move"
_OF_A_PUSH = ("pushing", "pushed", "collided", "moved")


class _Push(TypedDict):
    spaces: int


def knock_back(ref: Referee, act: Act, target: Combatant, spaces: int) -> None:
    """An action's knockback adds up, and is offered after its last attack."""
    who = ref.who(act.who)
    if placing.mapped(ref, who, target) or steps.minded(ref, *_OF_A_PUSH):
        owed = act.values.setdefault("knockback", {})
        owed[target.id] = owed.get(target.id, 0) + spaces
    elif not shoving.anchored(ref, target, who, act.id):
        ref.log(f"{who.name} may push {target.name} back {spaces}.", "effect")


def is_offered(ref: Referee) -> bool:
    """With no map, knockback is asked about only where a rule would care."""
    return ref.field is not None or steps.minded(ref, *_OF_A_PUSH)


@step("lancer.knockback")
def offer_knockback(ref: Referee, at: Step) -> None:
    for id, spaces in reversed(ref.act_of(at).values.pop("knockback", {}).items()):
        if ref.present(ref.find(id)):
            ref.push(_push(at.who, id, at.act, data={"spaces": spaces}))


@step("lancer.push", _Push)
def _push(ref: Referee, at: Step, data: _Push) -> None:
    who, target, most = ref.who(at.who), ref.who(at.target), min(data["spaces"], hexes.MOST)
    options = [Option("push", f"Push {most}"), Option("leave", "Leave it")]
    options += [Option(f"push-{fewer}", f"Push {fewer}") for fewer in range(most - 1, 0, -1)]
    chosen = ref.choose(who, f"Does {who.name} push {target.name} back?", options, optional=True)
    if chosen != "leave":
        spaces = int(chosen.partition("-")[2] or most)
        ref.push(*shoving.push(ref, target, who, spaces, act=at.act))


@step("lancer.set-off")
def _set_off(ref: Referee, at: Step) -> None:
    """A move begins: on foot, or in the air."""
    who, act = ref.who(at.who), ref.act_of(at)
    flies, teleports = act.values.get("fly"), act.values.get("teleport")
    if act.action == "move":
        act.values["upright"] = not (teleports or lasting.has(ref, who, "prone"))
    if flies and not lasting.find(who, "flying"):
        scope = Scope.of(ref, act)
        stays = any(modifiers.applying(scope, hook) for hook in ("flight", "hover"))
        lasting.add(ref, who, Effect("flying", who.id, note="" if stays else "jump"))
    elif who.effects and not (flies or teleports):
        lasting.clear(ref, who, "flying")


@function("lancer_flies")
def _flies(scope: Scope, by_choice: bool = False) -> bool:
    """Whether a move flies unless told not to or, `by_choice`, whether it may."""
    ref, who = scope.ref, scope.me
    hooks = [hook for hook in ("hover", "jump", "flight")[: 2 + by_choice] if in_play(ref, hook)]
    if who is None or not (hooks or who.effects):
        return False
    if lasting.find(who, "grounded") or lasting.has(ref, who, "prone"):
        return False
    return bool(lasting.find(who, "flying") or any(modifiers.applying(scope, h) for h in hooks))


@function("lancer_speed")
def _speed(scope: Scope, hook: str = "speed") -> int:
    """How far the standard move goes or, for "boost", a Boost."""
    ref, speed = scope.ref, scope.me.stats["speed"] if scope.me else 0
    if in_play(ref, "speed") or (hook != "speed" and in_play(ref, hook)):
        speed += modifiers.total(modifiers.applying(scope, "speed", hook))
    return max(0, int(speed))


@function("lancer_hooked")
def _hooked(scope: Scope, hook: str) -> bool:
    return hook in scope.ref.hooked


@step("lancer.use-speed", Called)
def _use_speed(ref: Referee, at: Step, data: Called) -> None:
    ref.push(*modifiers.use(ref, modifiers.applying(scope_of(ref, at, data), data["note"])))


@step("lancer.split-boost")
def _split_boost(ref: Referee, at: Step) -> None:
    """What is kept back is about to join the move. Ours: it is then the first to be spent."""
    who = ref.who(at.who)
    left, noted = pools.left(ref, who, "move"), pools.ledger(ref, who, "turn").get(_STANDARD)
    pools.record(ref, who, "turn", _STANDARD, left if noted is None else min(0, left - noted))


@step("lancer.lose-boost")
def _lose_boost(ref: Referee, at: Step) -> None:
    """One who can no longer Boost has only its standard move, even for a move that it has begun."""
    who = ref.who(at.who)
    standard = pools.ledger(ref, who, "turn").get(_STANDARD)
    if standard is None or not lasting.barred(ref, who, frozenset(["boost"])):
        return
    act = next((a for a in ref.fight.acts if a.who == who.id and a.values.get("upright")), None)
    wanted, difficult = (act.values["distance"], act.values["difficult"]) if act else (0, 0)
    left, paid = pools.left(ref, who, "move"), wanted + min(difficult, wanted)
    if left + paid <= standard:
        return
    pools.spend(ref, who, "move", left + paid - standard)
    ref.log(f"{who.name} loses the rest of its Boost.", "effect")
    if act and paid > standard:
        spaces = act.values["distance"] = int(max(standard - difficult, standard // 2))
        ref.log(f"{who.name} can move only {spaces} of {wanted}.", "effect")
        _stop_short(act, spaces)


def _stop_short(act: Act, spaces: int) -> None:
    act.values["stopped"] = act.values["engages"] = False
    if act.route:
        del act.route.path[max(spaces, act.route.at) + 1 :]


@step("lancer.tripped")
def _tripped(ref: Referee, at: Step) -> None:
    """Knocked Prone as it sets off, by Overwatch say: each space of that move now costs 2."""
    who = ref.who(at.who)
    for act in ref.fight.acts:
        if act.who == who.id and act.values.pop("upright", False):
            wanted = int(act.values["distance"])
            paid = wanted + min(act.values["difficult"], wanted)
            spaces = min(wanted, int(paid + pools.left(ref, who, "move")) // 2)
            pools.spend(ref, who, "move", 2 * spaces - paid)
            if spaces < wanted:
                ref.log(f"Prone, {who.name} can move only {spaces} of {wanted}.", "effect")
                _stop_short(act, spaces)


def _holds(who: Combatant, other: Combatant) -> bool:
    return any(effect.name == "held" and effect.target == who.id for effect in other.effects)


def _parted(ref: Referee, who: Combatant) -> list[Combatant]:
    """Those in a grapple with `who` that the map shows to be no longer beside it."""
    here = board.spot(ref, who)
    return [
        other
        for other in map(ref.find, grapple.partners(who))
        if other and here and (there := board.spot(ref, other)) and board.distance(here, there) > 1
    ]


@step("lancer.drag")
def _drag(ref: Referee, at: Step) -> None:
    """A move has ended: the held come along, and any other grapple that it stretched is over."""
    who = ref.who(at.who)
    for other in _parted(ref, who):
        here, there = board.spot(ref, who), board.spot(ref, other)
        assert here and there
        beside = [
            cell
            for offset in hexes.around(here.size + there.size)
            if board.distance(here, there._replace(cell=(cell := here.cell + offset))) == 1
        ]
        beside.sort(key=lambda cell: hexes.distance(cell, there.cell))
        drags = _holds(who, other) and not shoving.anchored(ref, other, who)
        if drags and (free := board.room(ref, other, beside)):
            board.put(ref, other, (hexes.name(free[0]), other.facing))
            ref.log(f"{other.name} is dragged to {other.hex}.", "effect")
            ref.push(
                *walking.shifted(ref, other),
                *walking.arrived(ref, other),
                *walking.moved(ref, other, "forced", who.id),
            )
        else:
            grapple.part(ref, who, other.id)


@step("lancer.come-apart")
def _come_apart(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    walkers = [act.who for act in ref.fight.acts[-1:] if act.route]
    for other in _parted(ref, who):
        if who.id not in walkers and other.id not in walkers:
            grapple.part(ref, who, other.id)


@step("lancer.forget-ranges")
def _forget_ranges(ref: Referee, at: Step) -> None:
    shoving.forget_distances(ref, ref.who(at.who))


@function("lancer_near")
def _near(scope: Scope) -> bool:
    """Whether the target is known, or likely, to be close enough for Overwatch to matter."""
    ref, who, other = scope.ref, scope.me, scope.target
    if who is None or other is None or scope.fact("range") or lasting.find(other, "engaged"):
        return True
    return placing.mapped(ref, who, other) or _closed(ref, who, other) or _closed(ref, other, who)


def _closed(ref: Referee, who: Combatant, other: Combatant) -> bool:
    """Whether the last attack that `who` made was on `other`, at close quarters."""
    last = ref.fight.attacked.get(who.id)
    rule = ref.rules.action(who, last.action) if last and other.id in last.targets else None
    if last is None or rule is None:
        return False
    used = [weapon for name in last.weapons if (weapon := who.weapon(name))]
    return "unarmed" in rule.tags or any(one["type"] in ("melee", "cqb") for one in used)
