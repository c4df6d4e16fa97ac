import pytest

from playing import fight, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.views import features, readout
from roundkeeper.importers import compcon


def holds(found, **wanted):
    assert {key: found.get(key) for key in wanted} == wanted


def card(session, width=76):
    lines = readout.sheet(session.ref, who(session, "Ada"), width)
    held = features.held(session.ref, who(session, "Ada"))
    lines += [[(f"{one.name} {one.about} {one.support}", "")] for one in held]
    return " ".join(" ".join("".join(text for text, _ in line) for line in lines).split())


def test_stats_follow_from_frame_level_skills_and_bonuses(hangar):
    mech = hangar.mech("mf_barbarossa", current_hp=0, current_structure=0)
    bonus = ["cb_superior_by_design"]
    pilot = hangar.pilot(mech, level=11, skills=[1, 6, 0, 6], core_bonuses=bonus)
    stats = hangar.ada(pilot).stats
    holds(stats, grit=6, hp=18, evasion=12, speed=5, heat_cap=16, save_target=16)
    holds(stats, limited_bonus=3, structure=4, resist=["explosive"])
    assert not hangar.one(pilot).warnings


@pytest.mark.parametrize(
    ("bonuses", "stat", "value"),
    [
        ([{"id": "hp", "val": "{grit}/2 + {ll}"}], "hp", 10 + 3 + 2 + 7),
        ([{"id": "hp", "val": 20, "replace": True}, {"id": "hp", "val": 1}], "hp", 20 + 3 + 2 + 1),
        ([{"id": "hp", "val": v, "overwrite": True} for v in (7, 9)], "hp", 9),
        ([{"id": "hp"}], "hp", 15),
        ([{"id": "armor", "val": 9}], "armor", 4),
        ([{"id": "size", "val": 5}], "size", 3),
        ([{"id": "attack", "val": 2, "weapon_types": ["Melee"]}], "attack", 3),
        ([{"id": "overcharge", "val": ["1", "1d3"]}], "overcharge_track", ["1", "1d3"]),
    ],
)
def test_bonuses(hangar, bonuses, stat, value):
    system = {"id": "x", "data": {"name": "Kit", "bonuses": bonuses}}
    pilot = hangar.pilot(hangar.mech(systems=[system]), level=5, skills=[1, 0, 0, 0])
    assert hangar.ada(pilot).stats[stat] == value


def test_a_size_step_up_from_a_half_is_one(hangar):
    pilot = hangar.pilot(hangar.mech("mf_goblin"), core_bonuses=["cb_fomorian_frame"])
    assert hangar.ada(pilot).stats["size"] == 1


def test_a_formula_is_never_run(hangar):
    system = {"id": "x", "data": {"name": "Kit", "bonuses": [{"id": "hp", "val": "len('ab')"}]}}
    found = hangar.one(hangar.pilot(hangar.mech(systems=[system])))
    assert found.entry["hp"] == 10
    assert "Kit's bonus to hp" in found.warnings[0]


def test_destroyed_gear_gives_nothing_until_it_is_repaired(hangar):
    mech = hangar.mech(systems=[{"id": "ms_personalizations", "destroyed": True}])
    session = hangar.fight(hangar.pilot(mech))
    assert who(session, "Ada").max["hp"] == 10
    play(session, "feature Ada Personalizations restore")
    assert who(session, "Ada").max["hp"] == 12


def test_the_active_mech_or_else_a_choice(hangar):
    mechs = hangar.mech(), hangar.mech("mf_drake", id="m2")
    for mark in ({"state": {"active_mech_id": "m2"}}, {"favorite_mech": "m2"}):
        holds(hangar.one(hangar.pilot(*mechs, **mark)).entry, name="Ada", armor=3)
    reading = hangar.read(hangar.pilot(*mechs, favorite_mech=""))
    assert reading.one_of
    assert [found.entry["name"] for found in reading.found] == ["Ada (Hull m1)", "Ada (Hull m2)"]
    assert len({found.origin for found in reading.found}) == 2


def test_the_origin_outlives_a_level_up_a_new_callsign_and_a_new_mech(hangar):
    later = hangar.pilot(hangar.mech("mf_drake", id="m2"), level=2, callsign="Countess")
    assert hangar.one(hangar.pilot()).origin == hangar.one(later).origin
    assert hangar.one(hangar.pilot()).origin != hangar.one(hangar.pilot(id="p2")).origin


