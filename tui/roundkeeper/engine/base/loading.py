"""Checks plain data against our models, with messages that name the place and the fix."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from .errors import Mistake, unknown
from .text import match

T = TypeVar("T")
_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_BLANKS: dict[str, Any] = {
    "str": "",
    "int": 0,
    "float": 0,
    "bool": False,
    "array": [],
    "object": {},
}
_UNUSABLE = object()


def convert(data: object, model: type[T]) -> T:
    found, problems = salvage(data, model)
    if found is None or problems:
        raise Mistake("\n".join(problems))
    return found


def salvage(data: object, model: type[T]) -> tuple[T | None, list[str]]:
    """Every mistake, and what can be made of the rest, so that it can be checked further."""
    problems: list[str] = []
    try:
        return msgspec.convert(data, model), problems
    except msgspec.ValidationError:
        mended = _walk(data, inspect.type_info(model), "", problems)
    try:
        return msgspec.convert(mended, model), problems
    except msgspec.ValidationError as error:
        return None, problems or [str(error)]


def _walk(data: Any, shape: inspect.Type, place: str, problems: list[str]) -> Any:
    """Note every mistake under `place`, and return `data` with our spelling of keys and choices."""
    at = f"{place}: " if place else ""
    if isinstance(shape, inspect.UnionType):
        real = [one for one in shape.types if not isinstance(one, inspect.NoneType)]
        if len(real) == 1:
            return _walk(data, real[0], place, problems)
    if isinstance(shape, inspect.StructType) and isinstance(data, dict):
        return _table(data, shape, place, problems)
    if isinstance(shape, inspect.DictType) and isinstance(data, dict):
        pairs = [
            (
                _walk(key, shape.key_type, place, problems),
                _walk(value, shape.value_type, f"{place}.{key}".lstrip("."), problems),
            )
            for key, value in data.items()
        ]
        return {key: value for key, value in pairs if _UNUSABLE not in (key, value)}
    if isinstance(shape, inspect.ListType) and isinstance(data, list):
        items = (
            _walk(v, shape.item_type, f"{place}[{n}]", problems) for n, v in enumerate(data, 1)
        )
        return [item for item in items if item is not _UNUSABLE]
    if isinstance(shape, inspect.LiteralType):
        choices = [str(choice) for choice in shape.values]
        if (choice := match(str(data), choices)) is None:
            problems.append(at + unknown("value", data, choices))
        return choice or _UNUSABLE
    wanted = _kinds(shape)
    given = {"list": "array", "dict": "object"}.get(type(data).__name__, type(data).__name__)
    if wanted and given not in wanted and not (given == "int" and "float" in wanted):
        words = " or ".join(
            _WORDS[kind] for kind in wanted if not (kind == "int" and "float" in wanted)
        )
        problems.append(f"{at}must be {words}, not {str(data)[:40]!r}")
        return _UNUSABLE
    return data


def _table(
    data: dict[str, Any], shape: inspect.StructType, place: str, problems: list[str]
) -> dict[str, Any]:
    at = f"{place}: " if place else ""
    fields = {field.encode_name: field for field in shape.fields}
    mended, given = {}, set()
    for key, value in data.items():
        ours, found = match(key, fields), problems
        if ours in given:
            problems.append(f"{at}the key {ours!r} is given twice; keep one")
        if ours is None:
            problems.append(at + unknown("key", key, fields))
            # Taken as the key that was probably meant, so that one slip makes one message.
            ours, found = nearest(key, (one for one in fields if one not in data)), []
        if ours:
            given |= {ours} if found is problems or fields[ours].required else set()
            value = _walk(value, fields[ours].type, f"{place}.{ours}".lstrip("."), found)
            if value is not _UNUSABLE:
                mended[ours] = value
    for name, field in fields.items():
        if field.required and name not in mended:
            mended[name] = _BLANKS[(_kinds(field.type) or ["str"])[0]]
            if name not in given:
                problems.append(f"{at}the key {name!r} is missing; add it")
    return mended


def nearest(word: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    import difflib  # Only errors need it, and start-up is timed.

    return next(iter(difflib.get_close_matches(word, list(known), 1, likeness)), None)


def _kinds(shape: inspect.Type) -> list[str]:
    if isinstance(shape, inspect.UnionType):
        return [kind for one in shape.types for kind in _kinds(one)]
    names: dict[type, str] = {
        inspect.StrType: "str",
        inspect.IntType: "int",
        inspect.FloatType: "float",
        inspect.BoolType: "bool",
        inspect.ListType: "array",
        inspect.DictType: "object",
        inspect.StructType: "object",
    }
    return [names[type(shape)]] if type(shape) in names else []
