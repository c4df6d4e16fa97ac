"""The difference between two states, as changes that can be applied in either direction.

A change is [path, was, now], where `was` and `now` are lists: the run of a list's items from
the index that ends the path, or a table's one value, or nothing where the key is absent.
"""

import copy
from typing import Any

Change = list[Any]


class Mismatch(Exception):
    """The state is not the one that these changes were taken from."""


def between(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    changes: list[Change] = []
    if isinstance(old, dict):
        for key in {**old, **new}:
            if key not in old or key not in new:
                was, now = ([side[key]] if key in side else [] for side in (old, new))
                changes.append([[*path, key], was, now])
            elif old[key] != new[key]:
                changes += _changed(old[key], new[key], (*path, key))
        return changes
    if len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before is not after and before != after:
                changes += _changed(before, after, (*path, index))
        return changes
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    return [[[*path, start], old[start : len(old) - end], new[start : len(new) - end]]]


def _changed(old: Any, new: Any, path: tuple[str | int, ...]) -> list[Change]:
    if type(old) is type(new) and isinstance(old, dict | list):
        return between(old, new, path)
    return [[list(path), [old], [new]]]


def apply(state: dict[str, Any], changes: list[Change], backwards: bool = False) -> dict[str, Any]:
    """A new state, which shares with the old one all that did not change."""
    state = dict(state)
    try:
        for path, was, now in reversed(changes) if backwards else changes:
            expected, wanted = (now, was) if backwards else (was, now)
            holder: Any = state
            for key in path[:-1]:
                holder[key] = holder = copy.copy(holder[key])
            key = path[-1]
            if isinstance(holder, list):
                if holder[key : key + len(expected)] != expected or key > len(holder):
                    raise Mismatch
                holder[key : key + len(expected)] = wanted
            elif ([holder[key]] if key in holder else []) != expected:
                raise Mismatch
            elif wanted:
                holder[key] = wanted[0]
            else:
                del holder[key]
    except (LookupError, TypeError, ValueError):
        raise Mismatch from None
    return state
