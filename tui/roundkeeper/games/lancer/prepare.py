"""Checks a combatant's Lancer figures, and completes its own actions from their type and data."""

from typing import Any

import msgspec

from ...engine.base import dice
from ...engine.base.errors import Mistake
from ...engine.base.text import pick, show, whole
from ...engine.editing import enlist
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.schema.ruleset import Action, Stat
from ...engine.schema.values import read_stat
from ...engine.state.fight import Combatant
from . import damage_dice, gear

# What an action's data may hold besides a weapon's figures.
_SYSTEM_KEYS = {"system": Stat(""), "core_power": Stat(False), "overshield": Stat(0, least=0)}
_INVADE = "action.id if setting.invade_options_apart else 'invade'"


@registry.prepare("lancer.prepare")
def _prepare(ref: Referee, who: Combatant) -> None:
    stats = who.stats
    for id in ("gear", "wrecked", "recharging", "overcharge_track"):
        stats[id] = [show(item) for item in stats[id]]
    stats["spent"] = {name: whole(n, f"spent.{name}") for name, n in stats["spent"].items()}
    stats["traits"] = {name: show(text) for name, text in stats["traits"].items()}
    for notation in stats["overcharge_track"]:
        _check_dice("overcharge_track", notation)
    for weapon in who.weapons:
        try:
            _check_figures(ref, weapon)
        except Mistake as error:
            raise Mistake(f"weapon {weapon['name']!r}: {error}") from None
    for place, action in enumerate(who.actions):
        try:
            who.actions[place] = _completed(ref, action)
        except Mistake as error:
            raise Mistake(f"action {action.name!r}: {error}") from None


def _check_dice(key: str, notation: str) -> None:
    try:
        dice.parse(notation)
    except Mistake as error:
        raise Mistake(f"{key}: {error}") from None


def _check_figures(ref: Referee, figures: dict[str, Any]) -> None:
    for key in ("damage", "bonus"):
        for packet in gear.packets(figures.get(key, "")):
            if (parsed := dice.parse(packet.dice)).terms:
                damage_dice.doubled(parsed)  # A critical must be possible to roll too.
    if figures.get("heat_self"):
        _check_dice("heat_self", figures["heat_self"])
    if figures.get("inflicts"):
        figures["inflicts"] = enlist.condition_named(ref.rules, figures["inflicts"])


def _completed(ref: Referee, action: Action) -> Action:
    weapon_stats = ref.rules.file.weapon_stats
    known = {id: stat for id, stat in weapon_stats.items() if not stat.state} | _SYSTEM_KEYS
    data = {}
    for word, value in action.data.items():
        key = pick("key in data", word, known)
        data[key] = read_stat(key, known[key], value)
    _check_figures(ref, data)
    changes: dict[str, Any] = {"data": data}
    attack = action.attack or _implied_attack(action, data)
    if action.type == "invade":
        data.setdefault("damage", ref.rules.file.actions["invade"].data["damage"])
        changes["counts_as"] = action.counts_as or _INVADE
    if attack == "save" and not data.get("save"):
        raise Mistake('it forces a save; name the skill, as in data = { save = "agility" }')
    tags = ["hostile"] if action.target == "enemy" or attack else []
    if attack:
        tags += {"weapon": ["attack", "armed"], "save": []}.get(attack, ["attack"])
        changes["attack"] = attack
        changes["target"] = "enemy" if action.target == "none" else action.target
        changes["targets"] = "lancer_most_targets()" if action.targets == 1 else action.targets
        if action.weapons or any(data.get(shape) for shape in gear.AREAS):
            changes["area"] = action.area or ref.rules.file.actions["skirmish"].area
    tags += _purposes(action, data, attack)
    return msgspec.structs.replace(action, tags=sorted({*action.tags, *tags}), **changes)


def _purposes(action: Action, data: dict[str, Any], attack: str) -> list[str]:
    """The tags by which opponents know what an action is for."""
    shields = bool(data.get("overshield")) and not attack
    found = {
        "save": attack == "save",
        "lock-on": any(do.apply == "lock-on" and do.to == "target" for do in action.do),
        "defence": shields or any(do.set == "trigger.resisted" for do in action.do),
        "support": shields and action.target == "ally",
    }
    return [tag for tag, fits in found.items() if fits]


def _implied_attack(action: Action, data: dict[str, Any]) -> str:
    harms = data.get("damage") or data.get("inflicts")
    if action.type == "invade":
        return "tech"
    if harms and data.get("save"):
        return "save"
    if harms and action.type.endswith("tech"):
        return "tech"
    return "weapon" if harms or action.weapons else ""
