import copy
import tomllib

import pytest

from games.mwii.units import armed, battle, gun, needs, platoon, tank
from playing import ROOT, fight, play, player, who
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.editing import enlist
from roundkeeper.engine.views import readout

UNITS = ROOT / "rulesets" / "mwii" / "combatants.toml"
READY_MADE = tomllib.loads(UNITS.read_text(encoding="utf-8"))["combatant"]


def drawn(session, name, width):
    lines = readout.sheet(session.ref, who(session, name), width)
    return ["".join(text for text, _ in line) for line in lines]


def test_tonnage_and_weapons_are_enough():
    stats = who(battle(armed(gun("AC/20", "ra"), "LRM 10", tonnage=80)), "A").stats
    assert list(stats["structure"].values()) == [3, 25, 17, 17, 13, 13, 17, 17]
    assert all(stats["armor"].values())
    assert stats["slots"]["ra"] == ["Shoulder", "Upper Arm", *["AC/20"] * 10]
    assert sorted(stats["ammo"].values()) == [5, 12]


def test_given_slots_are_kept_and_no_ammo_is_invented():
    slots = {"rt": ["-", "Rail Gun", "Rail Gun", "Rail rt", "AC/2"]}
    rail = {"name": "Rail Gun", "damage": 15, "long": 22, "ammo": "Rail", "shots": 8}
    session = battle(armed(rail, "AC/2", slots=slots, ammo={"Rail rt": 4}))
    assert who(session, "A").stats["slots"]["rt"] == slots["rt"]
    play(session, "turn A\nrefuse do fire with AC/2 because no ammo\nset A Rail-Gun.short 4")
    assert needs(session, "fire range=4") == [4]
    play(session, "damage A 2 rt slot\nrefuse do fire with Rail Gun because destroyed")


def test_a_quad_has_four_legs_and_no_arms():
    play(
        battle({"quad": True, "walk": 5, "armor": {"fll": 0}}),
        """
        expect A structure.la 12
        turn A
        refuse do punch because no arms
        refuse do torso-twist because cannot twist
        damage A 12 fll
        expect A has prone
        refuse do walk 5 because at most 4
        """,
    )


def test_a_new_tonnage_keeps_the_damage():
    play(battle(), "damage A 4 ct internal\nset A tonnage 100\nexpect A structure.ct 27")


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"armor": {"nose": 3}}, "unknown location"),
        ({"armor": {"ct": -1}}, "armor.ct must be a whole number"),
        ({"ammo": {"AC/5": 20}}, "by type and place"),
        ({"slots": {"hd": ["Sensors"] * 7}}, "lists 7 slots"),
        ({"slots": {"hd": 3}}, "list of names"),
        ({"damaged": ["lt 9"]}, "not one of its slots"),
        (armed(gun("AC/20", "hd")), "needs 10 free slots in hd"),
        (armed({"name": "Gun", "short": 9, "medium": 2}), "rising order"),
        (armed({"name": "Gun", "ammo": "Slug"}), "give shots"),
        ({"kind": "infantry", "armor": {"ct": 3}}, "only a 'Mech"),
    ],
)
def test_a_bad_sheet_is_explained(stats, message):
    with pytest.raises(RoundkeeperError, match=message):
        battle(stats)


def test_ready_made_units_are_whole_and_preparing_them_again_changes_nothing():
    session = fight("mwii", *READY_MADE)
    assert len(session.fight.combatants) >= 8
    for unit in session.fight.combatants:
        before = copy.deepcopy(enlist.template_of(unit))
        assert enlist.template_of(enlist.build(session.ref, copy.deepcopy(before))) == before


@pytest.mark.parametrize("width", [30, 36, 50, 76])
def test_every_sheet_fits_its_width(width):
    session = fight("mwii", *READY_MADE)
    play(session, "damage Portcullis 60 la\ndamage Portcullis 28 heat\ndamage Portcullis gyro")
    for unit in session.fight.combatants:
        assert max(map(len, drawn(session, unit.name, width))) <= width


