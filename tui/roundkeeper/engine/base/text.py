"""Names, ids and numbers as people type and read them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from . import bounds
from .errors import Mistake, unknown

T = TypeVar("T")
# Control characters could drive the terminal; direction overrides could reorder its lines.
# None is printable to Python, so most launches never wait for this pattern to be compiled.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_STRAIGHT = str.maketrans("‘’‚“”„", "'''" + '"""')
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two names are compared."""
    name = name if name.isascii() else unicodedata.normalize("NFKC", name).translate(_STRAIGHT)
    return " ".join(name.casefold().split())


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The form in which two ids are compared: 'Lock On', 'lock_on' and 'lock-on' are one."""
    return re.sub(r"[\s_-]+", "-", fold(name))


def match(word: str, ids: Iterable[str]) -> str | None:
    wanted = slug(word)
    return next((known for known in ids if slug(known) == wanted), None)


def pick(what: str, word: str, ids: Iterable[str]) -> str:
    """The id that `word` spells, or a mistake that suggests one."""
    ids = list(ids)
    found = match(word, ids)
    if found is None:
        raise Mistake(unknown(what, word, ids))
    return found


def title(rule_id: str) -> str:
    return rule_id.replace("-", " ").replace("_", " ").capitalize()


def printable(text: str) -> str:
    return text if text.isprintable() else re.sub(_UNSAFE, "\ufffd", text)


@lru_cache(maxsize=4096)
def clean(text: str, what: str = "the text", most: int = bounds.TEXT_LENGTH) -> str:
    """One line of a user's text, fit to store and show."""
    text = " ".join(text.split())
    if len(text) <= most and text.isascii() and text.isprintable():
        return text  # As nearly all are, and a launch cleans thousands.
    text = unicodedata.normalize("NFC", text)
    if len(text) > most:
        raise Mistake(f"{what} is longer than {most} characters; shorten it")
    if not text.isprintable() and (found := re.search(_UNSAFE, text)):
        raise Mistake(f"{what} holds the control character {found[0]!r}; take it out")
    return text


def clean_name(name: str, what: str = "the name") -> str:
    name = clean(name, what, bounds.NAME_LENGTH)
    if not name:
        raise Mistake(f"{what} is empty; give one")
    return name


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word.strip()))


def number(value: object, what: str = "the value") -> float:
    """A number from a file or a keyboard; whole ones come back as ints."""
    if type(value) is int and abs(value) <= bounds.NUMBER:
        return value
    if isinstance(value, str) and is_number(value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Mistake(f"{what} must be a number, not {str(value)[:40]!r}")
    if not abs(value) <= bounds.NUMBER:
        raise Mistake(f"{what} must be between -{bounds.NUMBER:,} and {bounds.NUMBER:,}")
    return tidy(value)


def whole(value: object, what: str = "the value", least: int = 0, most: int = bounds.NUMBER) -> int:
    found = number(value, what)
    if not isinstance(found, int) or not least <= found <= most:
        raise Mistake(f"{what} must be a whole number from {least} to {most:,}, not {found}")
    return found


def tidy(value: float) -> float:
    return int(value) if type(value) is not int and value % 1 == 0 else value


def show(value: object) -> str:
    if type(value) in (str, int):
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return str(tidy(round(value, 2)))
    if isinstance(value, list):
        return ", ".join(map(show, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {show(item)}" for key, item in value.items())
    return str(value)


def signed(value: float) -> str:
    return f"{'-' if value < 0 else '+'}{show(abs(value))}"


def numbered(name: str, taken: Iterable[str], always: bool = False) -> str:
    """`name`, with the first number that makes it unlike every name in `taken`."""
    folded = {fold(other) for other in taken}
    if not always and fold(name) not in folded:
        return name
    count = 2 if fold(name) in folded else 1
    name = name[: bounds.NAME_LENGTH - 4].rstrip()
    while fold(f"{name} {count}") in folded:
        count += 1
    return f"{name} {count}"


def rank_matches(query: str, items: list[T], name: Callable[[T], str]) -> list[T]:
    """Fuzzy search: whole names, then beginnings, words, parts, and letters in order."""
    wanted = _searchable(query)
    if not wanted:
        return items
    scattered = re.compile("".join(f"[^{c}]*{c}" for c in map(re.escape, wanted.replace(" ", ""))))
    ranked: list[list[T]] = [[], [], [], [], []]
    for item in items:
        text = _searchable(name(item))
        if scattered.match(text):
            tests = (
                text == wanted,
                text.startswith(wanted),
                f" {wanted}" in text,
                wanted in text,
                True,
            )
            ranked[tests.index(True)].append(item)
    return [item for rank in ranked for item in rank]


@lru_cache(maxsize=20_000)
def _searchable(text: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return slug(bare).replace("-", " ")


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """The longest name wins, so 'Drone 10' is not also 'Drone 1'."""
    present = sorted((name for name in names if name in text), key=len, reverse=True)
    pattern = "|".join(map(re.escape, present))
    return re.findall(rf"(?<![0-9A-Za-z])(?:{pattern})(?![0-9A-Za-z])", text) if pattern else []
