"""A fight with its secrets taken out, from which all that players are shown is worked out.

A rule may read anything, so leaving a secret out of the display is not enough. It is removed from
a copy of the fight, where no figure, condition or piece of ground can come to depend on it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ..base.text import fold, named_in
from ..combat import results
from ..effects import lasting
from ..runtime.referee import Referee
from ..schema.ruleset import Objective
from ..state import unseen
from ..state.fight import Combatant, Effect, Fight, Line, decode_fight
from ..state.history import History

LOG_LINES = 80
# Lines of these kinds hold no figures. Others are shown only if they are about the players alone.
_OPEN = ("round", "turn", "act", "react", "result", "score", "twist")
_OWN = ("harm", "effect")
_CHOICES = re.compile(r" \((?:[^()]|\([^()]*\))*\)(?=[.;]|$)")


class Words(NamedTuple):
    """Names that must not be said. The open ones are needed too: 'Imp 10' is not 'Imp 1'."""

    secret: set[str]
    open: set[str]

    def said_in(self, text: str) -> bool:
        found = named_in(fold(text), self.secret | self.open) if self.secret else ()
        return any(name not in self.open for name in found)

    def plus(self, names: Iterable[str]) -> "Words":
        return Words(self.secret | set(map(fold, names)), self.open)


class Known(NamedTuple):
    ref: Referee  # Of the copy. It is only to be read.
    log: list[Line]
    marked: str  # The last one seen to start a turn in this round: a hidden turn leaves no gap.
    words: Words


class _Past(NamedTuple):
    covered: set[str]  # The ids of those who are unseen, or were when they left.
    names: set[str]  # All that they have been called.
    lines: list[tuple[Line, list[Combatant], bool]]  # With whom it names, and if any was unseen.


def _past(history: History, fight: Fight) -> _Past:
    covered, met = unseen.now(fight), {who.id for who in fight.combatants}
    names = {who.name for who in fight.combatants if who.id in covered}
    lines: list[tuple[Line, list[Combatant], bool]] = []
    wanted, last = 4 * LOG_LINES, None
    for entry, before, after in unseen.backwards(history):
        if last is None or last[0] is not before or last[1] is not after:
            last, both = (before, after), [*before.everyone, *after.everyone]
            covered |= before.unseen - met
            met.update(who.id for who in both)
            names.update(who.name for who in both if who.id in covered)
            by_name = {who.name: who for who in both}
            then = after.unseen | (before.unseen - {who.id for who in after.everyone})
        for line in reversed(entry.log) if wanted > 0 else ():
            if line.kind in _OPEN or line.kind in _OWN:
                named = [by_name[name] for name in named_in(line.text, by_name)]
                secret = line.secret or any(who.id in then or who.id in covered for who in named)
                lines.append((line, named, secret))
                wanted -= line.kind in _OPEN and not secret
    return _Past(covered, names, lines[::-1])


def _without_choices(line: Line, named: list[Combatant]) -> Line:
    """An enemy's are in brackets: its dice, what it paid, what a prepared action waits for."""
    text = _CHOICES.sub(lambda m: m[0] * any(who.name.endswith(m[0]) for who in named), line.text)
    return msgspec.structs.replace(line, text=text)


def _log(ref: Referee, past: _Past, scores: Words, effects: Words) -> tuple[list[Line], str, str]:
    """The lines that may be told, whom they leave marked, and the last side seen to go."""
    home, turn = ref.home_side, ref.rules.word("turn")
    foes = {who.id for who in ref.fight.combatants if who.side != home}
    told, marked, side, in_secret = [], "", "", False
    for line, named, secret in past.lines:
        if line.kind in ("act", "react"):
            # A line that names no doer, such as "Boost is stopped", may be about a secret act.
            led = bool(named) and line.text.startswith(named[0].name)
            secret, in_secret = secret or (in_secret and not led), in_secret or secret
            if led and named[0].side != home:
                line = _without_choices(line, named)
        elif line.kind in _OWN:
            ours = named and all(who.side == home and who.id not in foes for who in named)
            secret |= not (ours and line.text.startswith(named[0].name))
            secret |= effects.said_in(line.text)
        elif line.kind in ("score", "result"):
            secret |= scores.said_in(line.text)
        elif line.kind == "round":
            marked = ""
        elif line.kind == "turn" and not secret and line.text.endswith(f"'s {turn}.") and named:
            # Going back to a turn would give away the hidden one that interrupted it.
            secret = named[0].id == marked and not line.text.startswith(named[0].name)
            marked, side, in_secret = named[0].id, named[0].side, False
        if not secret:
            told.append(line)
    return told[-LOG_LINES:], marked, side


