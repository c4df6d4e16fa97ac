"""The figures of an action that the editor offers."""

from msgspec.structs import replace

from ...engine.runtime.action_data import ACTION_DATA, ActionData
from ...engine.schema.ruleset import Action, RulesetFile, Stat
from . import gear, prepare

# In the order shown. With no damage and no condition, an action attacks nobody.
_FIRST: dict[str, str] = {
    "damage": "Such as: 4 kinetic, 2 burn. It takes an attack roll, unless there is a save.",
    "save": "Each target makes this save, in place of an attack roll. Passing halves the damage.",
    "inflicts": "A condition for whoever is hit or fails the save, such as prone or jammed.",
    "range": "In spaces. With 0, tech reaches as far as Sensors.",
    **{str(shape): f"The size of its {shape.title()}, or 0." for shape in gear.AREAS},
    "attack_bonus": "Added to its attack roll. A tech attack also has the Tech Attack bonus.",
    "recharge": "Once used, it is back on this or more on a d6 as a turn starts. 0: no Recharge.",
    "limited": "Its uses until a Full Repair. 0: no limit.",
}
_MORE = {
    "system": "The name under which System Trauma can destroy it.",
    "overshield": "For its user or, if its target is an ally, for that ally.",
    "core_power": "It spends core power.",
}
_NOT_FOR_ACTIONS = ("size", "mount", "profile_of", "npc_damage")


def _keys(file: RulesetFile) -> dict[str, Stat]:
    known = file.weapon_stats | prepare.SYSTEM_KEYS
    keys = {id: replace(known[id], about=about) for id, about in _FIRST.items() if id in known}
    keys |= {id: stat for id, stat in known.items() if id not in keys and not stat.state}
    keys |= {id: replace(known[id], about=about) for id, about in _MORE.items()}
    return {
        id: replace(stat, essential=id in _FIRST, default="" if id == "damage" else stat.default)
        for id, stat in keys.items()
        if id not in _NOT_FOR_ACTIONS
    }


def _revised(old: Action, new: Action) -> Action:
    """How it attacks is worked out again, unless it was said outright and still holds."""
    implied = [prepare.implied_attack(one, one.data) for one in (old, new)]
    saves = [bool(one.data.get("save")) for one in (old, new)]
    attack = new.attack
    if implied[0] != implied[1] and (attack == implied[0] or saves[0] != saves[1]):
        attack = ""
    if attack == "save" and not saves[1]:
        attack = ""
    followed = {*prepare.purposes(old, old.data, old.attack)}
    followed |= {"hostile", "attack", "armed"} if old.attack else set()
    new = replace(new, attack=attack, tags=[tag for tag in new.tags if tag not in followed])
    if old.attack and not (attack or implied[1]):
        return replace(new, target="none", targets=1, area={})
    return new


ACTION_DATA["lancer"] = ActionData(_keys, _revised)
