"""Standard-rules units: every spelling, their equipment, and upgrading an old import."""

import shutil
import tomllib

import pytest

from importers.mtf.units import unit
from playing import ROOT
from roundkeeper.engine.editing import enlist
from roundkeeper.games.mwii import ammo
from roundkeeper.importers import mtf
from roundkeeper.importers.merge import merged
from roundkeeper.importers.mtf.armament import Armament
from roundkeeper.storage import library, places
from roundkeeper.storage.drafts import Draft

SPELLINGS = tomllib.loads((ROOT / "tui/roundkeeper/importers/mtf/weapons.toml").read_text("utf-8"))


@pytest.fixture
def ref():
    return Draft("mwii").ref


def read(ref, text):
    found = mtf.unit_of(text, ref.rules)
    return enlist.build(ref, found.entry), found.warnings


def features(who):
    return [held.id for held in who.features]


def test_every_spelling_gives_its_weapon_with_ammo_that_it_can_fire(ref):
    for name, row in SPELLINGS.items():
        wanted = enlist.weapon(ref.rules, name, enlist.build(ref, {"name": "A"}))
        size, bins = wanted["slots"], row.get("bins", {})
        for word in row["slots"]:
            for spelled in (word, f"{word.upper()} (OMNIPOD)"):
                text = unit(lt=[spelled] * min(size, 12), la=[spelled] * (size - 12), ll=["-"])
                who, warnings = read(ref, text)
                assert who.weapons == [wanted | {"name": row.get("called", name), "location": "lt"}]
                assert all("never fired" in line for line in warnings), spelled
        for word in row.get("listed", ()):
            found = Armament(ref.rules, row.get("clan", False)).identify(word).name
            assert found == name or word in SPELLINGS[found]["slots"]
        for key, words in bins.items():
            for word in words:
                arms = Armament(ref.rules)
                arms.add(word, "front")
                ((bin, shots),) = arms.ammo.items()
                assert bin == " ".join([wanted["ammo"], *key.split()[1:], "body"]), word
                assert shots == int(key.split()[0])
                assert ammo.kind_for(wanted, ammo.parts_of(bin)[0]), word


CLAN = "chassis:Wolfhide\nmodel:Prime\nTechBase:Clan\nEngine:250 XL (Clan) Engine(IS)"


def test_a_clan_unit_comes_with_clan_figures_under_the_usual_names(ref):
    text = unit(
        CLAN,
        listed=["ER Large Laser, Left Arm", "LRM 20, Right Torso"],
        la=["CLERLargeLaser (omnipod)", "Clan Endo Steel"],
        lt=["Fusion Engine"] * 2 + ["Clan Ferro-Fibrous", "CLActiveProbe", "CLTAG"],
        rt=["Fusion Engine"] * 2 + ["CLLRM20"] * 4 + ["Clan Ammo LRM-20"],
    )
    who, warnings = read(ref, text)
    assert not warnings
    figures = [(w["name"], w["damage"], w["minimum"], w["long"]) for w in who.weapons]
    assert figures == [("ER Large Laser", 10, 0, 25), ("TAG", 0, 0, 0), ("LRM 20", 1, 0, 21)]
    assert who.stats["ammo"] == {"LRM 20 rt": 6}
    assert set(features(who)) == {
        *("endo-steel", "ferro-fibrous", "active-probe", "tag", "clan-xl-engine", "clan-case")
    }


def test_a_unit_with_both_technologies_keeps_them_apart(ref):
    who, _ = read(ref, unit(la=["CLERMediumLaser"], ra=["ISERMediumLaser", "CLERMediumLaser"]))
    assert [w["damage"] for w in who.weapons] == [7, 5, 7]
    assert len({w["name"] for w in who.weapons}) == 3


def test_each_artemis_serves_one_launcher_in_its_location_in_slot_order(ref):
    racks = ["ISLRM5", "ISStreakSRM2", "ISSRM2", "ISSRM4", "ISArtemisIV", "ISArtemisIV"]
    who, warnings = read(ref, unit(la=["ISLRM10"] * 2, lt=racks))
    assert [held.weapon for held in who.features] == ["LRM 5", "SRM 2"] and not warnings
    assert who.stats["slots"]["lt"][4:] == ["Artemis IV (LRM 5)", "Artemis IV (SRM 2)"]


@pytest.mark.parametrize(
    ("slot", "feature"),
    [
        ("ISCASE", "case"),
        ("CLCASE", "case"),
        ("ISCASEII", "case-ii"),
        ("CLCASEII", "case-ii"),
        ("ISGuardianECMSuite", "ecm"),
        ("CLWatchdogECMSuite", "ecm"),
        ("ISC3SlaveUnit", "c3"),
        ("ISC3iUnit", "c3"),
        ("ISImprovedC3CPU", "c3"),
        ("ISTargeting Computer", "targeting-computer"),
        ("CLTargeting Computer", "targeting-computer"),
        ("BeagleActiveProbe", "active-probe"),
        ("CLMASC", "masc"),
        ("Supercharger", "supercharger"),
        ("IS Improved Jump Jet", "improved-jump-jets"),
        ("Stealth", "stealth-armor"),
        ("TSM", "tsm"),
        ("Triple Strength Myomer", "tsm"),
        ("Industrial TSM", "industrial-tsm"),
        ("Endo-Steel", "endo-steel"),
        ("IS Heavy Ferro-Fibrous", "ferro-fibrous"),
        ("Sword", "sword"),
        ("Retractable Blade", "retractable-blade"),
        ("Mace", "mace"),
        ("CLAntiPersonnelPod", "pods"),
        ("Coolant Pod", "coolant-pod"),
        ("PPC Capacitor", "ppc-capacitor"),
        ("Chainsaw", "industrial-tools"),
        ("Cargo:SIZE:2.0", "utility-gear"),
        ("Lift Hoist", "utility-gear"),
    ],
)
def test_equipment_in_slots(ref, slot, feature):
    who, warnings = read(ref, unit(la=[slot] * 2))
    assert features(who)[0] == feature and not warnings