def test_the_sheet_shows_armor_heat_ammo_and_damage():
    armor = {"la": 11, "lt": 12, "ct": 23, "rt": 14, "ra": 0, "lt_rear": 4, "ct_rear": 5}
    session = battle(armed(gun("AC/5", "rt"), armor=armor | {"rt_rear": 6}, heat=17))
    play(session, "damage A 8 ra\ndamage A engine\ndamage A engine")
    for width in (36, 76):
        text = "\n".join(drawn(session, "A", width))
        for piece in (
            "│11 │12 │23 │14 │╳╳╳│",
            "│ 8 │12 │16 │12 │╳╳╳│",
            "│ 4 │ 5 │ 6 │",
            "AC/5 RT 20/20",
        ):
            assert piece in text
        for piece in ("Walk -3", "fire +3", "shutdown 4+", "RA lost", "CT Engine ×2"):
            assert piece in text


def test_each_figure_is_marked_and_coloured_by_what_is_left():
    session = battle({"armor": dict.fromkeys(("la", "lt", "ct", "rt", "ra"), 9)})
    play(session, "damage A 2 lt\ndamage A 3 ct\ndamage A 6 rt\ndamage A 9 ra")
    for width in (30, 45, 76):
        assert "│ 9 │ 7▆│ 6▄│ 3▂│ 0!│" in "\n".join(drawn(session, "A", width))
    tones = dict(readout.sheet(session.ref, session.fight.combatants[0], 30)[5])
    assert [tones[cell] for cell in (" 9 ", " 6▄", " 3▂")] == ["good", "warn", "bad"]


def test_a_quad_s_legs_are_labelled():
    text = "\n".join(drawn(battle({"quad": True}), "A", 76))
    assert "┌FL─┬LT─┼CT─┼RT─┬FR─┐" in text and "┼RL─┼───┼RR─┼" in text


def test_a_vehicle_s_sheet_shows_its_locations_turret_speed_and_criticals():
    session = battle(tank(turret_facing=3))
    play(session, "damage A 22 left\ndamage A 9 motive\ndamage A stabilizer\ndamage A turret-jam")
    text = "\n".join(drawn(session, "A", 76))
    for piece in ("30 ( 4 )", "│   0! │", "│ ( 2▄)│", "Turret ↓", "cruise 4", "flank 6"):
        assert piece in text
    for piece in ("driving +2", "turret stabilizer", "turret jammed"):
        assert piece in text


def test_a_platoon_s_sheet_shows_its_squads_and_what_they_can_do():
    session = battle(platoon())
    play(session, "damage A 8")
    text = "\n".join(drawn(session, "A", 76))
    for piece in ("●●●●●●●  ●●●●●●●  ●●●●●●×  ×××××××  20/28", "3 to 10", "≤10"):
        assert piece in text


def test_weapons_are_a_table():
    racks = [
        {"name": "LRM 10", "location": "lt"},
        {"name": "Flamer", "location": "ct", "rear": True},
    ]
    session = fight("mwii", player("A", weapons=racks))
    play(session, "set A Flamer.destroyed yes")
    lines = readout.sheet(session.ref, session.fight.combatants[0], 40)
    assert ["".join(text for text, _ in line).split() for line in lines[-2:]] == [
        ["LRM", "10", "LT", "1×10", "4", "6•7/14/21"],
        ["✗Flamer", "CT(R)", "2", "3", "1/2/3"],
    ]


def test_the_table_gives_what_ammo_and_range_change_and_marks_what_cannot_fire():
    ammo = {"ATM 6 lt": 10, "ATM 6 lt 2": 10, "ATM 6 HE lt": 10, "AC/2 rt": 0}
    guns = gun("ATM 6", "lt"), gun("Snub-Nose PPC", "ra"), gun("AC/2", "rt"), gun("Narc", "la")
    lines = drawn(battle(armed(*guns, ammo=ammo | {"Narc la": 6})), "A", 76)
    assert [" ".join(line.split()) for line in lines[-5:]] == [
        "ATM 6 LT 2×6 4 4•5/10/15",
        "HE ammo 3×6 4 3/6/9",
        "Snub-Nose PPC RA 10/8/5 10 9/13/15",
        "✗AC/2 RT 2 1 4•8/16/24",
        "Narc LA pod 0 3/6/9",
    ]
    assert "ATM 6 LT 20/20" in "\n".join(lines)