def test_a_v3_export_uses_its_own_data_and_text(hangar):
    gun = {
        "name": "Own Rifle",
        "mount": "Heavy",
        "type": "Rifle",
        "damage": [{"type": "Energy", "val": "2d6+{grit}"}],
        "on_hit": {"detail": "<b>Dazzles</b> &amp; hums.<br>Twice."},
    }
    mech = hangar.mech(weapons=[{"id": "mw_assault_rifle", "data": gun}])
    data = {"EXPORT_TYPE": "Save Pilot", "data": hangar.pilot(mech, level=1, itemType="pilot")}
    text = card(hangar.fight(data))
    assert "Own Rifle 2d6+1 energy heavy rifle, effect not automated" in text
    assert "On hit: Dazzles & hums. Twice. assisted" in text


def test_profiles_share_one_load(hangar):
    mech = hangar.mech(weapons=[{"id": "mw_siege_cannon", "selectedProfile": 1}])
    script = """
        turn Ada
        do barrage at Rex with "Siege Cannon (Siege Mode)"
        miss
        expect Ada heat 4
    """
    first, second = who(hangar.fight(hangar.pilot(mech), script), "Ada").weapons
    holds(first, name="Siege Cannon", knockback=2, loaded=False)
    holds(second, ordnance=True, loaded=False)


def test_mods_and_bonuses_reach_only_their_weapons(hangar):
    rifle = {"id": "mw_assault_rifle", "mod": {"id": "wm_stabilizer_mod"}}
    blade = {"id": "mw_charged_blade", "mod": {"id": "wm_thermal_charge"}}
    mech = hangar.mech(weapons=[blade, rifle])
    mech["loadouts"][0]["mounts"][1]["bonus_effects"] = ["cb_overpower_caliber"]
    bonuses = ["cb_overpower_caliber", "cb_gyges_frame"]
    ada = hangar.ada(hangar.pilot(mech, core_bonuses=bonuses))
    holds(ada.weapons[0], range=0, threat=2, damage="1d3+3 energy")
    holds(ada.weapons[1], range=10 + 5, ordnance=True, reliable=2, threat=0)
    assert {(one.id, one.weapon) for one in ada.features if one.weapon} == {
        ("thermal-charge", "Charged Blade"),
        ("stabilizer-mod", "Assault Rifle"),
        ("overpower-caliber", "Assault Rifle"),
    }


def test_the_pilots_own_gear_and_unused_reserves_come_too(hangar):
    gun = {"id": "pg_medium_signature", "customDamageType": "Energy"}
    kit = {"armor": [{"id": "pg_assault_hardsuit"}], "weapons": [gun, None]}
    reserves = [{"id": "reserve_boosted_servos"}, {"id": "reserve_ammo", "used": True}]
    for own in ({"loadout": kit}, {"loadouts": [{}, kit], "active_index": 1}):
        ada = hangar.ada(hangar.pilot(reserves=reserves, **own))
        holds(ada.weapons[0], size="pilot", damage="2 energy", range=5)
        assert ada.built["reserves"] == ["Boosted servos"]
        assert "assault-hardsuit" in [one.id for one in ada.features]


def test_core_gear_keeps_our_rules_beside_the_exports_words(hangar):
    system = {
        "id": "ms_hunter_lock",
        "data": {"name": "HUNTER LOCK", "effect": "<i>Their</i> text."},
    }
    session = hangar.fight(hangar.pilot(hangar.mech(systems=[system])), "turn Ada")
    assert "Hunter Lock Their text." in card(session)
    play(session, "do hunter-lock at Rex")
    assert who(session, "Ada").actions == []


def test_a_build_names_the_gear_of_a_kept_pack(hangar):
    plating = {"name": "Yard Plating", "bonuses": [{"id": "hp", "val": "{grit}"}]}
    gun = {"name": "Yard Gun", "mount": "Main", "type": "Rifle", "on_hit": "The target is Slowed."}
    gun["damage"] = [{"type": "Energy", "val": 3}]
    compcon.keep_pack(hangar.pack(systems=[plating], weapons=[gun]))
    build = {"frame": "Everest", "level": 4, "systems": ["yard plating"]}
    build["weapons"] = ["Yard Gun", "yd__mw_yard_gun"]
    ada = who(fight("lancer", player("Ada", build=build)), "Ada")
    assert ada.max["hp"] == 10 + 2 + 2
    assert [one.weapon for one in ada.features if one.weapon] == ["Yard Gun", "Yard Gun 2"]