@pytest.mark.parametrize(
    ("line", "feature"),
    [
        ("Engine:250 XL Engine", "xl-engine"),
        ("Engine:250 Light Engine(IS)", "light-engine"),
        ("Engine:250 XXL Engine", "xxl-engine"),
        ("Engine:250 Compact Engine", "compact-engine"),
        ("Engine:250 ICE Engine", "combustion-engine"),
        ("Engine:250 I.C.E.", "combustion-engine"),
        ("Engine:250 Fuel Cell Engine", "fuel-cell-engine"),
        ("Gyro:XL Gyro", "xl-gyro"),
        ("Gyro:Compact Gyro", "compact-gyro"),
        ("Gyro:Heavy Duty Gyro", "heavy-duty-gyro"),
        ("Cockpit:Small Cockpit", "small-cockpit"),
        ("Cockpit:Industrial Cockpit", "industrial-cockpit"),
        ("Structure:IS Industrial", "industrial-structure"),
        ("Myomer:Triple-Strength", "tsm"),
        ("TechBase:Mixed (Clan Chassis)", "clan-case"),
    ],
)
def test_what_it_is_built_of(ref, line, feature):
    who, warnings = read(ref, unit(f"chassis:Wick\n{line}", lt=["Fusion Engine"] * 3))
    assert features(who) == [feature] and not warnings


def test_a_weapon_that_is_never_fired_is_named(ref):
    assert read(ref, unit(lt=["ISSRT4"]))[1] == ["never fired, so state what they do: SRT 4"]


def test_a_unit_with_no_slots_is_armed_item_by_item(ref):
    arms = Armament(ref.rules)
    for word in ("ISArtemisIV", "ISLRM10:OMNI", "ISLRM10 Ammo Artemis-capable", "ISCASE"):
        arms.add(word, "turret")
    assert arms.entry() == {
        "weapons": [{"name": "LRM 10", "location": "turret"}],
        "ammo": {"LRM 10 Artemis body": 12},
        "features": ["case", {"id": "artemis-iv", "weapon": "LRM 10"}],
    }


TINKER = unit(
    "chassis:Tinker\nmodel:TNK-2",
    la=["SRM 4", "Machine Gun"],
    ra=["ISERLargeLaser"] * 2,
    lt=["IS Ammo SRM-4", "IS Ammo MG - Full", "ISCASE"],
    rt=["Heat Sink", "Odd Gadget"],
)


@pytest.mark.parametrize(
    ("old", "new", "damage"), [("walk = 5", "walk = 5", 8), ("damage = 0", "damage = 9", 9)]
)
def test_importing_again_upgrades_a_released_entry_and_keeps_its_edits(imported, old, new, damage):
    kept = places.home() / "library" / "mwii" / "tinker-tnk-2.toml"
    kept.parent.mkdir(parents=True)
    shutil.copy(ROOT / "tests/storage/released/1/library/mwii" / kept.name, kept)
    kept.write_text(
        kept.read_text().replace(old, new, 1).replace("jump = 2", "gunnery = 2\njump = 2")
    )
    who, _ = imported(TINKER)
    laser = who["weapons"][2]
    assert [laser[key] for key in ("name", "damage", "heat", "long")] == [
        "ER Large Laser",
        damage,
        12,
        19,
    ]
    assert who["gunnery"] == 2 and [one["name"] for one in who["features"]] == ["CASE"]
    assert "without figures" not in library.load(library.find("mwii", "Tinker TNK-2"))["notes"]


def test_edits_follow_a_weapon_and_its_bin_to_their_new_names(ref):
    new = mtf.unit_of(
        unit(lt=["CLLBXAC10"] * 5 + ["CLLBXAC10 Ammo", "Clan Endo Steel"]), ref.rules
    ).entry
    blank = {"location": "lt", "damage": 0, "short": 0, "medium": 0, "long": 0, "slots": 5}
    name, bin = "Clan LBXAC 10", "Clan LBXAC 10 lt"
    base = {key: value for key, value in new.items() if key != "features"} | {
        "weapons": [{"name": name, "ammo": name, **blank}],
        "ammo": {bin: 0},
        "slots": new["slots"] | {"lt": [name] * 5 + [bin, "Clan Endo Steel"]},
    }
    edited = base | {"weapons": [base["weapons"][0] | {"damage": 11}], "ammo": {bin: 7}}
    who = enlist.build(ref, merged(ref, base, edited, new)[0])
    (gun,) = who.weapons
    assert (gun["name"], gun["damage"], gun["long"], gun["rule"]) == ("LB 10-X AC", 11, 18, "lbx")
    assert who.stats["ammo"] == {"LB 10-X AC lt": 7} and gun["ammo"] == "LB 10-X AC"
    assert who.stats["slots"]["lt"][5:] == ["LB 10-X AC lt", "Endo Steel"]
