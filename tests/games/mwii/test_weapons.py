from typing import get_type_hints

from games.mwii.units import armed, battle
from playing import who
from roundkeeper.games.mwii.weapons import Weapon


def test_the_type_of_a_weapon_is_what_the_ruleset_declares():
    stats = battle().rules.file.weapon_stats
    declared = {"name": str} | {id: type(stat.default) for id, stat in stats.items()}
    assert get_type_hints(Weapon) == declared


def test_every_weapon_of_the_catalogue_is_carried_with_that_type():
    for entry in battle().rules.file.weapons.values():
        (weapon,) = who(battle(armed(entry["name"])), "A").weapons
        assert {key: type(value) for key, value in weapon.items()} == get_type_hints(Weapon)
