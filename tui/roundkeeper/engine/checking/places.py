"""Goes through a ruleset's tables by the places that messages name: `actions.jeer.do[1].apply`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec

from ..base.model import Model
from ..base.text import slug

M = TypeVar("M", bound=Model)
# By place, each id as it was written and as it is defined.
Spellings = Mapping[str, Mapping[str, str]]
_PROSE = re.compile(r'"(?:about|notes)":"(?:[^"\\]|\\.)*+"')


class Site(msgspec.Struct, frozen=True):
    """One table of a file, and where it stands."""

    place: str
    table: Model
    parent: Site | None = None
    key: str = ""  # The parent's key that holds it.
    id: str = ""  # Where that key holds tables by id.

    def lineage(self) -> Iterator[Site]:
        """Itself, and then each table that it is in."""
        site: Site | None = self
        while site:
            yield site
            site = site.parent

    def nearest(self, model: type[M]) -> M | None:
        return next((one.table for one in self.lineage() if isinstance(one.table, model)), None)

    def given(self, *keys: str) -> list[str]:
        """Those of these keys that are not at their defaults."""
        usual = _defaults(type(self.table))
        return [key for key in keys if getattr(self.table, key) != usual[key]]


@cache
def _defaults(model: type[Model]) -> dict[str, object]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(model)
    }


def inside(place: str, key: str) -> str:
    return f"{place}.{key}" if place and key else place or key


def sites(site: Site) -> Iterator[Site]:
    """Every table from this one down, each before those that it holds."""
    yield site
    for key in site.table.__struct_fields__:
        if (value := getattr(site.table, key)) and isinstance(value, Model | list | dict):
            for id, held in value.items() if isinstance(value, dict) else [("", value)]:
                place = inside(inside(site.place, key), id)
                if isinstance(held, Model):
                    yield from sites(Site(place, held, site, key, id))
                elif isinstance(held, list) and held and isinstance(held[0], Model):
                    for number, item in enumerate(held, 1):
                        yield from sites(Site(f"{place}[{number}]", item, site, key, id))


def spoken(data: object) -> set[str]:
    """Every word in some tables, keys too, in the form in which ids are compared."""
    text = _PROSE.sub("", msgspec.json.encode(data).decode())
    return set(map(slug, {*re.findall(r"[\w-]+", text), *text.split('"')}))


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
