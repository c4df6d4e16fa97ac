"""Reads a stat as a person gave it, in a file or at the keyboard, into its declared type."""

import copy
from typing import Any

from ..base import bounds, dice
from ..base.errors import Mistake
from ..base.text import clean, number, pick, show, slug
from .ruleset import Setting, Stat, Value


def yes_or_no(value: object, what: str) -> bool:
    word = slug(show(value))
    if word not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
        raise Mistake(f"{what} must be yes or no, not {word[:40]!r}")
    return word in ("yes", "true", "on", "1")


def read_stat(id: str, stat: Stat, value: Any) -> Any:
    default = stat.default
    if isinstance(default, bool):
        return yes_or_no(value, id)
    if isinstance(default, int | float):
        return _figure(id, stat, value)
    if isinstance(default, str):
        if isinstance(value, list | dict):
            raise Mistake(f"{id} must be text in quotes")
        text = clean(show(value), id)
        try:
            if stat.dice and text:
                dice.parse(text)
        except Mistake as error:
            raise Mistake(f"{id}: {error}") from None
        return pick(id, text, stat.choices) if stat.choices and text != default else text
    if isinstance(default, list) and isinstance(value, str):
        value = [item.strip() for item in value.split(",") if item.strip()]
    if not isinstance(value, type(default)):
        shape = "list, like [1, 2]" if isinstance(default, list) else "table, like { a = 1 }"
        raise Mistake(f"{id} must be a {shape}")
    if isinstance(value, list) and stat.choices:
        return [pick(id, show(item), stat.choices) for item in value]
    return plain_data(value, id)


def _figure(id: str, stat: Stat, value: object) -> float:
    found = number(value, id)
    if found * 2 != int(found * 2) or not (stat.halves or isinstance(found, int)):
        raise Mistake(f"{id} must be a whole number{' or a half' * stat.halves}, not {found}")
    if stat.least is not None and found < stat.least:
        raise Mistake(f"{id} must be at least {show(stat.least)}, not {found}")
    if stat.most is not None and found > stat.most:
        raise Mistake(f"{id} must be at most {show(stat.most)}, not {found}")
    return found


def plain_data(value: Any, what: str, depth: int = 0) -> Any:
    """A checked copy of free-form data: only numbers, clean text, lists and tables."""
    if depth > bounds.NESTING:
        raise Mistake(f"{what} nests more than {bounds.NESTING} deep; flatten it")
    if isinstance(value, str):
        return clean(value, what)
    if isinstance(value, dict):
        within = f"{what}.".removeprefix("it.")
        return {
            clean(key, what): plain_data(v, within + key, depth + 1) for key, v in value.items()
        }
    if isinstance(value, list):
        if depth < bounds.NESTING and set(map(type, value)) == {str}:  # As most lists are.
            return [clean(item, what) for item in value]
        return [plain_data(item, what, depth + 1) for item in value]
    return value if isinstance(value, bool) else number(value, what)


def default_of(stat: Stat) -> Any:
    if not isinstance(default := stat.default, list | dict):
        return default
    return copy.deepcopy(default) if default else type(default)()


def read_setting(id: str, setting: Setting, value: object) -> Value:
    found: Value = read_stat(id, Stat(setting.default, choices=setting.choices, halves=True), value)
    return found
