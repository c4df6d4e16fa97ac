"""The players' side, kept from one fight to the next with its damage, heat and ammo."""

import copy
import os
from pathlib import Path, PureWindowsPath
from typing import Any

from ..engine.base.errors import Mistake
from ..engine.combat.results import FLED, SAFE
from ..engine.editing import enlist, listed_weapons
from ..engine.effects import pools
from ..engine.runtime import registry
from ..engine.runtime.referee import Referee
from ..engine.schema.values import default_of
from ..engine.state.fight import Combatant
from . import files, places, rulesets
from .settings import with_key


def _by_name(ruleset: str) -> Path:
    return places.home() / "parties" / f"{places.stem(PureWindowsPath(ruleset).stem)}.toml"


def own_path(ruleset: str) -> Path:
    """House rules in a folder of the GM's have their party beside them, to move with them."""
    folder, usual = Path(ruleset).parent, _by_name(ruleset)
    ours = (places.home() / "rulesets").resolve()
    if not os.path.isabs(ruleset) or folder == ours or not os.access(folder, os.W_OK):
        return usual
    return folder / "parties" / usual.name


def path(ruleset: str) -> Path:
    """Where it is read from. Until house rules have their own, the one of their name serves."""
    beside = Path(ruleset).parent / "parties" / _by_name(ruleset).name
    found = [own_path(ruleset), *[beside] * os.path.isabs(ruleset), _by_name(ruleset)]
    return next(filter(os.path.isfile, found), found[0])


def doubt(ruleset: str) -> str:
    """Says so if the party that serves was kept under other rules, which are still there."""
    if (kept := path(ruleset)) != _by_name(ruleset) or not kept.is_file():
        return ""
    theirs = str(files.read_toml(kept).get("ruleset", ruleset))
    gone = rulesets.is_whole_path(theirs) and not os.path.exists(theirs)
    if gone or theirs == ruleset or not rulesets.is_whole_path(ruleset):
        return ""
    return f"its party was kept under the rules {theirs}; keep one from a fight under these"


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
    """Store the party as it stands, and return its names."""
    if not (entries := as_it_stands(ref)):
        raise Mistake("nobody is in the fight, so there is no party to keep")
    text = 'name = "Party"\nruleset = ""\n' + "".join(map(files.combatant_toml, entries))
    put(ref.fight.ruleset, text)
    return [entry["name"] for entry in entries]


def put(ruleset: str, text: str) -> Path:
    """Make `text` the party of these rules. The one that it replaces goes to the trash."""
    target = own_path(ruleset)
    named = ruleset if target == _by_name(ruleset) else rulesets.as_named_in(target.parent, ruleset)
    new = with_key(text, "ruleset", files.quoted(named)).encode()
    files.must_fit(target, [new], files.TYPED_FILE)
    if target.exists():
        # It says whose it was, which is how it finds its way back.
        old = files.read_bytes(target, files.SAVE_FILE).decode("utf-8-sig", "surrogateescape")
        old = with_key(old, "ruleset", files.quoted(ruleset))
        trashed = places.unused(places.home() / "trash" / "parties", target.stem)
        files.write(trashed, old.encode(errors="surrogateescape"))
    files.write(target, new)
    return target
