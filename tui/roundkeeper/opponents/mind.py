"""An opponent's answer to each kind of question."""

from functools import partial
from math import inf

import msgspec

from ..engine.actions import acts, budget, declarations
from ..engine.effects import lasting, pools
from ..engine.reactions.offers import trigger_of
from ..engine.ruleset.rules import ActionRule, Rules
from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.state import commands as c
from ..engine.state.fight import Act, Combatant, Turn
from ..engine.state.questions import Decision, Offer, Option
from ..engine.views import previews
from ..engine.views.prospects import Prospect
from . import flight, granted, habits, playbook, strength
from .outlook import Outlook, outlook_for, sized_up, weighing
from .playbook import Play
from .weighing import Scales

_MOST_ACTIONS = 40  # In a turn, against a tactic that never tires of a free action.


class Opponent:
    def heeds(self, rules: Rules, reaction: ActionRule, window: str) -> bool:
        tactic = playbook.for_reaction(rules, reaction)
        return tactic is not None and window in (tactic.windows or [window])

    def who_goes(self, ref: Referee, able: list[Combatant]) -> Decision:
        """Where a side has the choice: whoever has most to lose by waiting."""
        if len(able) == 1 or ref.rules.file.order.style != "alternate":
            return Decision(c.StartTurn(able[0].id))
        fit = [one for one in able if not lasting.barred(ref, one, frozenset(["action"]))]
        if len(fit) < 2:
            return Decision(c.StartTurn((fit or able)[0].id))
        sizes = {one: sized_up(ref, one) for one in fit}
        who = max(fit, key=lambda one: sizes[one][0].power / sizes[one][1])
        why = "goes now, since it hits hardest for how little it can take"
        return Decision(c.StartTurn(who.id), Outlook(ref, who).says(why))

    def act(self, ref: Referee, who: Combatant) -> Decision:
        outer, ref.still = ref.still, {}  # As `ref.looking()` does, at a fraction of its cost.
        try:
            return self._act(ref, who)
        finally:
            ref.still = outer

    def _act(self, ref: Referee, who: Combatant) -> Decision:
        turn, outlook = ref.fight.turns[-1], outlook_for(ref, who)
        taken = pools.ledger(ref, who, "turn")
        if turn.declared and (waiting := declarations.waiting(turn)):
            part = turn.parts[waiting[0]]
            if why := declarations.consider_doing(ref, turn, None)[0].why:
                return Decision(c.Cancel(), outlook.says(f"drops {ref.label(part)}: {why}"))
            # Whoever else has spent something in this turn has cut in since the declaration.
            cut_in = part.route and not strength.flight(who) and turn.used.keys() - {who.id}
            return _move_afresh(outlook, part) if cut_in else Decision(c.Do())
        busy = taken.get("action", 0) + taken.get("free", 0) >= _MOST_ACTIONS
        if not busy and (decided := flight.decide(outlook, turn) or _best_action(outlook, turn)):
            return decided
        if declarations.waiting(turn):
            return Decision(c.Declare())
        return Decision(
            c.End(), "" if taken else outlook.says("can do nothing useful, or saves its strength")
        )

    def react(self, ref: Referee, who: Combatant, offers: list[Offer]) -> Decision | None:
        outer, ref.still = ref.still, {}
        try:
            return self._react(ref, who, offers)
        finally:
            ref.still = outer

    def _react(self, ref: Referee, who: Combatant, offers: list[Offer]) -> Decision | None:
        outlook, by_action = outlook_for(ref, who), {offer.act.action: offer for offer in offers}

        def judge(part: c.Part) -> Prospect:
            return previews.answer(ref, by_action[part.action], part)

        if (wished := habits.wishes(outlook, offers)) is not None:
            for part, why in wished:
                if not judge(part).reason:
                    return Decision(c.React(who.id, part), outlook.says(why))
            return None
        scales = Scales(outlook, judge, trigger_of(ref, ref.window))
        for offer in offers:
            rule = ref.rule(offer.act)
            if rule.offers:  # Only a suggestion gets here: the engine takes an opponent's for it.
                why = outlook.says(f"{rule.name} applies now")
                return Decision(c.React(who.id, c.Part(rule.id)), why)
            tactic = playbook.for_reaction(ref.rules, rule)
            if tactic and scales.minds(Play(rule, tactic)):
                target = ref.find(offer.act.target)
                anyone = target is None or target.side == who.side
                anyone = anyone or (bool(rule.source) and rule.spec.target == "ally")
                aimed = _targets(outlook, rule) if anyone else [target]
                scales.think_of(Play(rule, tactic), offer.act, list(aimed))
        if (idea := scales.best()) and idea.part:
            return Decision(c.React(who.id, idea.part), scales.reason(idea))
        return None

    def choose(self, ref: Referee, who: Combatant, options: list[Option]) -> str:
        if options[-1].moves:
            return granted.pick_hex(ref, who, options)
        scope = weighing(Outlook(ref, who), None, Act("", who.id), None)
        worths = ref.rules.file.tactics.choices
        return max(options, key=lambda option: scope(worths.get(option.id, 0))).id

    def where(self, ref: Referee, act: Act, moves: Moves) -> c.Part | None:
        return granted.own_move(Scope(ref, ref.who(act.who), act=act), act, moves)


