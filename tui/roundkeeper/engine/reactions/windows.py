"""Reaction windows: opening one, and taking an offer."""

from itertools import chain, groupby
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from ..actions import acts, budget, parts
from ..base.errors import Impossible
from ..ruleset.rules import ActionRule
from ..runtime import steps
from ..runtime.payloads import Happening
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.commands import Part, React
from ..state.fight import Act, Combatant, Step
from ..state.questions import Offer, Reacting
from . import triggers
from .offers import Chance, Offers, happening, offered_trigger, open_to, trigger_of

_REACTOR = attrgetter("act.who")


@steps.window.run_by
def _window(ref: Referee, at: Step, data: Happening) -> None:
    opened, ref.window = open_to(ref, at, trigger := trigger_of(ref, at)), at
    if not (opened or data["event"] in ref.offered):
        return
    if not (offers := Offers(ref, at, trigger, opened)).chances:
        return
    unasked, live, shown = [], [], []
    for chance in offers.chances:
        if chance.level == "always":
            unasked.append(chance)
        elif chance.level != "never":
            live.append(chance)
            if chance.who.run_by != "app":
                shown.append(chance)
    if unasked and (always := next(offers.in_order(unasked), None)):
        ref.push(at)
        take(ref, ref.who(always.act.who), Part(always.act.action), always)
        return
    asked = shown and offers.any_of([chance for chance in shown if chance.level == "ask"])
    answer = _opponents_answer(ref, offers, live) if len(shown) < len(live) else None
    if answer.waits if answer else asked or (shown and offers.any_of(shown)):
        what = ref.label(trigger) if trigger.action else ref.rules.word(data["event"])
        title, coming = f"{ref.name(trigger.who)}: {what}", offers.in_order(shown)
        ref.ask(Reacting(title=title, optional=True, quiet=not asked, coming=coming))
    if answer:
        ref.push(at)
        ref.log(answer.reason, "reason")
        take(ref, ref.who(answer.offer.act.who), answer.part, answer.offer)


class _Answer(msgspec.Struct, frozen=True):
    offer: Offer
    part: Part
    reason: str
    waits: bool  # A person's prompt comes before it.


def _opponents_answer(ref: Referee, offers: Offers, live: list[Chance]) -> _Answer | None:
    """The first reaction that an opponent wants."""
    waits = False
    asking = [chance for chance in live if chance.level == "ask" or chance.who.run_by == "app"]
    for id, listed in groupby(offers.in_order(asking), _REACTOR):
        mind = ref.mind(who := ref.who(id))
        if mind is None:
            waits = True
        elif (decided := mind.react(ref, who, own := list(listed))) and isinstance(
            react := decided.command, React
        ):
            offer = next(one for one in own if one.act.action == react.part.action)
            return _Answer(offer, react.part, decided.reason, waits)
    return None


def find(ref: Referee, who: Combatant, word: str) -> Offer | None:
    """The offer meant by an action's name, or by a window's for its first action."""
    if not isinstance(ref.question, Reacting):
        return None
    id = word if word in ref.rules.file.windows else parts.rule_for(ref, who, word).id
    trigger = trigger_of(ref, at := ref.fight.stack[-1])
    offers = Offers(ref, at, trigger, open_to(ref, at, trigger, who), who)
    own, windows = offers.chances, ref.rules.file.windows
    by_action = [chance for chance in own if chance.rule.id == id]
    by_window = [one for one in own if one.window and id in (one.window, windows[one.window].role)]
    granted = _granted_by(ref, who, id)
    by_grant = [chance for chance in own if chance.rule.id in granted]
    return next(chain(*map(offers.in_order, (by_action, by_window, by_grant))), None)


def _granted_by(ref: Referee, who: Combatant, id: str) -> list[str]:
    """A feature's action also stands for its reactions: those whose names are most like its own."""
    rule = ref.rules.action(who, id)
    if not (rule and rule.source):
        return []
    if not (rule.offers and id == rule.source.id) and (rule.spec.windows or not rule.on_turn):
        return []
    words = set(id.split("-"))
    alike = {
        one.id: len(words.intersection(one.id.split("-")))
        for one in ref.rules.loadout(who).actions.values()
        if one.source
        and one.source.id == rule.source.id
        and (one.spec.windows or (one.offers and not rule.offers))
    }
    return [one for one in alike if alike[one] == max(alike.values())]


def consider(ref: Referee, at: Step, who: Combatant, part: Part, offer: Offer) -> acts.Proposal:
    """`part` as the answer to an offer of the window `at`."""
    rule, terms = ref.rule(offer.act), offer.act
    if rule.offers:  # A trigger has no choices, and is offered only when it can be paid for.
        return acts.Proposal(terms, offered_trigger(ref, who, rule, at)[0], "")
    if ref.unattended and (last := ref.answered) and last[0] is offer and last[1] is part:
        known: acts.Proposal = last[2]  # As in `acts.consider`.
        return known
    act, scope = parts.build(ref, who, rule, part, terms.role, terms.window, trigger_of(ref, at))
    found = acts.Proposal(act, scope, parts.reason(scope, rule, act))
    ref.answered = offer, part, found
    return found


