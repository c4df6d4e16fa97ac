from typing import get_origin, get_type_hints

from roundkeeper.games.lancer.weapons import ActionData, Weapon
from roundkeeper.storage import rulesets


def types_in(declared):
    return {key: get_origin(hint) or hint for key, hint in get_type_hints(declared).items()}


def types_of_stats():
    return {id: type(s.default) for id, s in rulesets.named("lancer").file.weapon_stats.items()}


def test_a_weapons_type_has_the_keys_and_types_of_the_rulesets_weapon_stats():
    assert types_in(Weapon) == {"name": str} | types_of_stats()


def test_action_data_agrees_with_the_weapon_stats_that_it_shares():
    own = {"system": str, "core_power": bool, "overshield": int, "npc_damage": str}
    assert types_in(ActionData).items() <= (types_of_stats() | own).items()
