"""Picks the legal action that is worth most. Worth is cheap to guess, so the rules come second."""

import heapq
from collections.abc import Callable
from operator import itemgetter

import msgspec
from msgspec.structs import replace

from ..engine.actions import budget
from ..engine.maps import routes
from ..engine.ruleset.rules import ActionRule
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import Value
from ..engine.schema.tactics import Tactic
from ..engine.state.commands import Part
from ..engine.state.fight import Act, Combatant, Weapon
from ..engine.views.prospects import Prospect
from . import ground
from .outlook import HOPE, Outlook, Weighing, weighing
from .playbook import Play, is_move

_LEAST = 0.01
_WORTH_A_USE = 0.3
# What the rules make of a part.
Judge = Callable[[Part], Prospect]


class Idea(msgspec.Struct, order=True):
    rank: float  # Less its worth, so that the best comes first.
    number: int  # Settles ties, so that nothing after it is ever compared.
    play: Play
    scope: Weighing
    part: Part | None = None  # None while it is only a guess.
    why: str = ""
    later: list[Combatant | None] | None = None  # It stands for these targets, not yet weighed.


def _declares_its_roll(ref: Referee, rule: ActionRule) -> bool:
    """A game with procedures of its own gives its tactics their figures by itself."""
    attack = ref.rules.file.attacks.get(rule.spec.attack)
    return attack is not None and bool(attack.roll) and not attack.odds


def _reads_values(tactic: Tactic) -> bool:
    """Whether even a guess at it needs the action's values."""
    return bool(tactic.values) and "action." in f"{tactic.when} {tactic.worth}".replace(
        "action.window", ""
    )


