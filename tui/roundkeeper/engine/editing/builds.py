"""Turns a combatant's `build` into its keys, and changes the build of one that is in a fight."""

from typing import Any

from ..base.errors import Mistake, Mistakes
from ..base.text import is_number, match, show, slug
from ..ruleset.rules import Rules
from ..runtime.builders import BUILDERS, Build, Builder, Entry
from ..schema.values import plain_data

_LISTS = ("weapons", "actions", "features")


def builders(rules: Rules) -> list[Builder]:
    return [BUILDERS[name] for name in rules.file.procedures.builds if name in BUILDERS]


def builder_of(rules: Rules, build: object) -> Builder:
    known = builders(rules)
    if not known:
        raise Mistake(f"{rules.file.name} has no builds; give its stats instead")
    if not isinstance(build, dict):
        raise Mistake(f'it must be a table, like {{ {known[0].key} = "…" }}')
    found = [one for one in known if match(one.key, build)]
    if len(found) != 1:
        keys = " or a ".join(one.key for one in found or known)
        raise Mistake(f"it takes a {keys}, not both" if found else f"it needs a {keys}; add one")
    return found[0]


def expanded(rules: Rules, given: Entry) -> Entry:
    """The keys that its `build` makes, with those written beside it on top."""
    given = dict(given)
    build, mistakes, made = given.pop("build"), Mistakes("build"), {}
    stats = {id: value for id, value in given.items() if id in rules.file.stats}
    with mistakes:
        made = builder_of(rules, build).make(rules, plain_data(build, "it"), stats)
    mistakes.refuse()
    for key, value in given.items():
        ours = made.get(key)
        if key in _LISTS and isinstance(ours, list) and isinstance(value, list):
            value = [*ours, *value]
        elif isinstance(ours, dict) and isinstance(value, dict) and key != "built":
            value = ours | value
        made[key] = made[key] if key == "built" else value
    return made


def with_typed(rules: Rules, build: Build, typed: dict[str, str]) -> tuple[Build, dict[str, str]]:
    """`build` with those of the `typed` keys that are a build's, and the rest."""
    named = {one.key: typed[key] for one in builders(rules) if (key := match(one.key, typed))}
    if not (build := build | named):
        return {}, typed
    fields = {field.key: field for field in builder_of(rules, build).fields(rules, build)}
    rest = {}
    for word, text in typed.items():
        field = fields.get(match(word, fields) or "")
        # A list of names and a stat may share a word.
        if field is None or (field.many and is_number(text) and match(word, rules.file.stats)):
            rest[word] = text
            continue
        build.pop(match(word, build) or "", None)
        names = [name.strip() for name in text.split(",") if name.strip()]
        build[field.key] = names if field.many else text
    return build, rest


def carried_over(rules: Rules, was: Entry, now: Entry, new: Entry) -> Entry:
    """`new`, with all that play and the GM did to make `now` out of `was`.

    Each is a combatant's keys, without the changes that its features make.
    """
    found = now | {"built": new["built"]}
    for key in (*rules.file.stats, "kind", "notes", "role", "grants", "free_actions"):
        if key in new or key in was:
            found[key] = _merged(was.get(key), now.get(key), new.get(key))
    found["max"] = _merged(was.get("max", {}), now.get("max", {}), new.get("max", {}))
    for id, stat in rules.file.stats.items():
        if isinstance(found[id], int | float) and stat.least is not None:
            found[id] = max(found[id], stat.least)
    for key in _LISTS:
        before, held, after = (_by_name(one.get(key, [])) for one in (was, now, new))
        found[key] = list(_merged(before, held, after, deep=key != "actions").values())
    weapons = {"", *(weapon["name"] for weapon in found["weapons"])}
    found["features"] = [one for one in found["features"] if one.get("weapon", "") in weapons]
    return {key: value for key, value in found.items() if value is not None}


def _by_name(listed: list[Entry]) -> dict[str, Entry]:
    return {
        f"{slug(show(one.get('id') or one['name']))} {one.get('weapon', '')}": one for one in listed
    }


def _merged(was: Any, now: Any, new: Any, deep: bool = True) -> Any:
    """A number keeps its distance from the build's, and so keeps the damage taken."""
    if now == was:
        return new
    if all(type(one) in (int, float) for one in (was, now, new)):
        return new + now - was
    if not all(isinstance(one, dict) for one in (was, now, new)):
        return now
    found = {}
    for key in new | now:
        if key in was and not (key in now and key in new):
            continue  # The GM took it out, or the new build has.
        if key in now and key in new:
            whole = not deep or key == "own"
            mine = new[key] if now[key] == was.get(key) else now[key]
            found[key] = mine if whole else _merged(was.get(key), now[key], new[key])
        else:
            found[key] = (new | now)[key]
    return found