def _targets(outlook: Outlook, rule: ActionRule) -> list[Combatant | None]:
    aim = rule.spec.target
    if aim == "none":
        at_foes = rule.spec.place and not rule.spec.place.free
        return [None, *(foe.who for foe in outlook.foes.values())] if at_foes else [None]
    if aim in ("any", "other") and rule.source:
        own = [outlook.who] * (aim == "any")
        return [*(foe.who for foe in outlook.foes.values()), *outlook.friends, *own]
    if aim == "ally":
        return [*outlook.friends, outlook.who]
    return [foe.who for foe in outlook.foes.values()]


def _move_afresh(outlook: Outlook, part: Act) -> Decision:
    """A declared move goes wherever is best now. Its cost is paid, so only the place counts."""
    ref, rule = outlook.ref, outlook.ref.rule(part)
    tactic = playbook.for_turn(ref.rules, rule)
    if tactic is None or not playbook.is_move(rule):
        return Decision(c.Do())
    scales = Scales(outlook, lambda asked: previews.preview(ref, c.Do(asked)).first)
    scales.think_of(Play(rule, msgspec.structs.replace(tactic, worth="gain()")), part, [None])
    if (idea := scales.best()) and idea.part:
        return Decision(c.Do(idea.part), scales.reason(idea))
    return Decision(c.Cancel(), outlook.says(f"drops {rule.name}: it is now best where it is"))


def _taking(ref: Referee, rule: ActionRule, part: c.Part) -> c.Plan | c.Do:
    return c.Plan(part) if ref.declares and not rule.spec.undeclared else c.Do(part)


def _best_action(outlook: Outlook, turn: Turn) -> Decision | None:
    ref, who = outlook.ref, outlook.who
    judge = partial(previews.on_turn, ref, who)
    if (wished := habits.wishes(outlook, [])) is not None:
        for part, why in wished:
            if not (prospect := judge(part)).reason:
                return Decision(_taking(ref, prospect.rule, part), outlook.says(why))
        return None
    scales, given = Scales(outlook, judge), acts.granted(ref, who)
    left, declared = dict[str, float](), turn.declared
    for stage in playbook.stages(ref.rules, who):
        for play in stage:
            if declared and not play.rule.spec.undeclared:
                continue
            if play.price and not given:
                pool, price = play.price
                if pool not in left:
                    left[pool] = pools.left(ref, who, pool) if pool in ref.rules.file.pools else inf
                if left[pool] < price:
                    continue
            if play.needs and not (who.effects and lasting.has(ref, who, play.needs)):
                continue
            if not scales.minds(play):
                continue
            role, why = play.rule.type.role, ""
            if play.free or given:
                role, why = acts.role_for(ref, who, play.rule, play.free)
            terms = Act(play.rule.id, who.id, role=role)
            if not why and (
                (play.priced and not given) or not budget.spent(ref, who, play.rule, terms)
            ):
                scales.think_of(play, terms, _targets(outlook, play.rule))
        if scales.ideas and (idea := scales.best()) and idea.part:
            return Decision(_taking(ref, idea.play.rule, idea.part), scales.reason(idea))
    return None