class Scales:
    def __init__(self, outlook: Outlook, judge: Judge, trigger: Act | None = None) -> None:
        self.outlook, self.judge, self.trigger = outlook, judge, trigger
        self.ideas: list[Idea] = []
        self._count = 0
        self._at_large = weighing(outlook, None, outlook.act, trigger)
        self._ground: ground.Distances | ground.Hexes | None = None

    def minds(self, play: Play) -> bool:
        return play.tactic.first is True or bool(self._at_large.value(play.tactic.first))

    def think_of(self, play: Play, terms: Act, targets: list[Combatant | None]) -> None:
        """`terms` gives the role and window in which it would be taken.

        Once it has an idea, less wanted foes wait until they might beat the best that is left.
        """
        outlook = self.outlook
        for done, target in enumerate(targets, 1):
            act = Act(play.rule.id, terms.who, role=terms.role, window=terms.window)
            if target:
                act.targets, act.target = [target.id], target.id
            scope = Weighing(outlook.ref, outlook.who, target, act, self.trigger, outlook=outlook)
            if play.tactic.target is not True and not scope.value(play.tactic.target):
                continue
            worth = self._weigh(play, scope)
            if worth and target and outlook.hasty and (later := targets[done:]) and later[0]:
                this, then = outlook.foes.get(target.id), outlook.foes.get(later[0].id)
                if this and then and later[-1] and later[-1].id in outlook.foes:
                    self._count += 1
                    hope = HOPE * worth * then.pull / this.pull
                    heapq.heappush(self.ideas, Idea(-hope, self._count, play, scope, later=later))
                    return

    def best(self) -> Idea | None:
        refused: set[tuple[str, bool]] = set()
        while self.ideas:
            idea = heapq.heappop(self.ideas)
            play = idea.play
            if (play.rule.id, play.free) in refused:
                continue
            if idea.later and idea.scope.act:
                self.think_of(play, idea.scope.act, idea.later)
            elif idea.part is None:
                self._weigh(play, idea.scope, idea)
            elif not (why := self.judge(idea.part).reason):
                return self._toggled(idea, idea.part) if self.outlook.who.features else idea
            elif idea.part.targets and why == self.judge(Part(play.rule.id, free=play.free)).reason:
                refused.add((play.rule.id, play.free))
        return None

    def _toggled(self, idea: Idea, part: Part) -> Idea:
        """Each optional modifier is turned whichever way the preview says does more harm."""
        toggles = self.outlook.ref.rules.loadout(self.outlook.who).toggles
        ids = [one.source.id for one in toggles if one.source.id in idea.play.rule.spec.parameters]
        if not (ids and idea.play.rule.spec.attack):
            return idea
        best, harm = self.judge(part), self._harm(part)
        for id in dict.fromkeys(ids) if harm is not None else ():
            tried = replace(part, values=part.values | {id: not best.act.values.get(id)})
            more = self._harm(tried) or 0
            if more > (harm or 0) + _WORTH_A_USE and not (other := self.judge(tried)).reason:
                best, part, harm = other, tried, more
        return replace(idea, part=part)

    def _harm(self, part: Part) -> float | None:
        """A simulation keeps it, and so misses what only this moment adds."""
        ref, who = self.outlook.ref, self.outlook.who
        lore = {} if ref.lore is None else ref.lore
        borne = frozenset(effect.name for effect in who.effects)
        key = who.name, part.action, *part.weapons, len(part.targets), borne, *part.values.items()
        if key not in lore:
            lore[key] = self.judge(part).harm
        harm: float | None = lore[key]
        return harm

    def _weigh(self, play: Play, scope: Weighing, guess: Idea | None = None) -> float:
        """Its worth, if it has any. One with weapons is made exact only when it is the best."""
        rule, tactic, act, exact = play.rule, play.tactic, scope.act, guess is not None
        assert act
        guessed = act.weapons
        if rule.spec.weapons and not self._arm(play, scope, act, exact):
            return 0
        values: dict[str, Value] = {}
        settled = exact or not rule.spec.weapons
        for id, formula in tactic.values.items() if settled or _reads_values(tactic) else ():
            if id in rule.spec.parameters or id not in scope.ref.rules.catalogue.values:
                act.values[id] = values[id] = scope.value(formula)
        if tactic.when is not True and not scope.value(tactic.when):
            return 0
        part, why = Part(rule.id, act.targets, act.weapons, values, play.free), ""
        if tactic.place or (is_move(rule) and (tactic.worth == "" or self.trigger is None)):
            if not (place := self._place(play, scope, act)):
                return 0
            part.to, part.face = place.part.to, place.part.face
            part.toward, part.gap, why = place.part.toward, place.part.gap, place.why
        elif rule.spec.moves and scope.target and not scope.ref.field:
            closes = scope.value(rule.spec.moves.points) and self.outlook.distance(scope.target) > 1
            part.toward = scope.target.id if closes else ""
        if settled and scope.target and _declares_its_roll(scope.ref, rule):
            scope.prospect = self.judge(part)
        elif guess and act.weapons == guessed:  # The rules have changed nothing.
            heapq.heappush(self.ideas, replace(guess, part=part, why=why))
            return -guess.rank
        worth: float = scope.value(tactic.worth or ("gain()" if is_move(rule) else "harm()"))
        if worth <= _LEAST:
            return 0
        foe = self.outlook.foes.get(act.target) if act.target else None
        worth *= foe.pull if foe else 1
        for tag, scale in self.outlook.role.prefers.items():
            worth *= scale if tag in rule.tags else 1
        self._count += 1
        idea = Idea(-worth, self._count, play, scope, part if settled else None, why)
        heapq.heappush(self.ideas, idea)
        return worth

    def _place(self, play: Play, scope: Weighing, act: Act) -> ground.Place | None:
        moves, place = play.rule.spec.moves, None
        if play.tactic.place:
            place = scope.value(play.tactic.place)
            place = place if isinstance(place, ground.Place) else None
        elif moves and (surveyed := self._ground or ground.survey(self.outlook)):
            self._ground, place = surveyed, surveyed.best(scope, act, moves)
        if place:
            offence, exposure = place.standing.offence, place.standing.exposure
            scope.figures.update(gain=place.gain, offence=offence, exposure=exposure)
            if play.tactic.worth and not play.tactic.place:
                routes.plot(scope, act, moves, place.part, aimed=True)
        return place

    def _ranked(self, play: Play, scope: Weighing, act: Act) -> list[tuple[float, float, Weapon]]:
        spec, tactic, outlook = play.rule.spec, play.tactic, self.outlook
        foe = outlook.foes.get(act.target) if act.target else None
        distance = foe.distance if foe else 1
        if foe and spec.moves:
            distance = max(1, distance - int(scope.value(spec.moves.points)))
        ranked = []
        for weapon, profile in outlook.arms.weapons:
            harm, scope.weapon = profile[distance] if distance < len(profile) else 0.0, weapon
            rank = scope.value(tactic.weapon) if tactic.weapon != "" else harm
            if rank > 0 and (spec.weapon_when is True or scope.value(spec.weapon_when)):
                ranked.append((rank, harm, weapon))
        ranked.sort(key=itemgetter(0), reverse=True)
        return ranked

    def _arm(self, play: Play, scope: Weighing, act: Act, exact: bool) -> bool:
        """Give the act its best weapons; only the `exact` pass asks the rules about each."""
        spec = play.rule.spec
        if (ranked := scope.ranked) is None:
            ranked = scope.ranked = self._ranked(play, scope, act)
        act.weapons, total, first = [], 0.0, None
        most = max(spec.weapons, spec.most_weapons) if exact else spec.weapons
        for _, harm, weapon in ranked:
            if len(act.weapons) >= most:
                break
            scope.weapon = weapon
            if exact and budget.weapon_reason(scope, play.rule, act, weapon):
                continue
            act.weapons.append(weapon["name"])
            scope.weapon = first = first or weapon
            if exact and act.weapons[1:] and not all(scope.value(need.test) for need in spec.needs):
                act.weapons.pop()
            else:
                total += harm
        scope.weapon, scope.figures["weapons"] = first, total
        return bool(act.weapons)

    def reason(self, idea: Idea) -> str:
        if self.outlook.ref.unattended:  # Nobody reads a forecast's log.
            return ""
        play, scope = idea.play, idea.scope
        foe = self.outlook.foes.get(scope.target.id) if scope.target else None
        usual = (
            f"{foe.who.name} is {self.outlook.about(foe)}" if foe else f"{play.rule.name} is best"
        )
        return self.outlook.says(scope.fill(play.tactic.why) or idea.why or usual)
