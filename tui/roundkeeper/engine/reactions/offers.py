"""What one open window offers. Each offer is worked out only when someone looks at it."""

from collections.abc import Iterator

import msgspec

from ..actions import budget, parts
from ..effects import lasting, traits, uses
from ..effects.traits import Borne
from ..ruleset.ears import Offering
from ..ruleset.rules import ActionRule
from ..runtime import steps
from ..runtime.payloads import Happening
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Level, Window
from ..schema.traits import Trigger
from ..state.commands import Part
from ..state.fight import Act, Combatant, Step
from ..state.questions import Offer
from ..turns import order
from . import triggers

Listener = tuple[Combatant, Offering]


class Chance(msgspec.Struct):
    """A reaction that might be offered; the rules have not yet been asked about it."""

    who: Combatant
    rule: ActionRule
    window: str
    level: Level


def happening(at: Step) -> Happening:
    """The event of a step that is a window."""
    assert at.kind == "window"
    return at.data  # type: ignore[return-value]


def trigger_of(ref: Referee, at: Step) -> Act:
    """The act that opened a window, or a stand-in where the event is not an action."""
    data: Happening = at.data  # type: ignore[assignment]
    return steps.cause(ref.act(at.act), data["by"], data.get("on", ""))


def offered_trigger(
    ref: Referee, who: Combatant, rule: ActionRule, at: Step
) -> tuple[Scope, Borne[Trigger], bool | None]:
    """The trigger that `rule` offers in this window, what it sees, and whether it applies."""
    assert rule.offers
    data, source = happening(at), rule.offers.source
    one, subject = Borne(*rule.offers, who, traits.switch(who, source)), ref.find(data["by"])
    if subject is None or traits.idle(ref, who, source):
        return Scope(ref, who), one, False
    scope, sure = triggers.set_off(triggers.seen(ref, ref.act(at.act)), one, subject, data)
    return scope, one, sure


def level(ref: Referee, who: Combatant, rule: ActionRule, window: str = "") -> Level:
    if own := who.prompts.get(rule.id) or rule.spec.prompt:
        return own
    if window:
        return ref.rules.file.windows[window].prompt
    levels = [ref.rules.file.windows[id].prompt for id in rule.windows]
    return "ask" if "ask" in levels else levels[0] if levels else "quiet"


def _can_wait(who: Combatant, window: Window) -> bool:
    """Few quiet offers are ever looked at, so even their window's test is put off."""
    return window.prompt == "quiet" and who.run_by != "app"


def open_to(ref: Referee, at: Step, trigger: Act, to: Combatant | None = None) -> list[Listener]:
    """The windows that an event opens, each for one combatant."""
    data: Happening = at.data  # type: ignore[assignment]
    if not (listeners := ref.listeners(data["event"], ref.tags(trigger))):
        return []
    found, taken, actor = [], data.get("taken", ()), ref.find(trigger.who)
    asking, aim = Scope(ref, None, actor, None, trigger), ref.find(trigger.target)
    for who, fitting in listeners:
        listed = fitting[who is actor][who is aim][actor is not None and actor.side != who.side]
        if not listed or who.out or who.arrives > ref.fight.round or (to and who is not to):
            continue
        asking.me = who
        for offering in listed:
            _, window, needs, rules = offering
            if needs.condition and not (who.effects and lasting.has(ref, who, needs.condition)):
                continue
            if taken and window.once and f"{who.id}:{window.once}" in taken:
                continue
            # For several reactions, one test now is cheaper than one for each later.
            waits = who.run_by != "app" and len(rules) == 1 and _can_wait(who, window)
            if waits or asking.value(window.when):
                found.append((who, offering))
    return found