def take(ref: Referee, who: Combatant, part: Part, offer: Offer) -> None:
    at, rule = ref.fight.stack[-1], ref.rule(offer.act)
    if rule.offers:
        scope, one, _ = offered_trigger(ref, who, rule, at)
        happening(at).setdefault("taken", []).append(f"{who.id}:{rule.id}")
        ref.push(*triggers.fire(scope, one))
        return
    window = ref.rules.file.windows[offer.act.window]
    act, scope, why = consider(ref, at, who, part, offer)
    acts.pay(ref, act, scope, why)
    happening(at).setdefault("taken", []).extend(
        f"{who.id}:{key}" for key in (rule.id, window.once) if key
    )
    acts.announce(ref, act)


def any_time(rule: ActionRule) -> bool:
    """A reaction with no window yet is never offered, so it may be taken whenever the GM says."""
    return not (rule.on_turn or rule.windows or rule.offers)


def why_not(ref: Referee, who: Combatant, word: str) -> str:
    """The likeliest reason that a reaction is not on offer."""
    rule = parts.rule_for(ref, who, word)
    if not ref.present(who):
        return f"{who.name} is {who.out or 'not here'}"
    return unready(ref, who, rule) or "it is not on offer now"


def _usual_terms(ref: Referee, rule: ActionRule) -> tuple[str, str]:
    """The role and window in which a reaction is most often taken."""
    if rule.windows:
        window = (rule.spec.windows or rule.windows)[0]
        return ref.rules.file.windows[window].role, window
    if rule.offers:
        return "part", ""
    return "reaction" if rule.type.role == "action" else rule.type.role, ""


def unready(ref: Referee, who: Combatant, rule: ActionRule) -> str:
    """Why `who` could not take this reaction whatever the trigger: spent, barred or too dear."""
    role, window = _usual_terms(ref, rule)
    act, scope = parts.build(ref, who, rule, Part(rule.id), role, window)
    return budget.reason(scope, rule, act, needs=False)


def is_ready(ref: Referee, who: Combatant, rule: ActionRule) -> bool:
    """The same as a yes or no. The roster asks of everyone, so it first tries a quick way."""
    role, window = _usual_terms(ref, rule)
    act = Act(rule.id, who.id, role=role, window=window)
    scope = Scope(ref, who, None, act)
    if rule.spec.weapons:
        usable = (w for w in who.weapons if not budget.weapon_reason(scope, rule, act, w))
        scope.weapon = next(usable, None)
        act.weapons = [scope.weapon["name"]] if scope.weapon else []
    for id, parameter in rule.spec.parameters.items():
        act.values[id] = parts.default(scope, parameter)
    return not (budget.reason(scope, rule, act, needs=False) and unready(ref, who, rule))


def _open_terms(
    ref: Referee, who: Combatant, rule: ActionRule, top: Step
) -> tuple[str, str] | None:
    """Those of a window that would offer it now, if only `who` could take it."""
    if top.kind != "window":
        return None
    trigger = trigger_of(ref, top)
    scope = Scope(ref, who, ref.find(trigger.who), None, trigger)
    for id in rule.windows:
        window = ref.rules.file.windows[id]
        if happening(top)["event"] in window.on and scope(window.when):
            return window.role, id
    return None


def consider_unoffered(ref: Referee, who: Combatant, part: Part) -> acts.Proposal:
    """A reaction that no window has offered, in answer to whatever is under way."""
    if not ref.present(who):
        raise Impossible(f"{who.name} is {who.out or 'not here'}; bring them back first")
    rule, top = parts.rule_for(ref, who, part.action), ref.fight.stack[-1]
    trigger = trigger_of(ref, top) if top.kind == "window" else ref.act(top.act)
    terms = _open_terms(ref, who, rule, top) or _usual_terms(ref, rule)
    act, scope = parts.build(ref, who, rule, part, *terms, trigger)
    unaimed = not part.targets and (scope.target is None or scope.target.side == who.side)
    foe = ref.active if unaimed and rule.spec.target in ("enemy", "other") else None
    # What it answers is over, or is a friend's answer to it: the foe whose turn it is did it.
    if foe and foe.side != who.side and ref.present(foe):
        act, scope = parts.build(ref, who, rule, replace(part, targets=[foe.id]), *terms, trigger)
    why = parts.reason(scope, rule, act) if any_time(rule) else why_not(ref, who, rule.id)
    return acts.Proposal(act, scope, why)


def take_unoffered(ref: Referee, who: Combatant, part: Part) -> None:
    """A reaction for any time, or one that the GM forces."""
    act, scope, why = consider_unoffered(ref, who, part)
    acts.pay(ref, act, scope, why)
    acts.announce(ref, act)
