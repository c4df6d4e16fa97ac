"""Checks a combatant's Lancer figures, and completes actions from their type and data."""

from typing import Any

import msgspec

from ...engine.base import dice
from ...engine.base.errors import Mistake, Mistakes
from ...engine.base.text import clean_name, match, pick, show, title, whole
from ...engine.ruleset.rules import COMPLETERS
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.schema.ruleset import Action, RulesetFile, Stat
from ...engine.schema.values import read_stat
from ...engine.state.fight import Combatant
from . import damage_dice, gear

# What an action's data may hold besides a weapon's figures.
SYSTEM_KEYS = {
    "system": Stat(""),
    "core_power": Stat(False),
    "overshield": Stat(0, least=0),
    "npc_damage": Stat(""),
}
_INVADE = "action.id if setting.invade_options_apart else 'invade'"


@registry.prepare("lancer.prepare")
def _prepare(ref: Referee, who: Combatant) -> None:
    stats = who.stats
    for id in ("gear", "wrecked", "recharging", "overcharge_track"):
        stats[id] = [show(item) for item in stats[id]]
    stats["spent"] = {name: whole(n, f"spent.{name}") for name, n in stats["spent"].items()}
    stats["traits"] = {name: show(text) for name, text in stats["traits"].items()}
    mistakes = Mistakes()
    for notation in stats["overcharge_track"]:
        with mistakes:
            _check_dice("overcharge_track", notation)
    for weapon in who.weapons:
        with mistakes.at(f"weapon {weapon['name']!r}"):
            _check_figures(ref.rules.file, weapon)
    for place, action in enumerate(who.actions):
        with mistakes.at(f"action {action.name!r}"):
            who.actions[place] = _completed(ref.rules.file, action)
    mistakes.refuse()


def _check_dice(key: str, notation: str) -> None:
    try:
        dice.parse(notation)
    except Mistake as error:
        raise Mistake(f"{key}: {error}") from None


def _check_figures(file: RulesetFile, figures: dict[str, Any]) -> None:
    for key in ("damage", "bonus"):
        for packet in gear.packets(figures.get(key, "")):
            if (parsed := dice.parse(packet.dice)).terms:
                damage_dice.doubled(parsed)  # A critical must be possible to roll too.
    if figures.get("heat_self"):
        _check_dice("heat_self", figures["heat_self"])
    if figures.get("inflicts"):
        names = {one.name or title(id): id for id, one in file.conditions.items()}
        names |= {id: id for id in file.conditions}
        found = match(figures["inflicts"], names)
        figures["inflicts"] = (
            names[found] if found else clean_name(figures["inflicts"], "the condition")
        )


def _from_data(file: RulesetFile, action: Action) -> Action:
    """A ruleset's or a feature's action with no `data` says all that it means by itself."""
    return _completed(file, action) if action.data or action.type == "invade" else action


COMPLETERS["lancer"] = _from_data


def _completed(file: RulesetFile, action: Action) -> Action:
    known = {id: stat for id, stat in file.weapon_stats.items() if not stat.state} | SYSTEM_KEYS
    data, mistakes = {}, Mistakes()
    for word, value in action.data.items():
        with mistakes:
            key = pick("key in data", word, known)
            data[key] = read_stat(key, known[key], value)
    with mistakes:
        _check_figures(file, data)
    mistakes.refuse()
    changes: dict[str, Any] = {"data": data}
    attack = action.attack or implied_attack(action, data)
    if action.type == "invade":
        usual = file.actions.get("invade", action).data
        data.setdefault("damage", usual.get("damage", ""))
        changes["counts_as"] = action.counts_as or _INVADE
    if attack == "save" and not data.get("save"):
        raise Mistake('it forces a save; name the skill, as in data = { save = "agility" }')
    tags = ["hostile"] if action.target == "enemy" or attack else []
    if attack:
        tags += ["attack"] * (attack != "save")
        tags += ["armed"] * (attack == "weapon" and "unarmed" not in action.tags)
        changes["attack"] = attack
        changes["target"] = "enemy" if action.target == "none" else action.target
        changes["targets"] = "lancer_most_targets()" if action.targets == 1 else action.targets
        if action.weapons or any(data.get(shape) for shape in gear.AREAS):
            changes["area"] = action.area or {a: f"lancer_area('{a}')" for a in gear.AREAS}
    if any(do.set == "trigger.resisted" for do in action.do):
        # It can only halve an attack that has not landed, so it says "before".
        earlier = {id: f"{id}-before" for id in action.windows}
        changes["windows"] = [
            early if early in file.windows else id for id, early in earlier.items()
        ]
    tags += purposes(action, data, attack)
    return msgspec.structs.replace(action, tags=sorted({*action.tags, *tags}), **changes)


def purposes(action: Action, data: dict[str, Any], attack: str) -> list[str]:
    """The tags by which opponents know what an action is for."""
    shields = bool(data.get("overshield")) and not attack
    found = {
        "save": attack == "save",
        "lock-on": any(do.apply == "lock-on" and do.to == "target" for do in action.do),
        "defence": shields or any(do.set == "trigger.resisted" for do in action.do),
        "support": shields and action.target == "ally",
    }
    return [tag for tag, fits in found.items() if fits]


def implied_attack(action: Action, data: dict[str, Any]) -> str:
    harms = data.get("damage") or data.get("inflicts")
    if action.type == "invade":
        return "tech"
    if harms and data.get("save"):
        return "save"
    if harms and action.type.endswith("tech"):
        return "tech"
    return "weapon" if harms or action.weapons else ""
