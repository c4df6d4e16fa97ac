"""Sitreps that run themselves: reserves, the score at each round's end, and Recon's secret."""

from fractions import Fraction

from ...engine.base import dice
from ...engine.base.text import show
from ...engine.combat import results
from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.maps import board, sites
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Ledger, Step
from ...engine.state.questions import Option
from . import escorts

_TRUE_ZONE = 2**40  # Which of the seed's dice picks it: one that no fight comes to.


def _notes(ref: Referee) -> Ledger:
    return ref.fight.used.setdefault("sitrep", {}).setdefault("fight", {})


def _noted(ref: Referee, key: str) -> float:
    return ref.fight.used.get("sitrep", {}).get("fight", {}).get(key, 0)


def _zone_names(ref: Referee) -> list[str]:
    scenario = sites.running(ref)
    return [one.name for one in scenario.sites if "hold" in one.uses] if scenario else []


def _true_zone(ref: Referee) -> str:
    names = _zone_names(ref)
    return names[dice.face(ref.fight.seed, _TRUE_ZONE, len(names)) - 1] if names else ""


def _scored_by(ref: Referee) -> str:
    scenario = sites.running(ref)
    return scenario.score.removeprefix("lancer.score-") if scenario else ""


@function("lancer_sitrep")
def _sitrep(scope: Scope) -> str:
    """How the fight is scored, if it scores itself."""
    return _scored_by(scope.ref) if scope.ref.fight.scenario else ""


@step("lancer.open-sitrep")
def _open(ref: Referee, at: Step) -> None:
    """Run as each round starts. What it does, it does once for a sitrep."""
    scenario, key = sites.running(ref), f"opened {ref.fight.scenario}"
    if scenario is None or _noted(ref, key):
        return
    _forget_the_last(ref)
    _notes(ref)[key] = 1
    if places := [f"{one.site.name} is {one.extent}" for one in sites.laid(ref)]:
        ref.log(f"{'; '.join(places)}.", "score")
    if _scored_by(ref) == "recon":
        ref.log(f"The true zone is {_true_zone(ref)}.", "reason", secret=True)
    _hold_back(ref, scenario.reserves)
    if _scored_by(ref) == "extraction":
        escorts.set_out(ref)
    results.review(ref)


def _forget_the_last(ref: Referee) -> None:
    """When the GM picks another sitrep, those whom the last one held back are free again."""
    for who in ref.fight.combatants:
        if _noted(ref, f"held {who.id}") == who.arrives > ref.fight.round:
            who.arrives = 0
    _notes(ref).clear()


