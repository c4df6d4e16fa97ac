"""The players' side, kept from one fight to the next with its damage, heat and ammo."""

import copy
from pathlib import Path
from typing import Any

import tomli_w

from ..engine.base.errors import Mistake
from ..engine.combat.results import SAFE
from ..engine.editing import enlist, listed_weapons
from ..engine.editing.scene import FLED
from ..engine.effects import pools
from ..engine.runtime import registry
from ..engine.runtime.referee import Referee
from ..engine.schema.values import default_of
from ..engine.state.fight import Combatant
from . import files, places


def path(ruleset: str) -> Path:
    return places.home() / "parties" / f"{places.stem(Path(ruleset).stem)}.toml"


def members(ruleset: str) -> list[dict[str, Any]]:
    found = files.read_toml(path(ruleset)).get("combatant", []) if path(ruleset).is_file() else []
    return [entry for entry in found if isinstance(entry, dict)] if isinstance(found, list) else []


def of(ref: Referee) -> list[Combatant]:
    """Those in a fight who go on to the next."""
    ours = [who for who in ref.fight.combatants if who.side == ref.home_side]
    return [who for who in ours if not (who.summoned or who.guest)]


def as_it_stands(ref: Referee) -> list[dict[str, Any]]:
    """An entry for each, with only what outlasts the fight."""
    file, entries = ref.rules.file, []
    ref = Referee(ref.rules, copy.deepcopy(ref.fight))
    for who in ref.fight.combatants:
        who.out = "" if who.out in (SAFE, FLED) else who.out
    if regroup := registry.regroup.get(file.procedures.module):
        regroup(ref)
    for who in of(ref):
        entry: dict[str, Any] = enlist.template_of(who) | ({"out": who.out} if who.out else {})
        entry |= {id: default_of(stat) for id, stat in file.stats.items() if not stat.carried}
        fresh = {id: default_of(stat) for id, stat in file.weapon_stats.items() if not stat.carried}
        entry |= {"weapons": [one | fresh for one in entry["weapons"]]} if who.weapons else {}
        entry["max"] = {id: most for id, most in who.max.items() if file.stats[id].carried}
        for pool in file.pools.values():
            if pool.stat:
                entry[pool.stat] = entry["max"][pool.stat] = who.max[pool.stat]
        entry["effects"] = [
            {"name": effect.name, "value": effect.value, "note": effect.note}
            for effect in who.effects
            if not effect.until
            and effect.name in ref.rules.conditions
            and ref.rules.conditions[effect.name].carried
        ]
        entry.pop("arrives", None)
        if used := pools.carried(ref, who):
            entry["used"] = used
        entries.append(listed_weapons.by_name(ref.rules, entry))
    return entries


def keep(ref: Referee) -> list[str]:
    """Store the party as it stands, and return its names. The one it replaces goes to the trash."""
    if not (entries := as_it_stands(ref)):
        raise Mistake("nobody is in the fight, so there is no party to keep")
    target = path(ref.fight.ruleset)
    if target.exists():
        files.to_trash(target, keep_original=True)
    head = tomli_w.dumps({"name": "Party", "ruleset": ref.fight.ruleset})
    files.write(target, head + "".join(map(files.combatant_toml, entries)))
    return [entry["name"] for entry in entries]
