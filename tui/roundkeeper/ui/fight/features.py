"""Features on screen: their lines on the card, and the way to give, take or switch one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Combatant, Mistake, Referee, features
from ...engine import commands as c
from ..drawing import Piece, Row, flow, joined, wrap
from ..feature_words import SUPPORT, catalogue, remarks, summary
from ..picker import Item, Picker

if TYPE_CHECKING:
    from .page import FightPage

_CHANGES: dict[c.FeatureChange, tuple[str, str]] = {
    "on": ("Switch it on", "at no cost"),
    "off": ("Switch it off", ""),
    "restore": ("Restore it", "it works again"),
    "lose": ("Lose it", "it stays on the card, and does nothing"),
    "drop": ("Drop it", "it leaves the card"),
}


def rows(ref: Referee, who: Combatant, width: int, told: bool) -> list[Row]:
    """With `told`, each has lines of its own and says what it does."""
    named = [
        (one, [[Piece(one.name, "dim strike" if one.state == "lost" else "bold")], *remarks(one)])
        for one in features.held(ref, who)
    ]
    if not told:
        return flow((joined(words, " ") for _, words in named), width, " · ")
    found: list[Row] = []
    for one, words in named:
        found += flow(words, width)
        about = " ".join(filter(None, [one.about, SUPPORT.get(one.support)]))
        found += wrap(f"  {about}", width, "dim", indent="  ") if about else []
    return found


def change(page: FightPage) -> None:
    """The selected one's features, and then those that it could be given."""
    who = page.who

    def ask(one: features.FeatureLine) -> None:
        commands = {how: c.SetFeature([who.id], one.id, how) for how in _CHANGES}
        items = [
            Item(_CHANGES[how][0], partial(page.send, command), _CHANGES[how][1])
            for how, command in commands.items()
            if how != one.state
            and (how, one.state) != ("on", "lost")
            and page.preview(command).legal
        ]
        page.shell.open(Picker(f"{who.name}: {one.name}", items))

    items = [
        Item(one.name, partial(ask, one), summary(one), about=one.about)
        for one in features.held(page.ref, who)
    ]
    items += catalogue(page.ref.rules, who, lambda id: page.send(c.SetFeature([who.id], id)))
    if not items:
        name = page.ref.rules.file.name
        raise Mistake(f"{name} has no features; write one in the ruleset or the encounter")
    page.shell.open(Picker(f"{who.name}'s features", items, search=True))
