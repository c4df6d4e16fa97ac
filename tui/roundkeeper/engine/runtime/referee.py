"""Runs a fight's stack of steps until one of them has a question."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Protocol

from ..base import bounds, dice
from ..base.dice import Dice, Rolled
from ..base.errors import Impossible, Refusal, RuleError
from ..base.text import named_in, show
from ..grid import field
from ..ruleset.ears import Ears, Fitting
from ..ruleset.rules import ActionRule, Rules
from ..schema.ruleset import DiceMode, Moves
from ..state.commands import Part
from ..state.fight import PLAYERS, Act, Combatant, Fight, Line, Route, Step, Turn
from ..state.questions import (
    NO_GOAL,
    Ask,
    Choosing,
    Decision,
    Goal,
    Offer,
    Option,
    Question,
    Rolling,
)
from . import called

SPARE = "Spare faces are dropped with their attack"
DECLINED = object()
_NO_ANSWER = object()
_NO_TAGS = frozenset[str]()
# These change nothing unless they push a step, or follow an answer.
_LOOKERS = frozenset(("window", "triggers", "triggers.all", "turn.effects"))


class Mind(Protocol):
    """Decides for a combatant that no person runs. Deciding changes nothing."""

    def heeds(self, rules: Rules, reaction: ActionRule, window: str) -> bool: ...

    def react(self, ref: Referee, who: Combatant, offers: list[Offer]) -> Decision | None: ...

    def choose(self, ref: Referee, who: Combatant, options: list[Option]) -> str: ...

    def where(self, ref: Referee, act: Act, moves: Moves) -> Part | None: ...

    def who_goes(self, ref: Referee, able: list[Combatant]) -> Decision: ...

    def act(self, ref: Referee, who: Combatant) -> Decision: ...


# Filled as steps and minds are declared, by the folders and packages above this one.
RUNNERS: dict[str, Callable[[Referee, Step], None]] = {}
MINDS: dict[str, Callable[[], Mind]] = {}
# Run between steps, in a fight that needs it, to keep what is derived true.
UPKEEP: list[Callable[[Referee], None]] = []


@lru_cache(maxsize=1024)
def _with_terms(tags: frozenset[str], role: str, window: str) -> frozenset[str]:
    return tags | {role, window or role}


class Again(Exception):
    """Raised by a step that has kept its answer in itself, to be run once more for the next."""


class Referee:
    """A fight and its rules. It changes the fight in place; `Session` makes that all or nothing."""

    # With over 30 attributes in a dict, Python finds each of them, and each method, the slow way.
    __slots__ = (
        *("rules", "fight", "declares", "lines", "question", "forcing", "app_rolls", "typed_now"),
        *("attended", "unattended", "lore", "minds", "window", "running", "considered", "_heard"),
        *("windowed", "has_auras", "_awaited", "_unborne", "answered", "guesses", "still"),
        *("_answer", "_asked", "_by_id", "find", "_listeners", "_ears", "_rules", "_tags"),
        *("remembered", "bearings", "settled", "field", "foreseen", "triggered", "offered"),
        *("hooked", "watchers", "derived_from", "has_areas", "upkept"),
    )

    def __init__(self, rules: Rules, fight: Fight) -> None:
        self.rules = rules
        self.fight: Fight = fight
        self.declares = rules.file.order.declare
        self.lines: list[Line] = []
        self.question = Question(title="")
        self.forcing = False
        self.app_rolls = False
        self.typed_now = False
        self.attended = False  # A person answers as things come up, and not a script.
        self.unattended = False  # No edit can come, so what is worked out once still holds.
        # In a simulation, rough figures that a mind keeps from one decision or fight to the next.
        self.lore: dict[object, Any] | None = None
        self.minds: dict[str, Mind] = {}  # By side, in place of the app's own.
        self.window = Step("window")  # The one whose offers were last worked out.
        self.running = Step("")
        self.considered: Any = None  # The last part that was weighed, and what the rules said.
        self.answered: Any = None  # The same for a reaction, with its offer.
        self.guesses = 0  # How often a formula has taken an unknown distance as too far.
        self.still: dict[object, Any] | None = None  # What is worked out while `looking`.
        self._answer: Any = _NO_ANSWER
        self._asked = False
        self.index()

    # Looking things up

    def index(self) -> None:
        self._by_id = {who.id: who for who in self.fight.combatants}
        self.find: Callable[[str], Combatant | None] = self._by_id.get
        self._ears: list[tuple[Combatant, Ears]] | None = None
        self._listeners: dict[object, list[tuple[Combatant, Fitting]]] = {}
        # In a simulation: the conditions that reactions wait for, and those that nobody has now.
        self._awaited = self._unborne = _NO_TAGS
        # In a simulation: each act's rule and tags, by its actor and action, role and window.
        self._rules: dict[tuple[str, str], ActionRule] = {}
        self._tags: dict[tuple[str, str, str, str], frozenset[str]] = {}
        self.remembered: dict[str, Any] = {}  # For a mind; it lasts as long as the listeners.
        self.bearings: dict[Combatant, Any] = {}  # See effects/traits.py,
        self.settled: Any = None  # and instructions/upkeep.py.
        self._index_features()
        # The events that may open a window. An edit may yet give someone a reaction to any.
        self.windowed = {*self.rules.windows, *self.offered}
        if self.unattended:
            self._listen()
        rows = self.fight.map
        for zone in self.fight.zones if rows else ():
            if zone.area and zone.area.terrain:
                rows = field.overlaid(rows, zone.area.hexes, zone.area.terrain)
        self.field = field.of(rows, self.rules.terrain) if rows else None

    def _index_features(self) -> None:
        """Which events and hooks anyone minds, so that a fight with no features pays nothing."""
        rules, everyone = self.rules, self.fight.combatants
        loadouts = {rules.loadout(who) for who in everyone if who.features}
        borne = {effect.name for who in everyone for effect in who.effects}
        # The catalogue's conditions that can come up here. The rest cost this fight nothing.
        named = {
            *borne,
            *(zone.name for zone in self.fight.zones),
        } & rules.catalogue.conditions.keys()
        for who in everyone if rules.catalogue.conditions else ():
            named.update(rules.conditions_in(who.actions) if who.actions else ())
        self.foreseen = rules.everywhere.union(named, *(one.conditions for one in loadouts))
        more = rules.minded(self.foreseen)
        self.triggered = rules.triggered.union(more.triggers, *(one.triggers for one in loadouts))
        self.offered: dict[str, list[Combatant]] = {}  # By event, those with a trigger to offer.
        self.hooked = rules.hooked.union(*(one.hooks for one in loadouts))
        self.hooked.update(*(rules.dormant.get(id, ()) for id in borne))
        # By event or hook, those who may mind what others do there.
        self.watchers = dict.fromkeys(outward := rules.outward | more.outward, everyone)
        for who in everyone if loadouts else ():
            for event in rules.loadout(who).offers:
                self.offered.setdefault(event, []).append(who)
            for key in rules.loadout(who).outward - outward:
                self.watchers.setdefault(key, []).append(who)
        self.derived_from: dict[str, Any] = {}  # By combatant, as when last worked out.
        kits = [*loadouts, *rules.usual_kits, more]
        self.has_auras = any(kit.auras for kit in kits)
        self.has_areas = (
            self.has_auras
            or any(who.inside for who in everyone)
            or any(zone.area for zone in self.fight.zones)
        )
        self.upkept = (
            self.has_areas
            or any(kit.changes for kit in kits)
            or any(who.changed or who.summoned for who in everyone)
            or any(one.gives for one in loadouts)
            or any(twist.begun and twist.rules for twist in self.fight.twists)
            or any(held.lent for who in everyone for held in who.features)
            or any((one := rules.conditions.get(id)) and (one.gives or one.rides) for id in borne)
        )

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Inside, the fight must not be changed, so what each one bears is found only once."""
        outer, self.still = self.still, {} if self.still is None else self.still
        try:
            yield
        finally:
            self.still = outer

    def who(self, id: str) -> Combatant:
        try:
            return self._by_id[id]
        except KeyError:
            raise Impossible("that combatant is no longer in the fight") from None

    def name(self, id: str) -> str:
        return who.name if (who := self.find(id)) else "someone now gone"

    def present(self, who: Combatant | None) -> bool:
        return who is not None and not who.out and who.arrives <= self.fight.round

    def fighting(self) -> list[Combatant]:
        now = self.fight.round
        return [who for who in self.fight.combatants if not who.out and who.arrives <= now]

    @property
    def home_side(self) -> str:
        """The players' side: the one so named, or else the first listed."""
        sides = [who.side for who in self.fight.combatants]
        return PLAYERS if PLAYERS in sides or not sides else sides[0]

    @property
    def turn(self) -> Turn | None:
        return self.fight.turns[-1] if self.fight.turns else None

    @property
    def active(self) -> Combatant | None:
        return self.find(self.fight.turns[-1].who) if self.fight.turns else None

    def act(self, id: int) -> Act | None:
        if id:
            for act in self.fight.acts:
                if act.id == id:
                    return act
        return None

    def act_of(self, step: Step) -> Act:
        for act in self.fight.acts:
            if act.id == step.act:
                return act
        raise RuleError(f"the step {step.kind!r} needs an action under way; call it from one")

    def rule(self, act: Act) -> ActionRule:
        if (rule := self._rules.get((act.who, act.action))) is None:
            if (rule := self.rules.action(self.find(act.who), act.action)) is None:
                raise Impossible(f"the action {act.action!r} is no longer in the rules")
            if self.unattended:
                self._rules[act.who, act.action] = rule
        return rule

    def label(self, act: Act) -> str:
        rule = self.rules.action(self.find(act.who), act.action)
        return rule.name if rule else act.action

    def tags(self, act: Act) -> frozenset[str]:
        if (found := self._tags.get(terms := (act.who, act.action, act.role, act.window))) is None:
            rule = self.rules.action(self.find(act.who), act.action) if act.action else None
            found = _with_terms(rule.tags if rule else _NO_TAGS, act.role, act.window)
            if self.unattended:
                self._tags[terms] = found
        return found

    def setting(self, id: str) -> Any:
        settings = self.fight.settings
        return settings[id] if id in settings else self.rules.file.settings[id].default

    def planned(self, who: Combatant, act: Act | None) -> Route | None:
        """The move that `who` will have made by the time that it does `act`, if that is to come."""
        if act is None or act.id or act.who != who.id:
            return None
        if act.route:
            return act.route
        turns = self.fight.turns
        if turns and (turn := turns[-1]).parts and turn.who == who.id and not turn.declared:
            for part in reversed(turn.parts):
                if part.route and not part.status:
                    return part.route
        return None

    def dice_mode(self, who: Combatant | None) -> DiceMode:
        if who and (who.dice or who.run_by == "app"):
            return who.dice or "auto"
        if self.fight.dice == "players":
            return "typed" if who and who.side == self.home_side else "auto"
        return self.fight.dice

    def mind(self, who: Combatant | None) -> Mind | None:
        """What decides for `who`, unless a person does."""
        if who is None or who.run_by != "app":
            return None
        return self.minds.get(who.side) or MINDS["app"]()

    def _listen(self) -> list[tuple[Combatant, Ears]]:
        everyone = self.fight.combatants
        self._ears = [(who, self.rules.reactions_of(who, self.mind(who))) for who in everyone]
        self._heard = set(self.offered).union(*(ears.by_event for _, ears in self._ears))
        if self.unattended:
            self.windowed = self._heard
            self._awaited = _NO_TAGS.union(*(ears.awaited for _, ears in self._ears))
            self._find_unborne()
        return self._ears

    def _find_unborne(self) -> None:
        borne = {effect.name for who in self.fight.combatants for effect in who.effects}
        self._unborne = self._awaited.difference(*(self.rules.implied.get(id, ()) for id in borne))

    def note_condition(self, name: str) -> None:
        """Someone has gained or lost it."""
        if not self._awaited.isdisjoint(self.rules.implied.get(name, ())):
            self._find_unborne()

    def minded(self, event: str) -> bool:
        """Whether anyone in this fight has a rule or a reaction for an event."""
        if self._ears is None and event in self.windowed:
            self._listen()
        return event in self.triggered or (event in self.windowed and event in self._heard)

    def listeners(self, event: str, tags: frozenset[str]) -> list[tuple[Combatant, Fitting]]:
        """Everyone with a reaction that this event might offer, in an act with these tags."""
        if (found := self._listeners.get(key := (event, tags, self._unborne))) is None:
            found = self._listeners[key] = [
                (who, fitting)
                for who, ears in self._ears or self._listen()
                if (fitting := ears.to(*key))
            ]
        return found

    # Running

    def log(self, text: str, kind: str = "note", secret: bool = False) -> None:
        """Line lists the kinds."""
        if self.unattended:  # Nobody reads a simulation's.
            return
        everyone, now = self.fight.combatants, self.fight.round
        if not secret and (unseen := {w.name for w in everyone if w.hidden or w.arrives > now}):
            secret = not unseen.isdisjoint(named_in(text, (who.name for who in everyone)))
        self.lines.append(Line(text, kind, now, secret))

    def refuse(self, reason: str) -> None:
        """Stop here, unless the GM is forcing it."""
        if not self.forcing:
            raise Refusal(reason)
        self.log(f"Forced by the GM: {reason}.", "forced")

    def push(self, *steps: Step) -> None:
        """Do these next, in the order given."""
        if steps:
            self.fight.stack += steps[::-1]

    def cancel(self, act: Act) -> None:
        act.status = "cancelled"
        stack = self.fight.stack
        stack[:] = [s for s in stack if s.act != act.id or s.kind == "action.finish"]

    def run(self, answer: Any = _NO_ANSWER) -> None:
        """Work until there is a question; `answer` answers the one that is open."""
        fight = self.fight
        stack, acts = fight.stack, fight.acts
        if not self.unattended:
            self._ears = self.settled = None
            self._listeners.clear()
            self.remembered.clear()
            self.bearings.clear()
        elif self._ears is None:
            self._listen()
        self._answer, self.considered = answer, None
        told: set[int] = set()
        culprit = ""
        answered = idle = answer is not _NO_ANSWER
        for left in range(bounds.STEPS_PER_COMMAND, 0, -1):
            if self.upkept and not idle:
                for keep in UPKEEP:
                    keep(self)
            step = self.running = stack.pop() if stack else Step("round.start")
            if left < 100:
                culprit = str(step.data.get("rule", culprit))
            height, kind = len(stack), step.kind
            # As nearly always, and sooner seen than by `_can_run`.
            if step.target or (step.act and not (acts and acts[-1].id == step.act)):
                plain = False
            elif step.who:
                who = self._by_id.get(step.who)
                plain = who is not None and not who.out and who.arrives <= fight.round
            else:
                plain = True
            if (plain and kind in RUNNERS) or self._can_run(step, told):
                self._asked = False
                try:
                    RUNNERS[kind](self, step)
                except Ask as ask:
                    stack.append(step)
                    self.question = ask.question
                    return
                except Again:
                    stack.append(step)
            if answered:
                self._answer, answered, idle = _NO_ANSWER, False, False
            else:
                idle = kind in _LOOKERS and len(stack) == height
        raise RuleError(
            f"{culprit or step.kind} keeps setting itself off. Nothing has changed; mend that rule."
        )

    def _can_run(self, step: Step, told: set[int]) -> bool:
        act = self.act(step.act) if step.act else None
        if step.kind not in RUNNERS:
            what = f"{self.label(act)} is cancelled" if act else "It is skipped"
            self.log(f"This version has no step called {step.kind!r}. {what}.", "forced")
            if act:
                self.cancel(act)
            return False
        for id in (step.who, step.target):
            if id and not self.present(who := self._by_id.get(id)):
                if act and act.id not in told and not act.outcome:
                    told.add(act.id)
                    why = f"{who.name} is {who.out or 'not here'}" if who else "someone in it left"
                    self.log(f"{self.label(act)} goes no further: {why}.")
                return False
        return act is not None or not step.act

    # Asking

    def ask(self, question: Question) -> Any:
        self._one_question()
        if self._answer is _NO_ANSWER:
            raise Ask(question)
        return self._answer

    def _one_question(self) -> None:
        if self._asked:
            raise RuntimeError("a step may ask one question; push another step for the second")
        self._asked = True

    def choose(
        self,
        who: Combatant | None,
        title: str,
        options: list[Option],
        optional: bool,
        usual: str = "",
    ) -> str:
        """The id picked. Declining takes the `usual` option, or else the first legal one."""
        default = usual or next(option.id for option in options if not option.reason)
        if len(options) == 1:
            return default
        if who and (mind := self.mind(who)):
            return mind.choose(self, who, [option for option in options if not option.reason])
        id = who.id if who else ""
        answer = self.ask(Choosing(title=title, who=id, options=options, optional=optional))
        return default if answer is DECLINED else str(answer)

    def roll(
        self,
        who: Combatant | None,
        notation: str,
        why: str,
        faces: bool = False,
        goal: Goal = NO_GOAL,
    ) -> Rolled:
        """A roll that the fight needs. With `faces`, a typed total will not do."""
        rolled = self._roll(who, dice.parse(notation), why, faces, False, goal)
        assert rolled is not None
        return rolled

    def roll_or_leave(
        self,
        who: Combatant | None,
        notation: str,
        why: str,
        faces: bool = False,
        goal: Goal = NO_GOAL,
    ) -> Rolled | None:
        """The same, but with dice off the table may keep it to itself, which gives None."""
        optional = not self.unattended and self.dice_mode(who) == "off"
        rolled = self._roll(who, dice.parse(notation), why, faces, optional, goal)
        if rolled is None:
            self.log(f"Left to the table: {why} ({notation}).", "roll")
        return rolled

    def _roll(
        self, who: Combatant | None, wanted: Dice, why: str, faces: bool, optional: bool, goal: Goal
    ) -> Rolled | None:
        if self.running.called is not None and goal.own:
            return self._natural(who, wanted, why, goal, self.running.called)
        unanswered = self._answer is _NO_ANSWER or not wanted.sides
        if unanswered and (rolled := self.throw(wanted, self.unattended or self._rolls_for(who))):
            if wanted.sides:
                self._one_question()
                self.app_rolls = False
            return rolled
        id, owed = (
            who.id if who else "",
            wanted.grown(self.fight.faces) if wanted.special else wanted,
        )
        answer = self.ask(
            Rolling(title=why, who=id, dice=owed, faces_matter=faces, optional=optional, goal=goal)
        )
        self.fight.faces.clear()
        if not isinstance(answer, called.Total):
            return None if answer is DECLINED else Rolled(wanted, (), answer + wanted.bonus)
        shown = called.naturals(wanted, goal, answer.total) if goal.own else []
        if shown[1:] and (
            set(shown) & set(goal.naturals) or called.is_read(self.rules, self.fight)
        ):
            self.running.called = answer.total
            raise Again
        return Rolled(wanted, (), answer.total, shown[0] if shown else None)

    def _rolls_for(self, who: Combatant | None) -> bool:
        acts = self.fight.acts
        return self.app_rolls or self.dice_mode(who) == "auto" or bool(acts and acts[-1].app_rolls)

    def _natural(
        self, who: Combatant | None, wanted: Dice, why: str, goal: Goal, total: float
    ) -> Rolled:
        """The total is known, and a rule needs the die. The app's is one that fits the total."""
        shown, at = called.naturals(wanted, goal, total), self.running
        at.called, note = None, f"it came to {show(total)}, and a rule needs the die"
        before = self.fight.rolled
        try:
            die = self.roll(
                who, goal.own, f"{why}: the {goal.own} alone", goal=Goal(note=note)
            ).total
        except Ask:
            at.called = total
            raise
        if self.fight.rolled != before:
            die = shown[int(die) % len(shown)]
        elif die not in shown:
            fix = f"type {shown[0]} to {shown[-1]}, or undo the total"
            raise Impossible(f"with a {show(die)}, {wanted} cannot come to {show(total)}; {fix}")
        return Rolled(wanted, (), total, die)

    def drop_spare_faces(self) -> None:
        """For a person at the keys. A script's faces wait for whatever roll comes next."""
        if self.attended and self.fight.faces:
            self.log(f"{SPARE}: {show(self.fight.faces)}.", "roll")
            self.fight.faces.clear()

    def throw(self, wanted: Dice, by_app: bool) -> Rolled | None:
        """Use the faces typed ahead, then the seed if the app rolls. None if faces are short."""
        fight = self.fight
        if by_app and not (fight.faces or wanted.special):
            thrown = dice.faces(fight.seed, fight.rolled, wanted.sides)
            fight.rolled += len(thrown)
            return Rolled(wanted, thrown, wanted.total(thrown))
        wanted = wanted.grown(fight.faces) if wanted.special else wanted
        for typed, sides in zip(fight.faces, wanted.sides, strict=False):
            if not 1 <= typed <= sides:
                if self.typed_now:
                    raise Impossible(f"a d{sides} cannot show {typed}; type 1 to {sides}")
                self.log(f"A d{sides} cannot show {typed}, so the faces left over are dropped.")
                fight.faces.clear()
                wanted = wanted.grown(())
                break
        if not by_app and len(fight.faces) < len(wanted.sides):
            return None
        shown = fight.faces[: len(wanted.sides)]
        del fight.faces[: len(shown)]
        while len(shown) < len(wanted.sides):
            shown.append(dice.face(fight.seed, fight.rolled, wanted.sides[len(shown)]))
            fight.rolled += 1
            wanted = wanted.grown(shown) if wanted.special else wanted
        return Rolled(wanted, tuple(shown), wanted.total(shown))
