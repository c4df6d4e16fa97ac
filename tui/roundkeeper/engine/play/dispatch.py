"""Carries out the commands that move a fight on."""

from collections.abc import Callable
from typing import TypeVar

from ..actions import acts, declarations, parts
from ..base import bounds
from ..base.errors import Impossible, Mistake, Refusal, unknown
from ..base.text import match, number, show, signed, whole
from ..combat import attacks
from ..combat.casualties import damage_amount
from ..reactions import windows
from ..runtime import called
from ..runtime.referee import DECLINED, Referee
from ..state import commands as c
from ..state.fight import Combatant, Turn
from ..state.questions import (
    Acting,
    Choosing,
    HitOrMiss,
    Offer,
    Opening,
    Question,
    Reacting,
    Rolling,
    WhoGoes,
)
from ..turns import rounds, turns
from . import varying

Q = TypeVar("Q", bound=Question)


def play(ref: Referee, command: c.Play) -> None:
    match command:
        case c.Do(part=part):
            _do(ref, part)
        case c.StartTurn(who=who):
            _start_turn(ref, who)
        case c.End():
            _end(ref)
        case c.SetManner(manner=manner):
            _own_turn(ref).manner = manner
        case c.Next():
            _next(ref)
        case c.Plan(part=part):
            declarations.plan(ref, _declaring(ref), part)
        case c.Declare(parts=listed):
            declarations.declare(ref, _declaring(ref), listed)
        case c.Cancel(action=action, targets=targets):
            declarations.cancel(ref, _declaring(ref), action, targets)
        case c.Improvise(text=text, cost=cost):
            acts.improvise(ref, ref.who(_own_turn(ref).who), text, cost)
        case c.FillCell():
            _fill_cell(ref, command)
        case c.React(who=who, part=part):
            _react(ref, who, part)
        case c.Pass():
            if ref.question.optional:
                ref.run(DECLINED)
                return
        case c.Outcome():
            _outcome(ref, command)
        case c.Faces(faces=faces):
            _carry_on(ref, lambda q: isinstance(q, Rolling | Opening))
            if len(ref.fight.faces) + len(faces) > 10 * bounds.DICE:
                raise Mistake(f"at most {10 * bounds.DICE} faces can wait; type fewer")
            ref.fight.faces += [whole(face, "a face", -bounds.NUMBER) for face in faces]
            ref.typed_now = True
        case c.Total(total=total):
            _total(ref, total)
        case c.CalledTotal(total=total):
            _called(ref, number(total, "the total"))
        case c.Vary():
            varying.vary(ref, command)
        case c.AppRolls(rest=rest):
            _app_rolls(ref, rest)
        case c.Choose(option=option):
            _choose(ref, option)
    ref.run()


def _carry_on(ref: Referee, until: Callable[[Question], object]) -> None:
    """Decline what is optional until the wanted question, or one that must be answered."""
    while ref.question.optional and not until(ref.question):
        ref.run(DECLINED)


def waiting_for(ref: Referee) -> str:
    question = ref.question
    if isinstance(question, HitOrMiss):
        return f"first say whether {question.title} hits"
    if isinstance(question, Rolling):
        return f"first roll {question.dice.without_bonus} for {question.title}"
    if isinstance(question, WhoGoes):
        return f"no {ref.rules.word('turn')} is open; start one first"
    if isinstance(question, Acting):
        return f"{question.title} is still open; end it first"
    return f"first answer: {question.title}"


def _reach(ref: Referee, wanted: type[Q]) -> Q:
    """Carry on to a `wanted` question. Forcing drops any unanswered work that is in the way."""
    while True:
        if not isinstance(ref.question, wanted):
            _carry_on(ref, lambda question: isinstance(question, wanted))
        if isinstance(ref.question, wanted):
            return ref.question
        if isinstance(ref.question, WhoGoes):
            raise Impossible(waiting_for(ref))
        ref.refuse(waiting_for(ref))
        if isinstance(ref.question, Acting):
            declarations.end_turn(ref)
        elif act := ref.act(ref.fight.stack.pop().act):
            ref.cancel(act)
        ref.run()


def _answering(ref: Referee, wanted: type[Q], nothing: str) -> Q:
    _carry_on(ref, lambda question: isinstance(question, wanted))
    if not isinstance(ref.question, wanted):
        idle = isinstance(ref.question, Acting | WhoGoes)
        raise Impossible(nothing if idle else waiting_for(ref))
    return ref.question


