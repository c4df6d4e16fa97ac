"""A mech from its `build`. Figures are the core book's, worked out by its formulas."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.editing import enlist
from roundkeeper.storage import library, saves


def built(beside=None, **build):
    ada = player("Ada", build={"frame": "Everest"} | build, **beside or {})
    return fight("lancer", ada, enemy("Foe", kind="npc", hp=40))


def ada(beside=None, **build):
    return who(built(beside, **build), "Ada")


def held(one, id):
    return [feature.weapon for feature in one.features if feature.id == id]


def refusal(**build):
    with pytest.raises(BadFile) as error:
        fight("lancer", player("Ada", build=build))
    return str(error.value)


@pytest.mark.parametrize(
    ("beside", "skills"),
    [
        ({"hull": 1, "agility": 6, "engineering": 6}, {}),
        ({}, [1, 6, 0, 6]),
        ({}, ["Hull 1", "agility 6", "Engineering 6"]),
        ({"hull": 1}, {"hull": 3, "agility": 6, "engineering": 6}),
    ],
)
def test_stats_are_the_frames_with_skills_and_grit(beside, skills):
    one = ada(beside, frame="Barbarossa", level=11, skills=skills)
    wanted = {"grit": 6, "attack": 6, "hp": 18, "evasion": 12, "speed": 5, "heat_cap": 14}
    wanted |= {"save_target": 16, "limited_bonus": 3, "size": 3, "armor": 2, "tech_attack": -2}
    assert {id: one.stats[id] for id in wanted} == wanted
    assert one.max["hp"] == 18


def test_only_the_frame_is_required():
    one = ada()
    assert (one.stats["hp"], one.stats["grit"], one.weapons) == (10, 0, [])
    assert one.built == {"frame": "Everest", "level": 0}


@pytest.mark.parametrize("name", ["Death’s Head", "death's head", "DEATHS HEAD", "mf_deaths_head"])
def test_case_and_quotation_marks_do_not_matter(name):
    assert ada(frame=name).built["frame"] == "Death’s Head"


def test_a_stat_beside_the_build_is_the_final_figure():
    tough = {"name": "Tough", "changes": [{"stat": "hp", "add": 2}, {"stat": "speed", "add": 1}]}
    session = built({"hp": 20, "evasion": 3, "features": [tough]})
    play(session, "turn Ada\nend")
    one = who(session, "Ada")
    assert [one.stats[id] for id in ("hp", "evasion", "speed")] == [20, 3, 5]
    assert one.max["hp"] == 20


def test_a_weapon_fires_with_its_own_figures():
    session = built(weapons=["Assault Rifle"])
    play(session, "turn Ada\ndo skirmish at Foe with Assault Rifle\nmiss")
    assert who(session, "Foe").stats["hp"] == 38  # Reliable 2.


@pytest.mark.parametrize(
    "build",
    [
        {"weapons": [["Pistol", "Pistol"]]},
        {"weapons": ["Pistol", "Pistol"], "mounts": ["Pistol + Pistol 2"]},
    ],
)
def test_two_weapons_share_a_mount(build):
    session = built(**build)
    play(session, "turn Ada\ndo skirmish at Foe with Pistol and Pistol 2\nhit 2\nhit 3")
    assert who(session, "Foe").stats["hp"] == 35


def test_mounts_and_fittings_are_kept_under_their_own_keys():
    knife = {"name": "mw_tactical_knife", "mod": "thermal charge"}
    one = ada(weapons=[["Pistol", knife]], core_bonuses=["Auto-Stabilizing Hardpoints"])
    assert one.built == {
        "frame": "Everest",
        "level": 0,
        "weapons": ["Pistol", "Tactical Knife"],
        "mounts": ["Pistol + Tactical Knife"],
        "mods": ["Thermal Charge on Tactical Knife"],
        "core_bonuses": ["Auto-Stabilizing Hardpoints on Pistol"],
    }
    assert held(one, "auto-stabilizing-hardpoints") == ["Pistol", "Tactical Knife"]
    assert ada(**one.built).features == one.features


def test_each_copy_of_a_weapon_has_its_effect():
    assert held(ada(weapons=["Fold Knife"] * 2), "fold-knife") == ["Fold Knife", "Fold Knife 2"]


@pytest.mark.parametrize(
    ("rifle", "bonuses", "fitted"),
    [
        ("Assault Rifle", ["Overpower Caliber"], "Pistol"),
        ("Assault Rifle", ["Overpower Caliber on Assault Rifle"], "Assault Rifle"),
        ("Assault Rifle", [{"name": "Overpower Caliber", "weapon": "pistol"}], "Pistol"),
        ({"name": "Assault Rifle", "core_bonuses": ["Overpower Caliber"]}, [], "Assault Rifle"),
        (
            {"name": "Assault Rifle", "core_bonuses": ["Overpower Caliber"]},
            ["Overpower Caliber"],
            "Assault Rifle",
        ),
    ],
)
def test_a_core_bonus_is_fitted_to_one_weapon(rifle, bonuses, fitted):
    one = ada(frame="Raleigh", weapons=["Pistol", rifle], core_bonuses=bonuses)
    assert held(one, "overpower-caliber") == [fitted]


def test_the_mimic_gun_is_passed_over_for_a_fitting():
    one = ada(weapons=["Mimic Gun", "Assault Rifle"], core_bonuses=["Overpower Caliber"])
    assert held(one, "overpower-caliber") == ["Assault Rifle"]


def test_frames_and_talents_bring_their_integrated_weapons():
    one = ada(frame="Raleigh", talents={"Engineer": 2, "Nuclear Cavalier": 3})
    assert [w["name"] for w in one.weapons] == [
        "M35 Mjolnir",
        "Prototype Weapon II",
        "Fuel Rod Gun",
    ]
    assert all("integrated" in weapon["tags"] for weapon in one.weapons)


def test_an_integrated_weapon_is_listed_to_make_its_choices():
    chosen = {"name": "Prototype Weapon I", "type": "melee", "damage_type": "energy", "limited": 6}
    (weapon,) = ada(talents={"Engineer": 1}, weapons=[chosen]).weapons
    figures = [weapon[key] for key in ("damage", "range", "threat", "limited")]
    assert figures == ["1d6+2 energy", 0, 1, 6]


def test_a_weapon_has_an_entry_for_each_profile_with_the_chosen_one_first():
    one = ada(weapons=[{"name": "Siege Cannon", "profile": "direct fire mode"}])
    found = [(weapon["name"], weapon["range"]) for weapon in one.weapons]
    assert found == [("Siege Cannon", 20), ("Siege Cannon (Siege Mode)", 30)]


def test_the_plasma_thrower_fires_a_cone_or_a_line():
    found = [(w["name"], w["cone"], w["line"]) for w in ada(weapons=["Plasma Thrower"]).weapons]
    assert found == [("Plasma Thrower", 7, 0), ("Plasma Thrower (Line)", 0, 10)]


def test_ranks_add_up():
    assert held(ada(talents={"Duelist": 3}), "duelist-1") == [""]
    assert held(ada(talents=["Gunslinger 2"]), "gunslinger-3") == []


@pytest.mark.parametrize(
    ("build", "said"),
    [
        ({"frame": "Tortoga"}, "unknown frame 'Tortoga'; did you mean 'Tortuga'?"),
        ({"weapons": ["Leviathan"]}, "did you mean 'Leviathan Heavy Assault Cannon'?"),
        ({"weapons": ["Turret Drones"]}, "is not a weapon; give it under systems"),
        ({"systems": ["Zzyzx"]}, "check its name, or import the pack that has it"),
        ({"talents": {"Ace": 4}}, "Ace's rank must be a whole number from 1 to 3"),
        ({"talents": ["Ace 1", "Ace 2"]}, "Ace is given twice"),
        ({"level": 13}, "level must be a whole number from 0 to 12"),
        ({"weapon": 3}, "weapons must be a list"),
        ({"weapons": [3]}, "a weapon is a name in quotes"),
        ({"talnets": []}, "did you mean 'talents'?"),
        ({"skills": [1, 2]}, "skills are Hull"),
        ({"mods": ["Thermal Charge"]}, "no weapon can take Thermal Charge; add a melee weapon"),
    ],
)
def test_a_mistake_names_its_cause_and_the_fix(build, said):
    assert said in refusal(**{"frame": "Everest"} | build)


def test_every_mistake_is_told_at_once():
    said = refusal(frame="Evrest", weapons=["Shotgn"], systems=["Manipulatrs"])
    assert all(f"'{name}'?" in said for name in ("Everest", "Shotgun", "Manipulators"))
    assert "build: it needs a frame" in refusal(level=1)


def test_a_line_adds_a_build():
    session = built()
    play(session, 'add Bo frame=Tortuga level=3 hull=2 systems=1 weapons="Shotgun, Pistol"')
    bo = who(session, "Bo")
    assert (bo.kind, bo.stats["hp"], bo.stats["edef"]) == ("mech", 14, 11)
    assert [weapon["name"] for weapon in bo.weapons] == ["Shotgun", "Pistol"]


def test_a_changed_build_keeps_damage_conditions_and_edits():
    session = built(weapons=["Howitzer", "Pistol"], core_bonuses=["Gyges Frame"])
    play(session, "damage Ada 4\neffect Ada prone\nset Ada evasion 10\nset Ada Howitzer.loaded no")
    play(session, 'set Ada level 6\nset Ada build.weapons "Howitzer, Tactical Knife"')
    one = who(session, "Ada")
    assert (one.stats["hp"], one.max["hp"], one.stats["attack"]) == (9, 13, 3)
    assert (one.stats["evasion"], [effect.name for effect in one.effects]) == (10, ["prone"])
    assert [(w["name"], w["loaded"]) for w in one.weapons] == [
        ("Howitzer", False),
        ("Tactical Knife", True),
    ]
    assert one.weapon("Tactical Knife")["threat"] == 2
    play(session, "undo\nundo")
    assert who(session, "Ada").max["hp"] == 10


def test_on_foot_the_build_stays_with_the_mech():
    session = built(weapons=["Pistol"], pilot_gear=["Light A/C"])
    play(session, "damage Ada 4\nturn Ada\ndo dismount")
    assert not who(session, "Ada").built
    play(session, "set Ada's mech level 6\nset Ada's mech build.weapons Shotgun")
    play(session, "end\nturn Foe\nend\nturn Ada\ndo mount")
    one = who(session, "Ada")
    assert (one.stats["hp"], one.max["hp"], one.built["level"]) == (9, 13, 6)
    assert [weapon["name"] for weapon in one.weapons] == ["Shotgun", "Light A/C"]


def test_a_changed_build_gives_back_nothing_that_was_spent():
    session = built(reserves=["CORE battery"])
    play(session, "set Ada core_power 0\nset Ada level 2")
    assert who(session, "Ada").stats["core_power"] == 0


def test_a_smaller_build_takes_nobody_out():
    session = built(level=12)
    play(session, "damage Ada 14\nset Ada level 0")
    assert (who(session, "Ada").stats["hp"], who(session, "Ada").stats["structure"]) == (1, 4)


def test_a_build_survives_an_edited_save_and_the_library(tmp_path):
    session = built(level=2, weapons=["Fold Knife"] * 2, systems=["Turret Drones"])
    play(session, "feature Ada Turret Drones drop")
    (path := tmp_path / "save.toml").write_text(
        saves.dump(session.history).replace('name = "Foe"', 'name = "Orc"', 1)
    )
    one = who(saves.open_fight(path).session, "Ada")
    assert (one.built["level"], len(one.weapons), held(one, "turret-drones")) == (2, 2, [])
    library.keep("lancer", enlist.fresh_template(session.rules, one) | {"name": "Kept"})
    library.keep("lancer", {"name": "Short", "build": {"frame": "Drake"}})
    play(session, "add Kept\nadd Short level=2")
    assert (who(session, "Kept").max["hp"], who(session, "Short").max["hp"]) == (11, 9)


def test_a_game_without_builds_says_so():
    with pytest.raises(BadFile, match="unknown key 'build'"):
        fight("neutral", player("Ada", build={"frame": "Everest"}))


@pytest.mark.parametrize(
    ("typed", "frame"),
    [("IPS-N Tortuga", "Tortuga"), ("GMS Standard Pattern I Everest", "Everest")],
)
def test_a_frame_may_be_named_as_the_book_heads_it(typed, frame):
    assert ada(frame=typed).built["frame"] == frame


def test_ranks_in_numerals_and_lists_in_the_singular():
    one = ada(talent={"Ace": "II"}, system="Personalizations", core_bonus="Reinforced Frame")
    assert (one.built["talents"], one.max["hp"]) == (["Ace 2"], 17)
    assert "given twice" in refusal(frame="Everest", weapon="Pistol", weapons=["Shotgun"])


def test_a_stat_inside_the_build_is_sent_beside_it():
    assert "hull is a stat; write it beside the build" in refusal(frame="Everest", hull=2)


def test_a_build_past_the_limits_is_refused_before_it_is_made():
    assert "at most 100 weapons" in refusal(frame="Everest", weapons=[["Pistol"] * 40] * 40)
    assert "at most 100 features" in refusal(**{"class": "Warden", "features": ["x"] * 101})
