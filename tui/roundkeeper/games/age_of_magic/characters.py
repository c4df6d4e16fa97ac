"""Completes and checks a character."""

from typing import Any

from ...engine.base.errors import Mistake, Mistakes
from ...engine.base.text import pick, slug
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.schema.ruleset import Stat
from ...engine.schema.values import read_stat
from ...engine.state.fight import Combatant
from . import arms, wounds
from .shapes import carried

_SCORE = Stat(halves=True)


def _scores(what: str, table: dict[str, Any]) -> dict[str, float]:
    return {slug(key): read_stat(f"{what}.{key}", _SCORE, value) for key, value in table.items()}


@registry.prepare("age-of-magic.prepare")
def _prepare(ref: Referee, who: Combatant) -> None:
    stats, places = who.stats, ref.rules.file.tables["aim_attack"]
    stats["skills"] = _scores("skills", stats["skills"])
    stats["armour_at"] = {
        pick("location in armour_at", place, places): value
        for place, value in _scores("armour_at", stats["armour_at"]).items()
    }
    wounds.reckon(ref, who)
    for weapon in carried(who):
        weapon["skill"] = slug(weapon["skill"])
        if weapon["item"]:
            items = dict.fromkeys(map(arms.item, carried(who)))
            weapon["item"] = pick("item", weapon["item"], items)
        if weapon["shield"] + weapon["missile"] + weapon["unarmed"] > 1:
            raise Mistake(f"weapon {weapon['name']!r}: keep one of shield, missile and unarmed")
    for action in who.actions:
        _check_figures(ref, action.name, action.data)
    who.grants += [
        id for id in _called_for(who) if id in ref.rules.actions and id not in who.grants
    ]


def _check_figures(ref: Referee, name: str, data: dict[str, Any]) -> None:
    """A character's own attack has a weapon's figures, and its own defence a bonus."""
    known = ref.rules.file.weapon_stats | {"bonus": _SCORE}
    mistakes = Mistakes(f"action {name!r}, data")
    for key in list(data):
        with mistakes:
            id, value = pick("figure", key, known), data.pop(key)
            data[id] = read_stat(id, known[id], value)
    mistakes.refuse()


def _called_for(who: Combatant) -> list[str]:
    """The maneuvers that come with the weapons carried."""
    found = []
    if any(weapon["missile"] for weapon in carried(who)):
        found += ["snapshot-fire", "set-and-aim", "aimed-fire"]
    if any(weapon["thrown"] for weapon in carried(who)):
        found.append("throw-weapon")
    if any(w["lodged_in"] or (w["type"] == "impaling" and not w["missile"]) for w in carried(who)):
        found.append("pull-free")
    return found
