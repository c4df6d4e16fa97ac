"""A veteran's copies of the fight: what it may know, dice of their own, and what comes of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec

from ..engine.actions import parts
from ..engine.editing import edits, summons
from ..engine.effects import lasting
from ..engine.play import dispatch
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.state import commands as c
from ..engine.state.fight import Combatant, decode_fight
from ..engine.state.questions import Acting, Decision, Offer, WhoGoes
from ..engine.turns import rounds
from ..engine.views import previews
from ..engine.views.prospects import Prospect
from . import strength
from .mind import Opponent

Stakes = dict[str, tuple[float, float]]  # By id: its worth, and its toughness.


def as_known(ref: Referee, who: Combatant) -> bytes:
    """The fight without the seed, the twists to come, or any foe whom `who` cannot see."""
    twin = Referee(ref.rules, fight := decode_fight(msgspec.json.encode(ref.fight)))
    for one in fight.combatants[:]:
        if one.side != who.side and (one.hidden or one.arrives > fight.round):
            summons.remove(twin, one)
        one.run_by, one.dice, one.wits = (
            "app",
            None,
            one.wits if one.side == who.side else "regular",
        )
        one.prompts = {id: level for id, level in one.prompts.items() if level == "never"}
    fight.twists = [twist for twist in fight.twists if twist.begun]
    fight.dice, fight.faces, fight.seed, fight.rolled = "auto", [], 0, 0
    return msgspec.json.encode(fight)


class Reckoner(Opponent):
    """Plays as any opponent does, and adds up the harm that the rules' odds promise."""

    def __init__(self) -> None:
        self.promised: defaultdict[str, float] = defaultdict(float)
        self.thoughts = 0

    def __hash__(self) -> int:
        return 0  # Which reactions are heeded is kept by mind, and all of these heed the same.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reckoner)

    def act(self, ref: Referee, who: Combatant) -> Decision:
        self.thoughts += 1
        decided = super().act(ref, who)
        if ref.rules.file.tactics.veteran.trust and isinstance(command := decided.command, c.Do):
            part = command.part
            if part is None or parts.rule_for(ref, who, part.action).spec.attack:
                self._note(Prospect(*dispatch.consider(ref, command)))
        return decided

    def react(self, ref: Referee, who: Combatant, offers: list[Offer]) -> Decision | None:
        self.thoughts += 1
        decided = super().react(ref, who, offers)
        if (
            ref.rules.file.tactics.veteran.trust
            and decided
            and isinstance(react := decided.command, c.React)
        ):
            offer = next(one for one in offers if one.act.action == react.part.action)
            self._note(previews.answer(ref, offer, react.part))
        return decided

    def _note(self, prospect: Prospect) -> None:
        for odds in prospect.odds if prospect.rule.spec.attack else ():
            if odds.harm and not odds.instead:
                self.promised[odds.target or prospect.act.target] += odds.harm


class Trial:
    """One turn in a manner, and what follows. Trials of one `number` roll the same dice."""

    def __init__(
        self, rules: Rules, known: bytes, manner: str, number: int, lore: dict[object, Any]
    ) -> None:
        self.ref = ref = Referee(rules, decode_fight(known))
        self.mind, self.turn = Reckoner(), ref.fight.turns[-1]
        self.who, self.turn.manner = ref.who(self.turn.who), manner
        self._salt = f"{number} {ref.fight.round} {self.who.id}"
        self._idle: set[str] = set()
        self.deeds: list[c.Command] = []
        ref.unattended, ref.lore = True, lore
        ref.minds = {one.side: self.mind for one in ref.fight.combatants}
        self._shuffle("")
        if rules.file.order.secret:
            self._guess_the_order()
        ref.run()

    def _shuffle(self, id: str) -> None:
        """Each turn has its own dice, so that what one turn rolls leaves the next one's alone."""
        fight = self.ref.fight
        fight.seed, fight.rolled = crc32(f"{self._salt} {fight.round} {id}".encode()), 0

    def _guess_the_order(self) -> None:
        ref = self.ref
        for one in ref.fighting():
            for stat in ref.rules.file.order.opening[:1] if one.side != self.who.side else ():
                rounds.roll_cell(ref, one, stat, by_app=True)

    def own_turn(self) -> Iterator[None]:
        """Each of these stops after every decision, for whoever is counting."""
        ref = self.ref
        while any(turn is self.turn for turn in ref.fight.turns) and (command := self._decide()):
            self.deeds.append(command)
            self._send(command)
            yield

    def what_follows(self, actors: list[str]) -> Iterator[None]:
        """One more turn for each of these. Everyone else only reacts, which is quick and steady."""
        ref, last = self.ref, self.ref.fight.round + 1
        self._idle = {one.id for one in ref.fight.combatants}.difference(actors)
        while ref.fight.round <= last and (command := self._decide()):
            if isinstance(command, c.StartTurn):
                if not any(id not in self._idle and ref.present(ref.find(id)) for id in actors):
                    return
                self._shuffle(command.who)
            elif isinstance(command, c.End):
                self._idle.add(ref.question.who)
            self._send(command)
            yield

    def _decide(self) -> c.Command | None:
        ref, question = self.ref, self.ref.question
        if ref.fight.result:
            return None
        if isinstance(question, Acting):
            if question.who in self._idle and not ref.fight.turns[-1].parts:
                return c.End()
            return self.mind.act(ref, ref.who(question.who)).command
        options = question.options if isinstance(question, WhoGoes) else []
        able = [ref.who(option.id) for option in options if not option.reason]
        if ref.rules.file.order.style == "alternate":
            able.sort(key=lambda one: one.id in self._idle)
        return c.StartTurn(able[0].id) if able else None

    def _send(self, command: c.Command) -> None:
        if isinstance(command, c.Edit):
            edits.edit(self.ref, command)
        elif isinstance(command, c.Play):
            dispatch.play(self.ref, command)

    def outcome(self, before: Stakes) -> float:
        """What its foes lost, less what its side did.

        The odds of the attacks that were made say more than a few rolls of them do.
        """
        ref, trust, total = self.ref, self.ref.rules.file.tactics.veteran.trust, 0.0
        for id, (worth, toughness) in before.items():
            one = ref.find(id)
            left = strength.worth(ref, one) if one and not lasting.beaten(ref, one) else 0
            lost = trust * worth * min(1, self.mind.promised[id] / toughness)
            lost += (1 - trust) * (worth - left)
            total += -lost if one and one.side == self.who.side else lost
        return total
