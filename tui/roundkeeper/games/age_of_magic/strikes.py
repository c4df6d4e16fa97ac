"""An attack with dice: against a defence or against another attack, then its damage roll."""

from math import floor
from typing import TypedDict

from ...engine.base.text import show
from ...engine.combat import attacks
from ...engine.maps import walking
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Route, Step
from ...engine.state.questions import Option
from . import arms, defences, footwork, rolls
from .rolls import Roll
from .shapes import marks


class _Whose(TypedDict):
    of: int  # The attack to roll: this one, or the advance that it meets.


class _Damage(TypedDict):
    roll: tuple[int, float, list[str]]  # A `Roll`.
    by: str


def attack_roll(ref: Referee, act: Act) -> Roll:
    return rolls.build(arms.armed(ref, act), "attack", act.action)


def damage_roll(ref: Referee, act: Act, margin: float) -> Roll:
    found = rolls.build(arms.armed(ref, act), "damage", chosen="damage_dice")
    # Results move in half points, so a half-point margin can only round down or up.
    points = floor(margin + 0.5) if ref.setting("round_margin_up") else floor(margin)
    return found.plus("margin", points * ref.rules.lookup("figures", "damage_per_point"))


def clash_with(ref: Referee, act: Act) -> Act | None:
    """The advance that `act` meets with an attack of its own."""
    advance = ref.act(act.trigger) if act.window == defences.COUNTER else None
    return advance if advance and ref.present(ref.find(advance.who)) else None


@step("age-of-magic.attack")
def _attack(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    if marks(act).get("defence") == defences.COUNTER:
        # The table stated how the answering attack went, and that settles this one.
        ref.push(_outcome(ref, act, not marks(act).get("beaten"), 0))
        return
    first = clash_with(ref, act) or act
    second = _defence_roll if first is act else _clash
    ref.push(
        _attack_roll(act.who, act.target, act.id, data={"of": first.id}),
        second(act.who, act.target, act.id),
    )


@step("age-of-magic.attack-roll", _Whose)
def _attack_roll(ref: Referee, at: Step, data: _Whose) -> None:
    if attack := ref.act(data["of"]):
        result = rolls.make(ref, ref.find(attack.who), attack_roll(ref, attack), "attack")
        marks(ref.act_of(at))["rolled"] = result


@step("age-of-magic.defence-roll")
def _defence_roll(ref: Referee, at: Step) -> None:
    act, target = ref.act_of(at), ref.who(at.target)
    if "rolled" not in marks(act):
        return
    defence = defences.declared(ref, act, target)
    what = ref.label(defence).lower() if defence else "defence"
    result = rolls.make(ref, target, defences.roll(ref, target, defence), what)
    margin = marks(act)["rolled"] - result
    ref.push(_outcome(ref, act, margin > 0 or (margin == 0 and ref.setting("ties_hit")), margin))


@step("age-of-magic.clash")
def _clash(ref: Referee, at: Step) -> None:
    """Both attacks are settled here, so that on a tie each lands whatever the other does."""
    act = ref.act_of(at)
    advance = clash_with(ref, act)
    if advance is None or "rolled" not in marks(act):
        return
    margin = rolls.make(ref, ref.who(act.who), attack_roll(ref, act), "attack")
    margin -= marks(act)["rolled"]
    ref.cancel(advance)
    loser_first = sorted([(-margin, advance), (margin, act)], key=lambda pair: pair[0])
    ref.push(*(_outcome(ref, attack, lead >= 0, lead) for lead, attack in loser_first))


def _outcome(ref: Referee, act: Act, hits: bool, margin: float) -> Step:
    pair = f"{ref.name(act.who)} {'hits' if hits else 'misses'} {ref.name(act.target)}"
    ref.log(f"{pair} by {show(abs(margin))}." if margin else f"{pair}.", "roll")
    if not hits:
        return attacks.miss(act, act.target)
    if attacks.harmless(ref, act):
        return attacks.hit(act, act.target, [])
    data = _Damage(roll=damage_roll(ref, act, margin), by=act.who)
    return attacks.hit(act, act.target, [_damage_roll(act.target, "", act.id, data=data)])


@step("age-of-magic.damage-roll", _Damage)
def _damage_roll(ref: Referee, at: Step, data: _Damage) -> None:
    amount = rolls.make(ref, ref.find(data["by"]), Roll(*data["roll"]), "damage")
    ref.push(steps.damage(ref, at.who, amount, [], data["by"], at.act))


@step("age-of-magic.pick-foe", Called)
def _pick_foe(ref: Referee, at: Step, data: Called) -> None:
    """An attack that follows one's own draw has no attacker to aim back at."""
    act, who = ref.act_of(at), ref.who(at.who)
    foes = [other for other in ref.fighting() if other.side != who.side]
    if act.targets:
        return
    weapon = Scope.of(ref, act).weapon
    ways = {foe.id: footwork.strike_path(Scope(ref, who, foe, act, None, weapon)) for foe in foes}
    foes = [foe for foe in foes if ways[foe.id]] or foes
    if not foes:
        return
    involved = {other.who for other in ref.fight.acts}
    foes.sort(key=lambda foe: foe.id not in involved)
    options = [Option(foe.id, foe.name) for foe in foes]
    act.target = ref.choose(who, f"Whom does {who.name} attack?", options, optional=True)
    act.targets = [act.target]
    ref.log(f"{who.name} goes for {ref.name(act.target)}.", "act")
    if path := ways[act.target]:
        act.route = Route([spot.place for spot in path])
        ref.push(*walking.walk(act))
