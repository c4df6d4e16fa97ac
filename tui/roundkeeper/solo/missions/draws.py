"""A mission's own dice, and its words with their blanks filled in."""

import re
import zlib
from collections.abc import Sequence
from typing import TypeVar

from ...engine.base import dice
from ...engine.base.errors import Mistake
from ...engine.base.text import match
from .tables import BLANK, FILE

T = TypeVar("T")
_DEEPEST = 10


class Draws:
    """Each `purpose` has its own run of dice, so that choosing one thing changes no other."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.seed, self._rolled = dice.face(seed, zlib.crc32(purpose.encode()), 2**48), 0

    def below(self, count: int) -> int:
        self._rolled += 1
        return dice.face(self.seed, self._rolled, count) - 1

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(2**32))


class Telling:
    """A word that has been drawn stays the same all through one mission."""

    def __init__(self, words: dict[str, list[str]], draws: Draws) -> None:
        self.words, self.draws = words, draws
        self.facts: dict[str, str] = {}

    def __call__(self, text: str, depth: int = 0) -> str:
        if depth > _DEEPEST:
            raise Mistake(f"the words in {text!r} keep leading to more; mend them in {FILE}")

        def filled(blank: re.Match[str]) -> str:
            word = blank[1].strip()
            if not match(word, self.facts) and (id := match(word, self.words)):
                self.facts[id] = self(self.draws.one_of(self.words[id]), depth + 1)
            found = self.facts.get(match(word, self.facts) or "", "")
            return found[:1].upper() + found[1:] if word[:1].isupper() else found

        return BLANK.sub(filled, text)