def _own_turn(ref: Referee) -> Turn:
    if not isinstance(ref.question, Acting):
        _reach(ref, Acting)
    return ref.fight.turns[-1]


def _end(ref: Referee) -> None:
    """Harmless once, after a turn that ended because its combatant fell."""
    _carry_on(ref, lambda question: isinstance(question, Acting | Opening))
    if ref.fight.cut_short and ref.turn is None:
        ref.fight.cut_short = False
        return
    _own_turn(ref)
    declarations.end_turn(ref)


def _declaring(ref: Referee) -> Turn:
    if not ref.rules.file.order.declare:
        raise Impossible(f"{ref.rules.file.name} has no declarations; use 'do'")
    return _own_turn(ref)


def _start_turn(ref: Referee, id: str) -> None:
    options = _reach(ref, WhoGoes).options
    who = ref.who(id)
    if not ref.present(who):
        raise Impossible(f"{who.name} is {who.out or 'not here yet'}; bring them in first")
    spent = f"no {ref.rules.word('turn')} left this {ref.rules.word('round')}"
    if why := next((option.reason for option in options if option.id == id), spent):
        ref.refuse(f"{who.name} cannot go now: {why}")
    turns.start(ref, who)


def _next(ref: Referee) -> None:
    was_asked = isinstance(ref.question, WhoGoes)
    if ref.turn:
        _carry_on(ref, lambda question: False)
        if not isinstance(ref.question, WhoGoes):
            _own_turn(ref)
            declarations.end_turn(ref)
            ref.run()
    else:
        _reach(ref, WhoGoes)
    while isinstance(ref.question, Reacting) and ref.question.quiet:
        ref.run(DECLINED)
    if isinstance(ref.question, WhoGoes):
        able = [option for option in ref.question.options if not option.reason]
        if was_asked and not able:
            raise Impossible("nobody is in the fight; add someone, or bring someone back")
        if was_asked or len(able) == 1:
            turns.start(ref, ref.who(able[0].id))


def consider(ref: Referee, command: c.Do | c.Plan | c.React) -> tuple[acts.Proposal, bool]:
    """The act that `command` asks for, and whether it is paid for already.

    This is `play` up to the paying: only a fight whose open question is optional is changed.
    """
    if isinstance(command, c.React):
        who, part = ref.who(command.who), command.part
        if offer := _offer_for(ref, who, part):
            return windows.consider(ref, ref.fight.stack[-1], who, part, offer), False
        return windows.consider_unoffered(ref, who, part), False
    if isinstance(command, c.Plan):
        return declarations.consider(ref, _declaring(ref), command.part), False
    turn = _own_turn(ref) if command.part else _declaring(ref)
    if command.part and _undeclared(ref, turn, command.part):
        return acts.consider(ref, ref.who(turn.who), command.part), False
    proposal, place = declarations.consider_doing(ref, turn, command.part)
    return proposal, place is not None


def _undeclared(ref: Referee, turn: Turn, part: c.Part) -> bool:
    """Whether `part` is done on the spot, and not as part of a declaration."""
    if not ref.rules.file.order.declare:
        return True
    rule = parts.rule_for(ref, ref.who(turn.who), part.action)
    waiting = (turn.parts[place].action for place in declarations.waiting(turn))
    return rule.spec.undeclared and rule.id not in waiting


def _do(ref: Referee, part: c.Part | None) -> None:
    turn = _own_turn(ref) if part else _declaring(ref)
    if part and _undeclared(ref, turn, part):
        act, scope, why = acts.consider(ref, ref.who(turn.who), part)
        acts.pay(ref, act, scope, why, part.free)
        acts.announce(ref, act)
    else:
        declarations.do(ref, turn, part)


def _offer_for(ref: Referee, who: Combatant, part: c.Part) -> Offer | None:
    """Carry on to the offer that `part` takes. None: it is for any time, or it is being forced."""
    named_window = part.action in ref.rules.file.windows
    if not named_window or ref.rules.action(who, part.action):
        rule = parts.rule_for(ref, who, part.action)
        if windows.any_time(rule):
            return None
        if (offer := windows.find(ref, who, part.action)) or ref.forcing:
            return offer
        refusal = f"{who.name} cannot {rule.name}: {windows.why_not(ref, who, rule.id)}"
    else:
        refusal = f"{who.name} has no {part.action} on offer now"
    _carry_on(ref, lambda question: windows.find(ref, who, part.action))
    offer = windows.find(ref, who, part.action)
    if offer is None:
        raise Refusal(refusal)
    return offer