def test_the_build_of_a_pilot_with_gear_that_no_pack_has_can_be_changed(hangar):
    own = {"id": "x", "data": {"name": "Kit", "bonuses": [{"id": "hp", "val": "{grit}"}]}}
    pilot = hangar.pilot(hangar.mech(weapons=["mw_odd"], systems=[own]), talents={"t_odd": 2})
    ada = who(hangar.fight(pilot, "set Ada level 4"), "Ada")
    assert (ada.max["hp"], ada.weapons[0]["name"]) == (10 + 2 + 2, "mw_odd")


def test_auxiliaries_on_one_mount_fire_together(hangar):
    slot = [{"weapon": {"id": "mw_pistol"}}]
    mech = hangar.mech(loadout={"mounts": [{"mount_type": "Flex", "slots": slot, "extra": slot}]})
    script = "turn Ada\ndo skirmish at Rex with Pistol and Pistol 2\nhit 2\nhit 3\nexpect Rex hp 35"
    assert "Pistol 2" in hangar.fight(hangar.pilot(mech), script).played


@pytest.mark.parametrize(("bonuses", "names"), [([], []), (["cb_integrated_weapon"], ["Pistol"])])
def test_a_mount_counts_only_when_earned(hangar, bonuses, names):
    mech = hangar.mech(loadout={"integratedWeapon": {"slots": [{"weapon": {"id": "mw_pistol"}}]}})
    weapons = hangar.ada(hangar.pilot(mech, core_bonuses=bonuses)).weapons
    assert [weapon["name"] for weapon in weapons] == names


def test_a_later_exclusive_rank_replaces_the_earlier(hangar):
    found = hangar.one(hangar.pilot(talents={"t_engineer": 2}))
    assert [weapon["name"] for weapon in found.entry["weapons"]] == ["Prototype Weapon II"]


def test_the_owners_choices_for_a_prototype(hangar):
    own = {"id": "mw_prototype_1", "customDamageType": "Energy", "maxUseOverride": 7}
    found = hangar.one(hangar.pilot(hangar.mech(weapons=[own])))
    holds(found.entry["weapons"][0], damage="1d6+2 energy", limited=7)
    assert not found.warnings


def test_unknown_items_are_named_and_reported(hangar):
    mech = hangar.mech(weapons=[{"id": "mw_odd", "mod": {"id": "wm_odd"}}], systems=["ms_odd"])
    more = {"core_bonuses": ["cb_odd"], "brews": [{"LcpName": "Yard"}]}
    pilot = hangar.pilot(mech, talents={"t_odd": 1}, **more)
    script = "turn Ada\ndo skirmish at Rex\nhit 5\nexpect Rex hp 35"
    text, warnings = card(hangar.fight(pilot, script), 32), hangar.one(pilot).warnings
    for id in ("mw_odd", "wm_odd", "ms_odd", "t_odd", "cb_odd"):
        assert id in text
        assert any(id in warning and "Yard" in warning for warning in warnings)


def test_an_unknown_frame_names_the_pack(hangar):
    odd, brews = hangar.mech("mf_odd"), [{"LcpName": "Yard"}]
    with pytest.raises(BadFile, match=r"frame mf_odd is unknown.*Yard.*--pack"):
        hangar.read(hangar.pilot(odd, brews=brews))
    reading = hangar.read(hangar.pilot(odd, hangar.mech(id="m2"), brews=brews))
    assert len(reading.found) == 1
    assert "mf_odd" in reading.warnings[0]


def test_odd_names_stay_text(hangar):
    system = {
        "id": "x",
        "data": {"name": "[/]\x1b" + "x" * 200, "actions": [{"activation": "Full"}]},
    }
    session = hangar.fight(hangar.pilot(hangar.mech(systems=[system, system | {"id": "y"}])))
    assert len({action.name for action in who(session, "Ada").actions if "[/]" in action.name}) == 2
