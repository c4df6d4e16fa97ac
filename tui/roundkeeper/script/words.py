"""Splits a line into words, and reads them one at a time."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..engine import (
    TEXT_LENGTH,
    Combatant,
    Mistake,
    Referee,
    clean,
    fold,
    is_number,
    number,
    slug,
    unknown,
)

# An apostrophe inside a word (O'Neil) is a letter, and so is a last mark that ends one (12").
_WORD = re.compile(
    r"""\s*(?:(?P<comment>\#.*)|"(?P<double>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”"""
    r"""|(?P<stray>(?<=[^\s,=])["“][^\s,"“=#]*)|["“](?P<mixed>[^"”]*)["”]"""
    r"""|['‘](?P<single>.*?)['’](?=[\s,#]|$)|(?P<plain>,|[^\s,"“=#]*=|[^\s,"“=#]+))"""
)
_KEYWORDS = ("at", "and", "with", "free", "until", "from", "each", "value", "because")


class Word(NamedTuple):
    text: str
    quoted: bool
    space: str  # What goes before it in a text: nothing within HP=5 or 1,000.
    typed: str  # With its quotation marks, and any space before it.


def quote(name: str) -> str:
    """`name` as a script must write it."""
    bare = re.fullmatch(r"[\w-]+", name) and slug(name) not in _KEYWORDS
    return name if bare else '"' + name.replace('"', '""') + '"'


def _as_typed(words: list[Word]) -> str:
    return "".join(word.typed for word in words).strip()


def _readings(words: list[Word]) -> list[str]:
    """The names that these words may spell: quotation marks can be syntax, or part of a name."""
    typed, bare = _as_typed(words), " ".join(word.text for word in words)
    if not words[0].quoted:
        return [typed, bare]
    return [typed, typed[1:-1]] if words[1:] else [bare, typed]


class Words:
    def __init__(self, line: str, ref: Referee) -> None:
        self.ref = ref
        self.left: list[Word] = []
        line, at = clean(line, "the line", TEXT_LENGTH), 0
        while at < len(line):
            found = _WORD.match(line, at)
            if found is None:
                raise Mistake("a quotation mark is not closed; add the second one")
            at, kind = found.end(), found.lastgroup or ""
            if kind != "comment":
                text = found[kind].replace('""', '"') if kind == "double" else found[kind]
                quoted, apart = kind not in ("plain", "stray"), found[0][0] == " "
                space = " " * (quoted or (apart and text != ","))
                self.left.append(Word(text, quoted, space, found[0]))

    def __bool__(self) -> bool:
        return bool(self.left)

    def at(self, *keywords: str) -> bool:
        return bool(self.left) and not self.left[0].quoted and slug(self.left[0].text) in keywords

    def take(self, *keywords: str) -> str:
        """The next word if it is one of `keywords`, or nothing."""
        return slug(self.left.pop(0).text) if self.at(*keywords) else ""

    def word(self, what: str) -> str:
        if not self.left:
            raise Mistake(f"the line stops short; add {what}")
        return self.left.pop(0).text

    def at_number(self) -> bool:
        return bool(self.left) and not self.left[0].quoted and is_number(self.left[0].text)

    def number(self, what: str) -> float:
        return number(self.word(what), what)

    def until(self, *keywords: str) -> str:
        """The words up to one of `keywords`, as one text."""
        return self._text(lambda: self.at(*keywords))

    def _text(self, stop: Callable[[], bool], is_name: bool = False) -> str:
        taken = []
        while self.left and not stop():
            taken.append(self.left.pop(0))
        text = ""
        for word in taken:
            # Marks that a name's words have no need of are part of it: Ann "Ace" Lee.
            own = is_name and word.quoted and len(taken) > 1 and not re.search("[#,=]", word.text)
            text += word.typed if own else word.space + word.text
        return text.lstrip() if taken[1:] else "".join(word.text for word in taken)

    def name(self, *keywords: str) -> str:
        """A new name, up to one of `keywords`."""
        return self._text(lambda: self.at(*keywords), is_name=True)

    def prose(self) -> str:
        """The rest of the line as it was typed, less any quotation marks around the whole."""
        words, self.left = self.left, []
        return words[0].text if len(words) == 1 else _as_typed(words)

    def cut(self, keyword: str) -> str:
        """Take `keyword` and all that follows it off the line, and give what follows."""
        line = self.left[:]
        self.until(keyword)
        before = line[: len(line) - len(self.left)]
        self.take(keyword)
        after, self.left = self.until(), before
        return after

    def at_key(self) -> bool:
        return bool(self.left) and not self.left[0].quoted and self.left[0].text.endswith("=")

    def before_keys(self) -> str:
        return self._text(self.at_key, is_name=True)

    def keys(self) -> dict[str, str]:
        """The KEY=VALUE pairs that come next."""
        found = {}
        while self.at_key():
            key = self.left.pop(0).text[:-1]
            found[key] = self.word(f"a value for {key}")
        return found

    def longest(self, names: Iterable[str], spare: int = 0) -> str | None:
        """The longest of `names` that the next words spell, so 'Drone 1' needs no quotes.

        `spare` words are left for the rest of the line where that is possible.
        """
        names = list(names)
        known = {slug(name): name for name in names} | {fold(name): name for name in names}
        most = min(len(self.left), 12)
        for count in sorted(range(most, 0, -1), key=lambda n: n > len(self.left) - spare):
            for text in _readings(self.left[:count]):
                if found := known.get(fold(text)) or known.get(slug(text)):
                    del self.left[:count]
                    return found
        return None

    def bring_up_to_date(self, current: Iterable[str]) -> None:
        """Put today's words for a former name that comes next, unless it is a `current` one."""
        if formerly := self.ref.rules.file.formerly:
            current, line = list(current), self.left[:]
            said = self.longest([*formerly, *current]) or ""
            is_old = said in formerly and slug(said) not in map(slug, current)
            self.left = Words(formerly[said], self.ref).left + self.left if is_old else line

    def one_of(self, what: str, names: Iterable[str], spare: int = 0) -> str:
        names = list(names)
        if found := self.longest(names, spare):
            return found
        raise Mistake(unknown(what, self.word(f"a {what}"), names))

    def combatant(self, spare: int = 0) -> Combatant:
        by_name = {who.name: who for who in self.ref.fight.combatants}
        return by_name[self.one_of("combatant", by_name, spare)]

    def combatants(self, spare: int = 0) -> list[str]:
        """The ids in 'Ada and Bo and Cy'."""
        ids = [self.combatant(spare).id]
        while self.take("and"):
            ids.append(self.combatant(spare).id)
        return ids

    def finish(self) -> None:
        if self.left:
            raise Mistake(f"{self.until()!r} is left over at the end of the line; take it out")
