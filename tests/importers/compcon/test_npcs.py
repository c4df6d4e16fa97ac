import pytest

from playing import odds, who
from roundkeeper.engine.base.errors import BadFile

CLASS = {
    "id": "c",
    "name": "Sentry",
    "role": "defender",
    "stats": {
        "hp": [9, 11, 13],
        "evasion": [7, 8, 9],
        "sys": [1, 2, 3],
        "sizes": [[0.5], [1], [2]],
    },
}
GUN = {
    "id": "gun",
    "name": "Twin Lance",
    "type": "Weapon",
    "weapon_type": "Heavy Cannon",
    "attacks": [1, 1, 2],
    "attack_bonus": [1, 2, 3],
    "accuracy": [-1, -1, -1],
    "damage": [{"type": "Energy", "damage": [3, 5, 7]}],
    "range": [{"type": "Line", "val": 8}],
    "tags": [{"id": "tg_reliable", "val": "{1/2/3}"}, {"id": "tg_recharge", "val": 6}],
}
SPIKE = {
    "id": "spike",
    "name": "Spike",
    "type": "Tech",
    "tech_type": "Full",
    "attack_bonus": [2, 4, 6],
    "effect": "{2/3/4} heat.",
}
HULL = {"id": "hull", "name": "Thick Hull", "type": "Trait", "bonus": {"hp": 5}}


def v3(tier, *features, **more):
    own = {"npcType": "unit", "name": "Ada", "tier": tier, "class": {"id": "c", "data": CLASS}}
    return own | {"features": [{"id": "f", "data": one} for one in features]} | more


def v2(**more):
    stats = {
        "hp": 11,
        "evade": 8,
        "speed": 4,
        "bonuses": {"hp": 5},
        "overrides": {"speed": 2, "hp": 0},
    }
    items = [{"itemID": "gun", "tier": 3}, {"itemID": "hull", "tier": 2}]
    return {"name": "Ada", "class": "c", "tier": 2, "stats": stats, "items": items} | more


@pytest.mark.parametrize(("tier", "hp", "size", "attacks"), [(1, 14, 0.5, 1), (3.0, 18, 2, 2)])
def test_a_v3_npc_is_read_at_its_tier(hangar, tier, hp, size, attacks):
    stale = {"stats": {"max": {"hp": 9}}}
    ada = who(hangar.fight(v3(tier, GUN, HULL, combat_data=stale)), "Ada")
    assert (ada.kind, ada.stats["hp"], ada.stats["size"]) == ("npc", hp, size)
    wanted = {"damage": f"{1 + 2 * tier:g} energy", "attack_bonus": tier, "reliable": tier}
    wanted |= {"attacks": attacks, "inaccurate": 1, "recharge": 6, "line": 8, "size": "heavy"}
    assert wanted.items() <= ada.weapons[0].items()


def test_a_tech_attack_has_the_features_bonus_alone(hangar):
    session = hangar.fight(v3(2, SPIKE), "turn Ada")
    (spike,) = who(session, "Ada").actions
    assert (spike.type, spike.about) == ("full-tech", "3 heat.")
    assert odds(session, "spike at Rex")[0].chance == pytest.approx(17 / 20)  # d20+4 against 8.


def test_templates_give_ranks_and_turns(hangar):
    bonuses = [{"id": "activations", "val": 1}, {"id": "activations_pct", "val": 4}]
    templates = [{"id": "t", "data": {"name": "ULTRA"}}]
    entry = hangar.one(v3(1, {"name": "Boss", "bonuses": bonuses}, templates=templates)).entry
    assert (entry["ultra"], entry["activations"], entry["extra_turn_at"]) == (True, 2, 4)


def test_a_v2_npc_takes_features_from_a_pack_and_counts_bonuses_once(hangar):
    found = hangar.one(v2(), hangar.pack(npcc_sentry=[CLASS, GUN], npc_features=[HULL]))
    assert [found.entry[id] for id in ("hp", "evasion", "speed")] == [16, 8, 2]
    assert found.entry["weapons"][0]["damage"] == "7 energy"
    assert not found.warnings


def test_a_v2_npc_with_no_pack_keeps_its_stats_and_names_its_features(hangar):
    found = hangar.one(v2())
    assert (found.entry["hp"], list(found.entry["traits"])) == (16, ["gun", "hull"])
    assert found.entry["weapons"][0]["name"] == "Unknown weapon"
    assert len(found.warnings) == 3


def test_a_list_of_npcs_gives_them_all(hangar):
    reading = hangar.read([v2(id="a"), v3(1, id="b")])
    assert (len(reading.found), reading.one_of) == (2, False)


def test_an_npc_with_no_stats_asks_for_its_pack(hangar):
    with pytest.raises(BadFile, match=r"no known class.*--pack"):
        hangar.read(v2(stats={}))
