"""Goes through a ruleset's tables by the places that messages name: `actions.jeer.do[1].apply`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..base.model import Model

# By place, each id as it was written and as it is defined.
Spellings = Mapping[str, Mapping[str, str]]


def inside(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def tables(node: object, place: str = "") -> Iterator[tuple[str, Model]]:
    """Every table from `node` down, each before those that it holds."""
    if isinstance(node, Model):
        yield place, node
        for key in node.__struct_fields__:
            if (value := getattr(node, key)) and isinstance(value, Model | list | dict):
                yield from tables(value, inside(place, key))
    elif isinstance(node, list):
        for number, item in enumerate(node, 1):
            if isinstance(item, Model):
                yield from tables(item, f"{place}[{number}]")
    elif isinstance(node, dict):
        for key, item in node.items():
            if isinstance(item, Model | list):
                yield from tables(item, inside(place, key))


def respell(node: Any, place: str, spellings: Spellings) -> Any:
    """`node` with each id as it is defined. Tables are changed where they are."""
    here = spellings.get(place, {})
    if isinstance(node, Model):
        for key in node.__struct_fields__:
            setattr(node, key, respell(getattr(node, key), inside(place, key), spellings))
    elif isinstance(node, list):
        return [
            respell(item, place if isinstance(item, str) else f"{place}[{number}]", spellings)
            for number, item in enumerate(node, 1)
        ]
    elif isinstance(node, dict):
        return {
            here.get(key) or spellings.get(inside(place, key), {}).get(key, key): respell(
                item, inside(place, key), spellings
            )
            for key, item in node.items()
        }
    elif isinstance(node, str):
        return here.get(node) or re.sub(r"[\w-]+", lambda word: here.get(word[0], word[0]), node)
    return node
