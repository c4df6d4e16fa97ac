"""Between one fight and the next: rests, and carrying the party on."""

from collections.abc import Callable
from functools import partial

from ...engine import Choosing, Combatant, Mistake, Rolling, lookups, readout, title
from ...engine import commands as c
from ...storage import journal, party
from ..dialogs.picker import Item, Picker
from ..play.play import Play


def _state(play: Play, who: Combatant) -> str:
    notes = (text for text, _ in readout.notes(play.ref, who))
    return ", ".join(filter(None, [who.out, readout.gauge(play.ref, who).text, *notes]))


def _for_whom(play: Play, id: str, then: Callable[[], object]) -> None:
    ref = play.ref

    def take(ids: list[str]) -> None:
        # A rest with a question of its own needs the screen for it.
        if play.send(c.Rest(ids, id)) and not isinstance(play.session.question, Choosing | Rolling):
            then()

    resting = list(map(ref.who, play.marked)) or party.of(ref)
    reasons = [lookups.rest_reason(ref, who, id) for who in resting]
    able = [who.id for who, why in zip(resting, reasons, strict=True) if not why]
    items = [Item("All who can", partial(take, able), ", ".join(map(ref.name, able)))] * bool(able)
    items += [
        Item(who.name, partial(take, [who.id]), f"✗ {why}" if why else _state(play, who))
        for who, why in zip(resting, reasons, strict=True)
    ]
    play.shell.open(Picker(f"{ref.rules.file.rests[id].name or title(id)}: for whom?", items))


def _rests(play: Play, then: Callable[[], object]) -> list[Item]:
    return [
        Item(rest.name or title(id), partial(_for_whom, play, id, then), about=rest.about)
        for id, rest in play.ref.rules.file.rests.items()
    ]


def rest(play: Play) -> None:
    if not (items := _rests(play, lambda: None)):
        raise Mistake(f"{play.ref.rules.file.name} has no rests; heal or edit them instead")
    play.shell.open(Picker("Rest and repair", items))


def keep_party(play: Play) -> None:
    play.shell.say(f"The party is kept as it stands: {', '.join(party.keep(play.ref))}.")


def next_fight(play: Play) -> None:
    def go_on() -> None:
        keep_party(play)
        play.keeper.wait()  # So that the next one is not given this one's name.
        play.shell.next_fight(play.ref.fight)

    now = " · ".join(f"{who.name} {_state(play, who)}" for who in party.of(play.ref))
    items = [
        Item("Go on as they are", go_on, tone="good bold", about=now),
        *_rests(play, partial(next_fight, play)),
        Item("A new mission…", partial(play.run, "mission"), about="The app makes the next fight."),
    ]
    play.shell.open(Picker("Before the next fight", items))


def write_journal(play: Play) -> None:
    play.shell.say(f"The journal is in {journal.write(play.session)}")
