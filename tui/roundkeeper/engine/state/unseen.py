"""Whom the players cannot see: now, and at each point of the fight's past."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from .fight import Combatant, Fight, Summoned
from .history import Entry, History

_TOLD = ("id", "name", "side", "hidden", "arrives", "summoned")
# Few entries change any of these, and the rest need not be decoded.
_MATTERS = re.compile(rb'\[\["(round"|combatants"(,\d+(,"(%b)")?)?)\]' % "|".join(_TOLD).encode())


def among(everyone: Iterable[Combatant], round: int) -> set[str]:
    """The ids of the hidden, of those still to arrive, and of whatever either has summoned."""
    found = {who.id for who in everyone if who.hidden or who.arrives > round}
    while found and (
        brought := {who.id for who in everyone if who.summoned and who.summoned.owner in found}
        - found
    ):
        found |= brought
    return found


def now(fight: Fight) -> set[str]:
    return among(fight.combatants, fight.round)


class Cast(NamedTuple):
    """Who was in the fight at some point. Each has only its name, side and what hides it."""

    everyone: list[Combatant]
    unseen: set[str]


def _cast(listed: list[dict[str, Any]], round: int) -> Cast:
    everyone = [
        Combatant(
            **{key: one[key] for key in _TOLD[:-1] if key in one},
            summoned=Summoned(one["summoned"]["owner"], "") if one.get("summoned") else None,
        )
        for one in listed
    ]
    return Cast(everyone, among(everyone, round))


def backwards(history: History) -> Iterator[tuple[Entry, Cast, Cast]]:
    """Each entry, latest first, with the cast before and after it. One that is alike is reused.

    It stops early at an entry that does not fit, as in a history that was edited by hand.
    """
    listed = [dict(one) for one in history.plain.get("combatants", [])]
    round = history.plain.get("round", 0)
    after = _cast(listed, round)
    for entry in reversed(history.entries[: history.position]):
        before = after
        if _MATTERS.search(memoryview(entry.changes)):
            try:
                for path, was, became in reversed(msgspec.json.decode(entry.changes)):
                    match path:
                        case ["round"]:
                            round = was[0] if was else 0
                        case ["combatants"]:
                            listed = was[0] if was else []
                        case ["combatants", at]:
                            listed[at : at + len(became)] = was
                        case ["combatants", at, key] if key in _TOLD:
                            listed[at].pop(key, None)
                            listed[at].update(zip([key], was, strict=False))
                before = _cast(listed, round)
            except (LookupError, TypeError, ValueError):
                return
        yield entry, before, after
        after = before