class Offers:
    """To everyone, or `to` one combatant. Holds only while the fight stays as it is."""

    def __init__(
        self,
        ref: Referee,
        at: Step,
        trigger: Act,
        opened: list[Listener],
        to: Combatant | None = None,
    ) -> None:
        self.ref, self.trigger = ref, trigger
        self._made: dict[tuple[str, str, str], Offer | None] = {}
        data = happening(at)
        taken = data.get("taken", ())
        self._asking = Scope(ref, None, ref.find(trigger.who), None, trigger)
        self.chances = [
            Chance(who, rule, id, self._level(who, rule, id))
            for who, (id, _, _, rules) in opened
            for rule in rules
            if not taken or f"{who.id}:{rule.id}" not in taken
        ]
        if data["event"] in ref.offered:
            for who in [to] if to else ref.offered[data["event"]]:
                self._offer_triggers(who, at)

    def _level(self, who: Combatant, rule: ActionRule, window: str) -> Level:
        """A person is spared an offer that is unlikely to matter, unless they chose to be asked."""
        found = level(self.ref, who, rule, window)
        if found != "ask" or not self.ref.attended or rule.id in who.prompts:
            return found
        self._asking.me = who
        return "ask" if self._asking(rule.spec.asks) else "quiet"

    def _offer_triggers(self, who: Combatant, at: Step) -> None:
        """The optional ones, and those that would have fired had the range been known."""
        ref, data = self.ref, happening(at)
        for rule in (
            ref.rules.loadout(who).offers.get(data["event"], ()) if ref.present(who) else ()
        ):
            if f"{who.id}:{rule.id}" in data.get("taken", ()):
                continue
            scope, one, sure = offered_trigger(ref, who, rule, at)
            if sure is False or (sure and not one.rule.optional) or (ref.mind(who) and not sure):
                continue
            asks, why = level(ref, who, rule), rule.spec.about
            if not sure:
                near = scope.target.name if scope.target else "it"
                asks = "ask" if asks == "always" else asks
                why = f"if {near} is {uses.reach(scope, one.rule)}"
            elif ref.mind(who) and asks != "never":
                asks = "always"
            act = Act(rule.id, who.id, role="part", trigger=self.trigger.id)
            self._made[who.id, rule.id, ""] = Offer(
                act, rule.name, why, asks, uses.price(scope, one)
            )
            self.chances.append(Chance(who, rule, "", asks))

    def _is_open(self, who: Combatant, window: Window) -> bool:
        self._asking.me = who
        return bool(self._asking(window.when))

    def any_of(self, chances: list[Chance]) -> Offer | None:
        return next(filter(None, map(self._offer, chances)), None)

    def in_order(self, chances: list[Chance]) -> Iterator[Offer]:
        """Those that ask, then the quiet; in each, the target's first and then by turn order."""
        if len(chances) == 1:
            if offer := self._offer(chances[0]):
                yield offer
            return
        seen = set()
        groups: tuple[dict[Combatant, list[Chance]], ...] = {}, {}
        for chance in chances:
            if chance.who.run_by != "app":
                groups[chance.level != "ask"].setdefault(chance.who, []).append(chance)
            elif self._offer(chance):  # That costs less to find than its place in the order.
                groups[0].setdefault(chance.who, []).append(chance)
        for by_who in groups:
            for who in self._reactors(list(by_who)) if len(by_who) > 1 else by_who:
                for chance in by_who[who]:
                    if (who.id, chance.rule.id) not in seen and (offer := self._offer(chance)):
                        seen.add((who.id, chance.rule.id))
                        yield offer

    def _reactors(self, everyone: list[Combatant]) -> Iterator[Combatant]:
        others = [who for who in everyone if who.id != self.trigger.target]
        if len(others) < len(everyone):
            yield self.ref.who(self.trigger.target)
        yield from order.one_by_one(self.ref, others)

    def _offer(self, chance: Chance) -> Offer | None:
        if (key := (chance.who.id, chance.rule.id, chance.window)) not in self._made:
            self._made[key] = self._make(chance.who, chance.rule, chance.window, chance.level)
        return self._made[key]

    def _make(self, who: Combatant, rule: ActionRule, id: str, level: Level) -> Offer | None:
        ref, trigger, window = self.ref, self.trigger, self.ref.rules.file.windows[id]
        if _can_wait(who, window) and not self._is_open(who, window):
            return None
        if who.run_by == "app" and level != "always":
            # An opponent picks its own weapon and hex, and asks the rules only about that choice.
            act = Act(rule.id, who.id, role=window.role, window=id, trigger=trigger.id)
            act.targets = parts.answered(ref, who, rule, id, trigger)
            act.target = "".join(act.targets)
            spent = budget.spent(ref, who, rule, act)
            return None if spent else Offer(act, rule.name, "", level, {})
        act, scope = parts.build(ref, who, rule, Part(rule.id), window.role, id, trigger)
        if parts.reason(scope, rule, act) or not (act.targets or self._has_a_target(who, rule, id)):
            return None
        why = rule.spec.trigger or scope.fill(window.why)
        return Offer(act, rule.name, why, level, budget.cost(scope, rule, act))

    def _has_a_target(self, who: Combatant, rule: ActionRule, id: str) -> bool:
        """Only a map can say that no foe is in reach."""
        ref, window = self.ref, self.ref.rules.file.windows[id]
        if not (ref.field and rule.spec.target == "enemy" and window.any_target):
            return True
        aimed = (
            parts.build(ref, who, rule, Part(rule.id, [foe.id]), window.role, id, self.trigger)
            for foe in ref.fighting()
            if foe.side != who.side
        )
        return any(not parts.reason(scope, rule, act) for act, scope in aimed)
