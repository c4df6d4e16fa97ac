"""Carries the GM's edits of an imported entry over to a newer import of it."""

from typing import Any

from ..engine.base.text import show
from ..engine.editing import enlist
from ..engine.runtime.referee import Referee
from .mtf import upgrade

Entry = dict[str, Any]


def merged(ref: Referee, base: Entry, edited: Entry, new: Entry) -> tuple[Entry, list[str]]:
    """`new` with what `edited` changed in `base`, and a line for each thing that both changed."""
    base, edited, new = (enlist.our_keys(ref.rules, entry) for entry in (base, edited, new))
    if edited == base:
        return new, []
    base, edited, nicknames, clashes = upgrade.aligned(ref.rules, base, edited, new)
    # The editor writes defaults out in full. Compared as built, those do not pass for edits.
    was, mine, theirs = (enlist.template_of(enlist.build(ref, e)) for e in (base, edited, new))
    result: Entry = dict(new)
    for key in base | edited:
        if edited.get(key) != base.get(key) and mine.get(key) != was.get(key):
            result[key] = _merge(was.get(key), mine.get(key), theirs.get(key), key, clashes)
    # What has been merged is as features leave it, so they must not change it a second time.
    final = {key for key in result if result[key] is not new.get(key)}
    changed = theirs.get("changed", {}).items()
    result["changed"] = {key: one for key, one in changed if _key_of(key) in final} or None
    result = {key: value for key, value in result.items() if value is not None}
    return upgrade.nicknamed(result, nicknames) if nicknames else result, clashes


def _key_of(figure: str) -> str:
    """The key of an entry that holds 'speed', 'max.hp' or 'weapon.NAME.range'."""
    return "weapons" if figure.startswith("weapon.") else figure.removeprefix("max.")


def _name_of(item: object) -> str | None:
    if not isinstance(item, dict):
        return None
    return f"{item['id']} {item.get('weapon', '')}".strip() if "id" in item else item.get("name")


def _by_name(value: object) -> Entry | None:
    items = [] if value is None else value
    if not isinstance(items, list) or not all(map(_name_of, items)):
        return None
    named = {str(_name_of(item)): item for item in items}
    return named if len(named) == len(items) else None


def _merge(was: Any, mine: Any, theirs: Any, where: str, clashes: list[str]) -> Any:
    """None stands for a part that is not there."""
    if mine == was:
        return theirs
    if theirs in (was, mine):
        return mine
    three = (was, mine, theirs)
    if isinstance(mine, dict) and isinstance(theirs, dict):
        was = was if isinstance(was, dict) else {}
        parts = {
            key: _merge(was.get(key), mine.get(key), theirs.get(key), f"{where} {key}", clashes)
            for key in theirs | mine
        }
        return {key: part for key, part in parts.items() if part is not None}
    if None not in (named := [_by_name(value) for value in three]):
        return list(_merge(named[0], named[1], named[2], where, clashes).values())
    if where in ("grants", "free_actions") or (where == "features" and not was):
        was, mine, theirs = (value or [] for value in three)
        both = [*theirs, *(i for i in mine if i not in theirs)]
        return [i for i in both if i not in was or (i in mine and i in theirs)]
    if mine is None:
        clashes.append(f"{where} stays out, as you took it out")
    elif theirs is None:
        clashes.append(f"kept {where}, which you edited; the file no longer has it")
    else:
        clashes.append(f"kept your {where} ({show(mine)[:40]}); the file has {show(theirs)[:40]}")
    return mine
