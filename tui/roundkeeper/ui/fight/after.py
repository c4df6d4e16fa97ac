"""Between one fight and the next: rests, and carrying the party on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...engine import Choosing, Combatant, Mistake, Rolling, lookups, readout, title
from ...engine import commands as c
from ...storage import party
from ..picker import Item, Picker

if TYPE_CHECKING:
    from .page import FightPage


def _party(page: FightPage) -> list[Combatant]:
    ref = page.ref
    return [w for w in ref.fight.combatants if w.side == ref.home_side and not w.summoned]


def _state(page: FightPage, who: Combatant) -> str:
    notes = (text for text, _ in readout.notes(page.ref, who))
    return ", ".join(filter(None, [who.out, readout.gauge(page.ref, who).text, *notes]))


def _for_whom(page: FightPage, id: str, then: Callable[[], object]) -> None:
    ref = page.ref

    def take(ids: list[str]) -> None:
        # A rest with a question of its own needs the screen for it.
        if page.send(c.Rest(ids, id)) and not isinstance(page.session.question, Choosing | Rolling):
            then()

    resting = list(map(ref.who, page.marked)) or _party(page)
    reasons = [lookups.rest_reason(ref, who, id) for who in resting]
    able = [who.id for who, why in zip(resting, reasons, strict=True) if not why]
    items = [Item("All who can", partial(take, able), ", ".join(map(ref.name, able)))] * bool(able)
    items += [
        Item(who.name, partial(take, [who.id]), f"✗ {why}" if why else _state(page, who))
        for who, why in zip(resting, reasons, strict=True)
    ]
    page.shell.open(Picker(f"{ref.rules.file.rests[id].name or title(id)}: for whom?", items))


def _rests(page: FightPage, then: Callable[[], object]) -> list[Item]:
    return [
        Item(rest.name or title(id), partial(_for_whom, page, id, then), about=rest.about)
        for id, rest in page.ref.rules.file.rests.items()
    ]


def rest(page: FightPage) -> None:
    if not (items := _rests(page, lambda: None)):
        raise Mistake(f"{page.ref.rules.file.name} has no rests; heal or edit them instead")
    page.shell.open(Picker("Rest and repair", items))


def keep_party(page: FightPage) -> None:
    page.shell.say(f"The party is kept as it stands: {', '.join(party.keep(page.ref))}.")


def next_fight(page: FightPage) -> None:
    def go_on() -> None:
        keep_party(page)
        page.close()
        page.next_fight(page.ref.fight)

    now = " · ".join(f"{who.name} {_state(page, who)}" for who in _party(page))
    items = [Item("Go on as they are", go_on, tone="good bold", about=now)]
    page.shell.open(
        Picker("Before the next fight", items + _rests(page, partial(next_fight, page)))
    )
