import pytest

from playing import who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.views import readout


def holds(found, **wanted):
    assert {key: found.get(key) for key in wanted} == wanted


def card(session, width=76):
    lines = readout.sheet(session.ref, who(session, "Ada"), width)
    return " ".join(" ".join("".join(text for text, _ in line) for line in lines).split())


def test_stats_follow_from_frame_level_skills_and_bonuses(hangar):
    mech = hangar.mech("mf_barbarossa", current_hp=0, current_structure=0)
    bonus = ["cb_superior_by_design"]
    found = hangar.one(hangar.pilot(mech, level=11, skills=[1, 6, 0, 6], core_bonuses=bonus))
    holds(found.entry, grit=6, hp=18, evasion=12, speed=5, heat_cap=16, save_target=16)
    holds(found.entry, limited_bonus=3, structure=4, resist=["explosive"], immune=["impaired"])
    assert not found.warnings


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
    assert hangar.one(pilot).entry[stat] == value


def test_a_size_step_up_from_a_half_is_one(hangar):
    pilot = hangar.pilot(hangar.mech("mf_goblin"), core_bonuses=["cb_fomorian_frame"])
    assert hangar.one(pilot).entry["size"] == 1


def test_a_formula_is_never_run(hangar):
    system = {"id": "x", "data": {"name": "Kit", "bonuses": [{"id": "hp", "val": "len('ab')"}]}}
    found = hangar.one(hangar.pilot(hangar.mech(systems=[system])))
    assert found.entry["hp"] == 10
    assert "Kit's bonus to hp" in found.warnings[0]


def test_destroyed_gear_gives_nothing(hangar):
    mech = hangar.mech(systems=[{"id": "ms_personalizations", "destroyed": True}])
    holds(hangar.one(hangar.pilot(mech)).entry, hp=10, wrecked=["Personalizations"])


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
    assert "On hit: Dazzles & hums. Twice." in text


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
    mech = hangar.mech(weapons=[rifle, blade])
    mech["loadouts"][0]["mounts"][0]["bonus_effects"] = ["cb_auto_stabilizing_hardpoints"]
    bonuses = ["cb_neurolink_targeting", "cb_gyges_frame"]
    entry = hangar.one(hangar.pilot(mech, core_bonuses=bonuses)).entry
    holds(entry["weapons"][0], range=10 + 5 + 3, ordnance=True, reliable=2, accurate=1, threat=None)
    holds(entry["weapons"][1], range=None, threat=2, damage="1d3+3 energy", accurate=None)
    holds(entry["actions"][0]["data"], limited=3, tags=["adds 1d6 explosive"])


def test_auxiliaries_on_one_mount_fire_together(hangar):
    slot = [{"weapon": {"id": "mw_pistol"}}]
    mech = hangar.mech(loadout={"mounts": [{"mount_type": "Flex", "slots": slot, "extra": slot}]})
    script = "turn Ada\ndo skirmish at Rex with Pistol and Pistol 2\nhit 2\nhit 3\nexpect Rex hp 35"
    assert "Pistol 2" in hangar.fight(hangar.pilot(mech), script).played


@pytest.mark.parametrize(
    ("bonuses", "name"), [([], "No weapon"), (["cb_integrated_weapon"], "Pistol")]
)
def test_a_mount_counts_only_when_earned(hangar, bonuses, name):
    mech = hangar.mech(loadout={"integratedWeapon": {"slots": [{"weapon": {"id": "mw_pistol"}}]}})
    (weapon,) = hangar.one(hangar.pilot(mech, core_bonuses=bonuses)).entry["weapons"]
    assert weapon["name"] == name


def test_a_later_exclusive_rank_replaces_the_earlier(hangar):
    found = hangar.one(hangar.pilot(talents={"t_engineer": 2}))
    assert [weapon["name"] for weapon in found.entry["weapons"]] == ["Prototype Weapon II"]
    assert len(found.warnings) == 2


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


def test_the_card_says_what_is_not_automated(hangar):
    mech = hangar.mech(systems=["ms_ferrous_lash", "ms_personalizations"])
    text = card(hangar.fight(hangar.pilot(mech)), 32)
    assert "Ferrous Lash quick not automated" in text
    assert "not automated unless counted Personalizations Counted: HP +2" in text


def test_odd_names_stay_text(hangar):
    system = {
        "id": "x",
        "data": {"name": "[/]\x1b" + "x" * 200, "actions": [{"activation": "Full"}]},
    }
    session = hangar.fight(hangar.pilot(hangar.mech(systems=[system, system])))
    assert len({action.name for action in who(session, "Ada").actions if "[/]" in action.name}) == 2