def _scrubbed(ref: Referee, effects: list[Effect], gone: set[str], words: Words) -> list[Effect]:
    """What an unseen one has done to someone stays, but not who did it or whose turn ends it."""
    kept = [one for one in effects if not (one.source in gone and (one.inside or one.area))]
    for one in kept:
        if one.source in gone:
            one.source = one.tied = one.note = ""
        one.target = "" if one.target in gone else one.target
        one.until = None if one.until and one.until.who in gone else one.until
        one.note = "" if words.said_in(one.note) else one.note
    return [one for one in kept if one.name in ref.rules.conditions or not words.said_in(one.name)]


def _withheld(objectives: list[Objective], gone: set[str], words: Words) -> list[Objective]:
    return [one for one in objectives if {one.bring, one.defeat} & gone or words.said_in(one.name)]


def _strip(ref: Referee, gone: set[str], words: Words) -> Referee:
    fight, file, home = decode_fight(msgspec.json.encode(ref.fight)), ref.rules.file, ref.home_side
    fight.combatants = [who for who in fight.combatants if who.id not in gone]
    fight.turns = [turn for turn in fight.turns if turn.who not in gone]
    fight.acts, fight.stack, fight.briefing = [], [], ""
    fight.twists = [twist for twist in fight.twists if twist.begun]
    fight.zones = _scrubbed(
        ref, [zone for zone in fight.zones if zone.source not in gone], gone, words
    )
    fight.pairs = {key: one for key, one in fight.pairs.items() if gone.isdisjoint(key.split(">"))}
    withheld = _withheld(fight.objectives, gone, words)
    fight.objectives = [one for one in fight.objectives if one not in withheld]
    rolled = [*file.order.opening, file.order.tiebreak] if file.order.secret else []
    for who in fight.combatants:
        who.notes, who.effects = "", _scrubbed(ref, who.effects, gone, words)
        who.stats |= {id: file.stats[id].default for id in rolled if id in who.stats}
        if who.side != home:  # Free text on an enemy may be the GM's secret.
            who.effects = [one for one in who.effects if one.name in ref.rules.conditions]
    copy = _Copy(ref.rules, fight)
    copy.home = home
    for one in fight.objectives:
        if one.fallen:
            one.count = results.fallen(copy, one)
    return copy


class _Copy(Referee):
    home = ""

    @property
    def home_side(self) -> str:
        """Were all the players hidden, the enemies would come first, and be taken for them."""
        return self.home


def known(ref: Referee, history: History) -> Known:
    fight, past = ref.fight, _past(history, ref.fight)
    gone, seen = past.covered, [who for who in fight.combatants if who.id not in past.covered]
    words = Words(set(), {fold(who.name) for who in seen}).plus(past.names)
    copy = _strip(ref, gone, words)
    sides = {who.side for who in fight.combatants} - {who.side for who in seen} - {ref.home_side}
    scores = words.plus([*sides, *(one.name for one in _withheld(fight.objectives, gone, words))])
    areas = [*fight.zones, *(one for who in seen for one in who.effects if one.inside)]
    effects = words.plus(lasting.label(ref, one) for one in areas if one.source in gone)
    log, marked, copy.fight.last_side = _log(copy, past, scores, effects)
    if scores.said_in(fight.result):
        won = fight.result.partition(":")[0]
        copy.fight.result = "The fight is over." if scores.said_in(won) else f"{won}."
    marked = copy.active.id if copy.active else marked if copy.find(marked) else ""
    return Known(copy, log, marked, words)
