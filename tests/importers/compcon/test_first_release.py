"""A pilot that the first release imported, with its bonuses already in its figures."""

from pathlib import Path

from playing import fight, play, who
from roundkeeper.importers.batch import Batch
from roundkeeper.storage import library

AS_READ = {
    "name": "Ada",
    "kind": "mech",
    "notes": "Everest, LL0 · Hull m1",
    "hp": 12,
    "evasion": 8,
    "edef": 8,
    "speed": 4,
    "heat_cap": 6,
    "repair_cap": 5,
    "gear": ["Personalizations"],
    "traits": {"Personalizations": "Counted: HP +2.", "Gyges Frame": "Counted: range +1."},
    "weapons": [{"name": "Charged Blade", "type": "melee", "damage": "1d3+3 energy", "threat": 2}],
    "actions": [{"name": "Power Up", "type": "protocol", "data": {"core_power": True}}],
}


def ada():
    entry = library.load(library.find("lancer", "Ada"))
    return who(fight("lancer", entry), "Ada")


def imported_again(hangar, edits):
    intake = library.Intake("lancer")
    intake.put("compcon:p1", AS_READ | edits, AS_READ)
    intake.close()
    before = ada()
    assert (before.max["hp"], before.features) == (edits.get("hp", 12), [])
    mech = hangar.mech(weapons=["mw_charged_blade"], systems=["ms_personalizations"])
    batch = Batch([Path(hangar.file(hangar.pilot(mech, core_bonuses=["cb_gyges_frame"])))])
    assert not batch.step().error
    batch.close()
    return ada()


def test_it_gains_its_features_and_no_bonus_counts_twice(hangar):
    after = imported_again(hangar, {})
    assert {"personalizations", "gyges-frame", "power-up"} <= {one.id for one in after.features}
    assert (after.max["hp"], after.weapons[0]["threat"], after.actions) == (12, 2, [])


def test_the_users_edits_stay(hangar):
    blade = AS_READ["weapons"][0] | {"damage": "9 energy"}
    after = imported_again(hangar, {"hp": 20, "speed": 7, "weapons": [blade]})
    assert (after.stats["hp"], after.max["hp"], after.stats["speed"]) == (20, 20, 7)
    assert (after.weapons[0]["damage"], after.weapons[0]["threat"]) == ("9 energy", 2)
    session = fight("lancer", library.load(library.find("lancer", "Ada")))
    play(session, "feature Ada Personalizations lose")
    assert who(session, "Ada").max["hp"] == 18
