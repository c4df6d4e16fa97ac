"""Imported pilots, played as they are at the table."""

import pytest

from playing import enemy, fight, offers, play, player, who
from roundkeeper.games.lancer import stock
from roundkeeper.storage import chosen_windows, library

AT_ADA = "turn Bo\nend\nturn Rex\ndo skirmish at Ada\n"
KINDS = ("frames", "weapons", "systems", "mods", "talents", "core_bonuses")


@pytest.mark.parametrize("kind", KINDS)
def test_each_core_id_brings_its_features(hangar, kind):
    for item in stock.core()[kind]:
        gun = {"id": "mw_pistol"} | ({"mod": {"id": item.id}} if kind == "mods" else {})
        frame = {"frame": item.id} if kind == "frames" else {}
        mech = hangar.mech(
            weapons=[item.id if kind == "weapons" else gun],
            systems=[item.id] * (kind == "systems"),
            **frame,
        )
        talents = {item.id: 3} if kind == "talents" else {}
        pilot = hangar.pilot(
            mech, talents=talents, core_bonuses=[item.id] * (kind == "core_bonuses")
        )
        assert not hangar.one(pilot).warnings
        held = {stock.plain(one.id) for one in hangar.ada(pilot).features}
        assert {stock.plain(id) for one in (item, *item.ranks) for id in one.features} <= held


def arena(hangar, script, mech, talents=None):
    pilot = hangar.pilot(mech, level=6, skills=[2, 2, 2, 2], talents=talents)
    guns = [
        {"name": "Gun", "damage": "6 kinetic", "range": 10},
        {"name": "Axe", "type": "melee", "damage": "6 kinetic", "threat": 1},
    ]
    foes = enemy("Xan", kind="npc", hp=30, weapons=guns), enemy("Yel", kind="npc", hp=30)
    session = fight("lancer", player("Bo"), *foes, hangar.one(pilot).entry)
    return play(session, script.replace("; ", "\n"))


@pytest.mark.parametrize(
    "script",
    [
        # An Everest repairs Structure for one Repair.
        "damage Ada 1 structure; rest Ada repair-structure; expect Ada structure 4; "
        "expect Ada repairs 5",
        # Sharanga Missiles attack two targets.
        "turn Ada; do skirmish at Xan and Yel with Sharanga Missiles; hit 3; hit 3; end; "
        "expect Xan hp 27; expect Yel hp 27",
        # The Mimic Gun deals 1 and half its Range.
        "dice typed; set Ada mimic-gun.range 9; turn Ada; do skirmish at Xan with Mimic Gun; "
        "roll 12; end; expect Xan hp 24",
        # Turret Attack needs a turret.
        "turn Bo; do skirmish at Xan; hit 1; refuse react Ada turret-attack; end; turn Xan; end; "
        "turn Ada; do deploy-turret-drone; end; turn Yel; end; turn Bo; do skirmish at Xan; "
        "hit 1; react Ada turret-attack; end; expect Xan hp 25",
    ],
    ids=["everest", "sharanga", "mimic-gun", "turret"],
)
def test_an_imported_everest(hangar, script):
    weapons = ["mw_sharanga_missiles", "mw_mimic_gun"]
    assert arena(hangar, script, hangar.mech(weapons=weapons, systems=["ms_turret_drones"]))


@pytest.mark.parametrize(
    "script",
    [
        # Covering Fire deals half.
        "dice typed; turn Ada; do covering-fire at Xan; end; turn Xan; do move 3; "
        "react Ada covering-fire-attack with Heavy Machine Gun; roll 12 1; roll 3 3; pass; "
        "expect Xan hp 25",
        # Return Fire answers a ranged hit only, and Parry a melee one.
        "turn Bo; end; turn Xan; do barrage at Ada with Axe and Gun; hit 2; "
        "refuse react Ada return-fire; hit 2; react Ada return-fire",
        "turn Bo; end; turn Xan; do skirmish at Ada with Gun; hit 6; refuse react Ada parry",
    ],
    ids=["covering-fire", "return-fire", "parry"],
)
def test_imported_talents(hangar, script):
    mech = hangar.mech(weapons=["mw_tactical_melee_weapon", "mw_pistol", "mw_heavy_machine_gun"])
    assert arena(hangar, script, mech, {"t_heavy_gunner": 1, "t_gunslinger": 2, "t_duelist": 2})


def test_an_imported_deaths_head_has_one_more_on_ranged_attacks_only(hangar):
    script = "dice typed; turn Ada; do barrage at Xan and Yel with Heavy Melee Weapon and "
    script += "Assault Rifle; roll 4; roll 4; roll 5; end; expect Xan hp 30; expect Yel hp 25"
    mech = hangar.mech("mf_deaths_head", ["mw_assault_rifle", "mw_heavy_melee_weapon"])
    assert arena(hangar, script, mech)


def test_system_trauma_spares_an_integrated_weapon(hangar):
    own = {"integratedMounts": [{"weapon": {"id": "mw_raleigh_integrated"}}]}
    mech = hangar.mech("mf_raleigh", systems=["ms_pattern_a_smoke_charges"], loadout=own)
    script = "dice typed; damage Ada 1 structure; roll 3; roll 1; pass; "
    assert "Smoke Charges" in arena(hangar, script + "expect Ada m35-mjolnir.destroyed no", mech)


def homebrew(hangar, **action):
    data = {"name": "Decoy", "actions": [{"activation": "Reaction", "trigger": "Odd."} | action]}
    return hangar.pilot(hangar.mech(systems=[{"id": "x", "data": data}]))


@pytest.mark.parametrize(("frequency", "uses"), [("", 1), ("2/round", 2), ("Unlimited", 3)])
def test_another_reaction_is_taken_at_any_time_as_often_as_it_says(hangar, frequency, uses):
    session = hangar.fight(homebrew(hangar, frequency=frequency))
    for count, name in enumerate(("Bo", "Rex", "Ada")):
        play(session, f"turn {name}\n{'refuse ' * (count >= uses)}react Ada decoy\nend")
    assert session.fight.round == 2


def test_the_window_that_the_gm_picks_is_used_in_later_fights(hangar):
    library.keep("lancer", hangar.one(homebrew(hangar)).entry)
    chosen_windows.remember("lancer", "Decoy", "missed")
    ada = library.load(library.find("lancer", "Ada")) | {"side": "players"}
    session = fight("lancer", ada, player("Bo"), enemy("Rex"))
    play(session, AT_ADA + "miss")
    assert offers(session) == ["Ada decoy"]


def test_a_namesake_leaves_the_basic_action_alone(hangar):
    session = hangar.fight(homebrew(hangar, name="Brace"), AT_ADA + "hit 8\nreact Ada brace")
    assert who(session, "Ada").stats["hp"] == 6
    assert "Brace 2" in [action.name for action in who(session, "Ada").actions]