def _react(ref: Referee, id: str, part: c.Part) -> None:
    who = ref.who(id)
    if offer := _offer_for(ref, who, part):
        windows.take(ref, who, part, offer)
    else:
        windows.take_unoffered(ref, who, part)


def _outcome(ref: Referee, said: c.Outcome) -> None:
    answer = said.hit, damage_amount(said.amount), attacks.outcome_words(ref, said.types)
    _carry_on(ref, lambda question: False)
    act = ref.act(ref.fight.stack[-1].act)
    if isinstance(ref.question, Rolling) and act and not act.outcome and ref.rule(act).spec.attack:
        # The GM overrules the dice: the game's own steps give way to the stated outcome.
        ref.refuse(waiting_for(ref))
        stack = ref.fight.stack
        while stack[-1].act == act.id and stack[-1].kind not in (
            "instruction",
            "triggers",
            "action.finish",
        ):
            stack.pop()
        attacks.overrule(ref, act, *answer)
        return
    _answering(ref, HitOrMiss, "no attack is waiting for its outcome")
    ref.run(answer)


def _total(ref: Referee, total: int) -> None:
    question = _answering(ref, Rolling, "no roll is asked for")
    dice = question.dice
    if question.faces_matter and len(dice.sides) > 1:
        raise Impossible(f"each die matters here; type all {len(dice.sides)} faces")
    dice.given([total])
    if dice.lone:
        ref.fight.faces[:] = [abs(total)]
    else:
        ref.run(total)


def _called(ref: Referee, total: float) -> None:
    """The GM can force a total that the app's own bonus does not allow."""
    _carry_on(ref, lambda question: isinstance(question, Rolling | Opening))
    if isinstance(ref.question, Opening):
        id, stat = rounds.cells_waiting(ref.fight.stack[-1]).pop(0)
        rounds.call_cell(ref, ref.who(id), stat, total)
        return
    question = _answering(ref, Rolling, "no roll is asked for")
    dice, goal = question.dice, question.goal
    every_face = question.faces_matter and not goal.own
    if every_face and len(dice.sides) > 1:
        raise Impossible(f"each die matters here; type all {len(dice.sides)} faces")
    bonus, (low, high) = dice.bonus + goal.adds, dice.span()
    if (shown := total - bonus) % 1 or not low <= shown <= high:
        roll = dice.without_bonus + (signed(bonus) if bonus else "")
        why = f"{roll} comes to {show(low + bonus)} to {show(high + bonus)}, not {show(total)}"
        if every_face or ref.fight.stack[-1].called is not None:
            raise Impossible(why)
        ref.refuse(why)
    elif dice.lone:
        ref.fight.faces[:] = [abs(int(shown))]
        return
    ref.run(called.Total(total - goal.adds))


def _fill_cell(ref: Referee, command: c.FillCell) -> None:
    _answering(ref, Opening, "no opening roll is asked for")
    waiting, cell = rounds.cells_waiting(ref.fight.stack[-1]), [command.who, command.stat]
    if cell not in waiting:
        raise Impossible("that roll is made already; set the value instead")
    who = ref.who(command.who)
    rounds.fill_cell(
        ref, who, command.stat, rounds.dice_for(ref, who, command.stat).given(command.faces)
    )
    waiting.remove(cell)


def _app_rolls(ref: Referee, rest: bool) -> None:
    _carry_on(ref, lambda question: isinstance(question, Rolling | Opening))
    if isinstance(ref.question, Opening):
        waiting = rounds.cells_waiting(ref.fight.stack[-1])
        enemies = [cell for cell in waiting if ref.who(cell[0]).side != ref.home_side]
        for cell in enemies if enemies and not rest else waiting[:]:
            rounds.roll_cell(ref, ref.who(cell[0]), cell[1], by_app=True)
            waiting.remove(cell)
        return
    _answering(ref, Rolling, "no roll is asked for")
    ref.app_rolls = True
    if rest and ref.fight.acts:
        ref.fight.acts[-1].app_rolls = True


def _choose(ref: Referee, word: str) -> None:
    options = _answering(ref, Choosing, "no choice is asked for").options
    names = {name: option for option in options[::-1] for name in (option.label, option.id)}
    found = match(word, names)
    if found is None:
        raise Mistake(unknown("choice", word, (option.label for option in options)))
    if names[found].reason:
        ref.refuse(f"not {names[found].label}: {names[found].reason}")
    ref.run(names[found].id)