def _hold_back(ref: Referee, each_round: int) -> None:
    """Ours: unless the GM has given some enemy a round, the later half of them wait in reserve."""
    everyone = [who for who in ref.fight.combatants if not who.summoned]
    enemies = [who for who in everyone if who.side != ref.home_side and not who.out]
    begun = any(who.turns_begun for who in everyone)
    if each_round <= 0 or begun or any(who.arrives for who in enemies):
        return
    waiting, places = enemies[(len(enemies) + 1) // 2 :], Fraction()
    for who in waiting:
        who.arrives = ref.fight.round + 1 + places // each_round
        who.arrives = min(who.arrives, ref.fight.rounds or who.arrives)
        _notes(ref)[f"held {who.id}"] = who.arrives
        places += Fraction(1, 4) if who.stats["grunt"] else 1
        board.put(ref, who, ("", ""))
    if waiting:
        listed = ", ".join(f"{who.name} in round {who.arrives}" for who in waiting)
        ref.log(f"In reserve: {listed}.", "score", secret=True)


def _inside(ref: Referee, zone: sites.Laid) -> tuple[list[Combatant], list[Combatant]]:
    """The players' side and the rest. Ours: any hex counts, and nothing without a turn does."""
    there = [
        who
        for who in board.caught(ref, set(zone.cells))
        if (not who.summoned or who.summoned.turns) and not lasting.beaten(ref, who)
    ]
    return [w for w in there if w.side == ref.home_side], [
        w for w in there if w.side != ref.home_side
    ]


def _ask(ref: Referee, title: str, options: list[Option]) -> int:
    """The place of the answer. Carrying on repeats the last one, which at first is the first."""
    last = min(int(_noted(ref, f"answer {ref.fight.scenario}")), len(options) - 1)
    id = options[last].id
    if not ref.unattended:
        id = ref.choose(None, title, options, optional=True, usual=id)
    place = [option.id for option in options].index(id)
    _notes(ref)[f"answer {ref.fight.scenario}"] = place
    return place


def _yes(ref: Referee, title: str) -> bool:
    return bool(_ask(ref, title, [Option("no", "No"), Option("yes", "Yes")]))


def _is_over(ref: Referee) -> bool:
    return bool(ref.fight.result) or 0 < ref.fight.rounds < ref.fight.round


def _count(ref: Referee, number: int, count: int, why: str, add: bool = False) -> None:
    """Move one of the sitrep's own counters, unless the GM has dropped it."""
    if one := results.counter(ref, number):
        one.count = one.count * add + count
        ref.log(f"{why}: {one.name} {one.count}.", "score")
        results.review(ref)


@step("lancer.score-control")
def _control(ref: Referee, at: Step) -> None:
    if _is_over(ref):
        return
    zones = len(_zone_names(ref))
    if ref.field:
        held: tuple[list[str], list[str]] = [], []
        for zone in sites.laid(ref, "hold"):
            ours, theirs = _inside(ref, zone)
            if bool(ours) != bool(theirs):
                held[bool(theirs)].append(zone.site.name)
        counts, said = [len(names) for names in held], [" and ".join(names) for names in held]
    else:
        splits = [(a, b) for a in range(zones + 1) for b in range(zones + 1 - a)]
        options = [Option(f"{a}-{b}", f"Players {a}, enemies {b}") for a, b in splits]
        counts = list(splits[_ask(ref, "How many zones does each side hold alone?", options)])
        said = [f"{n} zone{'s' * (n != 1)}" for n in counts]
    for number, side in enumerate(("players", "enemies")):
        points = counts[number] + (counts[number] == zones)
        _count(ref, number, points, f"The {side} hold {said[number] or 'no zone'}", add=True)


@step("lancer.score-holdout")
def _holdout(ref: Referee, at: Step) -> None:
    scenario = sites.running(ref)
    if _is_over(ref) or not (scenario and scenario.objectives):
        return
    start = scenario.objectives[0].count
    if ref.field:
        inside = sum(len(_inside(ref, zone)[1]) for zone in sites.laid(ref, "hold"))
    else:
        options = [
            Option(str(n), f"{n}{' or more' * (n == start)}") for n in range(max(1, start) + 1)
        ]
        inside = _ask(ref, "How many enemies are in the zone?", options)
    _count(
        ref, 0, start - inside, f"{inside} enem{'y is' if inside == 1 else 'ies are'} in the zone"
    )


def _weight(who: Combatant) -> float:
    stats = who.stats
    return 4 if stats["ultra"] else 2 if stats["elite"] else 0.25 if stats["grunt"] else 1


@step("lancer.score-gauntlet")
def _gauntlet(ref: Referee, at: Step) -> None:
    if _is_over(ref):
        return
    if ref.field:
        inside = [_inside(ref, zone) for zone in sites.laid(ref, "hold")]
        ours = sum(who.kind != "npc" for here, _ in inside for who in here)
        theirs = sum(_weight(who) for _, there in inside for who in there)
        taken, why = ours > theirs, f"In the zone it is {ours} against {show(theirs)}"
    else:
        asking = (
            "Do the players outnumber the enemy in the zone? An Ultra is 4, an Elite 2, a Grunt 1/4"
        )
        taken = _yes(ref, asking)
        why = f"The players {'do not ' * (not taken)}outnumber the enemy in the zone"
    _count(ref, 0, int(taken), why)


@step("lancer.score-recon")
def _recon(ref: Referee, at: Step) -> None:
    """The counter would give the secret away, so it waits for a test or for the last round."""
    if _is_over(ref):
        return
    name = _true_zone(ref)
    if ref.field:
        sides = [_inside(ref, one) for one in sites.laid(ref, "hold") if one.site.name == name]
        held = any(ours and not theirs for ours, theirs in sides)
    else:
        held = _yes(ref, "Do the players alone hold the true zone?")
    if not ref.field or _noted(ref, f"tested {name}") or ref.fight.round >= ref.fight.rounds:
        which = f", {name}" * bool(ref.field)
        _count(ref, 0, int(held), f"The players {'do not ' * (not held)}hold the true zone{which}")


@step("lancer.score-extraction")
def _extraction(ref: Referee, at: Step) -> None:
    """On a map it is the action Extract that scores."""
    if not (_is_over(ref) or ref.field) and _yes(ref, "Has the objective been extracted?"):
        escorts.bring_out(ref)


@function("lancer_zone")
def _zone(scope: Scope) -> str:
    """The name of the zone to be held in which `me` stands."""
    here = board.spot(scope.ref, scope.me)
    zones = sites.laid(scope.ref, "hold") if here else []
    return next((one.site.name for one in zones if here and one.cells & {*here.cells}), "")


@function("lancer_is_home")
def _is_home(scope: Scope) -> bool:
    return scope.me is not None and scope.me.side == scope.ref.home_side


@function("lancer_wanted")
def _wanted(scope: Scope, name: str) -> bool:
    """Whether a zone still lacks anyone else from the side of `me`."""
    ref, me = scope.ref, scope.me
    zones = [one for one in sites.laid(ref, "hold") if one.site.name == name]
    there = [who for one in zones for side in _inside(ref, one) for who in side]
    return me is not None and not any(who is not me and who.side == me.side for who in there)


@function("lancer_may_be_true")
def _may_be_true(scope: Scope, name: str) -> bool:
    """As far as the players know."""
    ref, true = scope.ref, _true_zone(scope.ref)
    return name == true if _noted(ref, f"tested {true}") else not _noted(ref, f"tested {name}")


@function("lancer_tested")
def _tested(scope: Scope, name: str) -> bool:
    return bool(_noted(scope.ref, f"tested {name}"))


@step("lancer.test-zone")
def _test_zone(ref: Referee, at: Step) -> None:
    name = _zone(Scope(ref, ref.who(at.who)))
    if not name and (names := _zone_names(ref)):
        options = [Option(one.split()[-1].lower(), one) for one in names]
        untested = next((o.id for o in options if not _noted(ref, f"tested {o.label}")), "")
        id = ref.choose(ref.who(at.who), "Which zone is tested?", options, True, untested)
        name = next(one.label for one in options if one.id == id)
    if name:
        _notes(ref)[f"tested {name}"] = 1
        ref.log(f"{name} is {'not ' * (name != _true_zone(ref))}the true zone.", "score")
