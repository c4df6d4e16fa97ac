"""Lets the opponents take their turns. Their reactions need no driving: the engine asks them."""

from typing import TYPE_CHECKING

from ..engine.actions import parts
from ..engine.base.errors import Impossible, Refusal, RoundkeeperError
from ..engine.editing import edits
from ..engine.play import dispatch
from ..engine.runtime.referee import MINDS, Referee
from ..engine.session import Session
from ..engine.state import commands as c
from ..engine.state.fight import Combatant, Line
from ..engine.state.questions import Acting, Choosing, Decision, HitOrMiss, Reacting, WhoGoes
from . import morale
from .recap import recap

if TYPE_CHECKING:
    from .looking import Look

_MOST_DECISIONS = 20_000


def _able(ref: Referee, question: WhoGoes) -> list[Combatant]:
    return [ref.who(option.id) for option in question.options if not option.reason]


def _decider(ref: Referee) -> Combatant | None:
    """The opponent that the open question is for. Where a person may go first, they choose."""
    question = ref.question
    if isinstance(question, Acting):
        return who if (who := ref.who(question.who)).run_by == "app" else None
    able = _able(ref, question) if isinstance(question, WhoGoes) else []
    choosers = able if ref.rules.file.order.style == "alternate" else able[:1]
    return able[0] if able and all(who.run_by == "app" for who in choosers) else None


def due(ref: Referee) -> bool:
    """Whether the fight is waiting for an opponent."""
    return not ref.fight.result and _decider(ref) is not None


def look(ref: Referee) -> "Look | None":
    """The look ahead that the next decision needs, for a caller that takes it a step at a time."""
    who = _decider(ref) if isinstance(ref.question, Acting) and not ref.fight.result else None
    if who is None or who.wits != "veteran":
        return None
    from .looking import begun  # Start-up is timed.

    return begun(ref, who)


def decide(ref: Referee) -> Decision | None:
    who = _decider(ref)
    if who is None or (mind := ref.mind(who)) is None:
        return None
    if isinstance(ref.question, WhoGoes):
        return mind.who_goes(ref, [one for one in _able(ref, ref.question) if one.side == who.side])
    if who.wits == "veteran" and (looking := look(ref)):
        return looking.decision()
    return mind.act(ref, who)


def step(session: Session, joined: bool = False, looked: "Look | None" = None) -> list[Line]:
    """One thing that can be seen to happen; planning a declaration is not one."""
    if not (decided := looked.decision() if looked else decide(session.ref)):
        raise Impossible("no opponent is due to act; hand someone to the app, or take your turn")
    lines = session.follow(decided, joined)
    while isinstance(decided.command, c.Plan | c.SetManner) and (decided := decide(session.ref)):
        lines += session.follow(decided, joined=True)
    return lines


def may_be_preempted(session: Session) -> bool:
    """Whether a person's unit, which the last step declared an attack on, could go first."""
    ref = session.ref
    if not (ref.turn and ref.turn.declared) or any(part.status for part in ref.turn.parts):
        return False
    attacked = {id for part in ref.turn.parts if ref.rule(part).spec.attack for id in part.targets}
    return any(
        offer.act.who in attacked and any(do.start_turn for do in ref.rule(offer.act).spec.do)
        for offer in (session.quiet_offers() if attacked else ())
    )


def run_on(session: Session) -> list[Line]:
    """To the next choice that is a person's, or the end. One undo takes it all back.

    The lines end with a recap, which the log does not keep.
    """
    before, lines = session.copy(), step(session)
    last = session.fight.round + morale.LONGEST + morale.QUIET_ROUNDS
    try:
        while due(session.ref) and session.fight.round < last:
            lines += step(session, joined=True)
    except RoundkeeperError:
        session.send(c.Undo())
        raise
    return lines + [
        Line(text, "recap", session.fight.round) for text in recap(before, session.ref, lines)
    ]


def suggestion(ref: Referee) -> Decision | None:
    """What the app would do in the place of whoever has to choose now."""
    mind, question = MINDS["app"](), ref.question
    if isinstance(question, Acting):
        return mind.act(ref, ref.who(question.who))
    if isinstance(question, WhoGoes) and (able := _able(ref, question)):
        return mind.who_goes(ref, [who for who in able if who.side == able[0].side])
    if isinstance(question, Choosing) and (who := ref.find(question.who)):
        legal = [option for option in question.options if not option.reason]
        return Decision(c.Choose(mind.choose(ref, who, legal)))
    if isinstance(question, Reacting):
        for id in dict.fromkeys(offer.act.who for offer in question.offers):
            own = [offer for offer in question.offers if offer.act.who == id]
            if decided := mind.react(ref, ref.who(id), own):
                return decided
        return Decision(c.Pass(), "No reaction is worth its cost.")
    return None


def in_words(ref: Referee, decided: Decision) -> str:
    match decided.command:
        case c.Do(part=c.Part() as part) | c.Plan(part=part) | c.React(part=part):
            command = decided.command
            who = ref.who(command.who if isinstance(command, c.React) else ref.question.who)
            act, _ = parts.build(ref, who, parts.rule_for(ref, who, part.action), part, "action")
            return parts.describe(ref, act)
        case c.StartTurn(who=id):
            return f"{ref.name(id)} goes next"
        case c.Choose(option=id) if isinstance(ref.question, Choosing):
            return next(option.label for option in ref.question.options if option.id == id)
    words = {c.Do: "Do the next part", c.Cancel: "Drop the next part", c.Flee: "Flee"}
    words |= {c.AddEffect: "Turn and run", c.Declare: "Declare", c.Pass: "Pass"}
    return words.get(type(decided.command), f"End the {ref.rules.word('turn')}")


def suggest(session: Session) -> list[Line]:
    """The suggestion as a line to show. Nothing changes, and the log does not keep it."""
    if not (decided := suggestion(session.ref)):
        raise Impossible("there is nothing to suggest here; answer the question that is open")
    text = f"Suggestion: {in_words(session.ref, decided)}. {decided.reason}".strip()
    return [Line(text, "reason", session.fight.round)]


def play_out(ref: Referee) -> bool:
    """Fight to a result with no history, the app running everyone. False if it deadlocked."""
    for who in ref.fight.combatants:
        who.run_by, who.dice, who.hidden = "app", None, False
        who.prompts = {id: level for id, level in who.prompts.items() if level == "never"}
    ref.fight.dice, ref.fight.faces = "auto", []
    ref.index()
    ref.unattended, ref.lore = True, {} if ref.lore is None else ref.lore
    ref.run()
    for _ in range(_MOST_DECISIONS):
        if ref.fight.result or ref.fight.round > morale.LONGEST + morale.QUIET_ROUNDS:
            break
        ref.lines.clear()
        decided = decide(ref) or suggestion(ref)
        if decided is None and not isinstance(ref.question, HitOrMiss):
            break
        # An attack that was waiting for the table's word has no dice to settle it.
        command = decided.command if decided else c.Outcome(hit=False)
        try:
            if isinstance(command, c.Edit):
                edits.edit(ref, command)
            elif isinstance(command, c.Play):
                dispatch.play(ref, command)
        except Refusal:
            dispatch.play(ref, c.End())
    return bool(ref.fight.result) and not morale.deadlocked(ref)
