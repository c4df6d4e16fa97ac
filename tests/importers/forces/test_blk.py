import random

import pytest

from importers.forces.made import PLATOON, TANK, at, blk, entity, mul
from roundkeeper.engine import RoundkeeperError
from roundkeeper.engine.editing import enlist
from roundkeeper.importers.blk import unit_of
from roundkeeper.storage import library
from roundkeeper.storage.drafts import Draft


@pytest.fixture
def one(brought):
    def one(blocks, **changes):
        (who,), warnings = brought(("unit.blk", blk(blocks, **changes)))
        return who, warnings

    return one


def mounts(who):
    return [(weapon["name"], weapon["location"]) for weapon in who["weapons"]]


def features(who):
    return {held["id"]: held["support"] for held in who["features"]}


def test_a_tank(one):
    who, warnings = one(TANK)
    assert not warnings
    keys = ("name", "kind", "tonnage", "walk", "motive", "crew")
    assert [who[key] for key in keys] == ["Dunlin Tank (AC)", "vehicle", 60, 4, "tracked", 4]
    assert who["armor"] == {"front": 40, "right": 31, "left": 32, "rear": 20, "turret": 35}
    assert mounts(who) == [
        ("Machine Gun", "front"),
        ("Machine Gun 2", "front"),
        ("Small Laser", "left"),
        ("AC/10", "turret"),
    ]
    assert who["ammo"] == {"AC/10 body": 10, "AC/10 body 2": 10, "MG body": 100}
    assert features(who).keys() >= {"case", "combustion-engine"}
    assert "Carries 3 t of infantry" in who["notes"]


def test_a_small_clan_hovercraft_with_no_turret_or_model(one):
    changes = {"Model": "", "type": "Clan Level 2", "motion_type": "Hover", "tonnage": 7.5}
    changes |= {"armor": [4, 3, 3, 2], "engine_type": None, "armor_type": 22}
    who, warnings = one(
        TANK, **changes, Turret__Equipment=None, Front__Equipment=["CLERMediumLaser"]
    )
    assert (who["name"], who["motive"], who["tonnage"], warnings) == ("Dunlin Tank", "hover", 8, "")
    assert "turret" not in who["armor"] and who["weapons"][0]["damage"] == 7
    assert features(who).keys() >= {"clan-case", "stealth-armor"}
    assert "combustion-engine" not in features(who)


def test_two_turrets_are_one(one):
    turrets = {"Rear__Turret__Equipment": ["PPC"], "Front__Turret__Equipment": ["Flamer"]}
    who, warnings = one(TANK, armor=[9, 8, 8, 7, 6, 5], Turret__Equipment=None, **turrets)
    assert who["armor"]["turret"] == 6 and "two turrets" in warnings
    assert mounts(who)[-2:] == [("PPC", "turret"), ("Flamer", "turret")]


def test_an_unknown_weapon_is_named(one):
    assert "ISOddCannon" in one(TANK, Rear__Equipment=["ISOddCannon"])[1]


def test_a_platoon(one):
    who, warnings = one(PLATOON)
    keys = ("name", "kind", "hp", "squad_size", "motive", "primary", "secondary", "secondaries")
    wanted = ["Fen Platoon", "infantry", 28, 7, "foot", "Auto-Rifle", "Machine Gun", 2]
    assert ([who[key] for key in keys], who["armor_divisor"], warnings) == (wanted, 1, "")


@pytest.mark.parametrize(
    ("changes", "divisor"),
    [
        ({"armorKit": "ClanKit"}, 2),
        ({"Troopers__Equipment": ["Clan Armor Kit (All)"]}, 2),
        ({"armorKit": "ClanKit", "armordivisor": "1.0"}, 1),
        ({"armordivisor": "0.5"}, 0.5),
    ],
)
def test_armor_kits(one, changes, divisor):
    assert one(PLATOON, **changes)[0]["armor_divisor"] == divisor


def test_unknown_small_arms_are_auto_rifles(one):
    who, warnings = one(PLATOON, Primary="Sling", Secondary=None, motion_type="Jump")
    assert (who["primary"], who["jump"]) == ("Auto-Rifle", 3) and "Sling" in warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (blk(TANK, UnitType="VTOL"), "Dunlin Tank (AC) is of the type VTOL"),
        (blk(TANK, UnitType="BattleArmor"), "type BattleArmor"),
        (blk(TANK, motion_type="Submarine"), "type Submarine"),
        (blk(TANK, tonnage=140, armor=[9] * 6), "superheavy"),
        (blk(PLATOON, motion_type="VTOL"), "Fen Platoon is of the type VTOL Infantry"),
        (blk(PLATOON, squadn=5), "35 troopers"),
        (blk(TANK, armor=[1, 2, 3]), "<armor> has 3 lines"),
        (blk(TANK, cruiseMP="fast"), "<cruiseMP> must hold a whole number"),
        (blk(TANK, tonnage=None), "no <tonnage> block"),
        (blk(TANK).replace("</Front Equipment>", ""), "<front equipment> is never closed"),
        (blk(TANK).partition("</Body")[0], "cut off"),
        ("", "no MegaMek unit"),
    ],
    ids=lambda value: value[:30] if "\n" not in value else "",
)
def test_a_refusal_names_its_cause(write, run, home, text, words):
    status, _, errors = run(write(text, "unit.blk"))
    assert status == 1 and "unit.blk: " in errors and words in errors
    assert not (home / "library").exists()


def test_as_people_save_it(brought):
    text = blk(TANK)
    plain = brought(("a.blk", text))
    for other in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", " \t\r").encode("utf-8-sig"),
        text.replace("armor>", "ARMOR>") + "<armor>\n1\n</armor>",
    ):
        assert brought(("B.BLK", other)) == plain


def test_mangled_files_give_a_playable_unit_or_a_clear_error():
    dice, ref, sources = random.Random(1), Draft("mwii").ref, [blk(TANK), blk(PLATOON)]
    pool = [line for text in sources for line in text.split("\n")]
    pool += ["\x1b[2J", "x" * 5000, "-1", "1e99", "0", "²", "<", "<>", "Ammo", "Hatchet", "nan"]
    read = 0
    for _ in range(400):
        lines = dice.choice(sources).split("\n")
        for _ in range(dice.randint(1, 3)):
            place = dice.randrange(len(lines))
            lines[place : place + dice.randint(0, 1)] = [dice.choice(pool)]
        try:
            found = unit_of("\n".join(lines), ref.rules)
        except RoundkeeperError as error:
            assert "; " in str(error) or "must hold" in str(error)
        else:
            enlist.build(ref, found.entry)
            read += 1
    assert 50 < read < 390


@pytest.mark.parametrize(
    ("blocks", "changes", "key", "value"),
    [(TANK, {"cruiseMP": 5}, "walk", 5), (PLATOON, {"squadn": 3}, "hp", 21)],
)
def test_importing_again_keeps_edits(one, blocks, changes, key, value):
    kept = library.find("mwii", one(blocks)[0]["name"])
    as_edited = enlist.template_of(enlist.build(Draft("mwii").ref, library.load(kept)))
    library.keep("mwii", as_edited | {"gunnery": 2}, kept)
    who, warnings = one(blocks, **changes)
    assert (who["gunnery"], who[key], warnings) == (2, value, "")


def test_a_listed_tank_has_its_damage(write, brought):
    write(blk(TANK, Model=""), "units/tank.blk")
    inside = '<motive damage="1" penalty="2"/><turretlock direction="5"/>'
    inside += '<tcriticals sensors="2" driver="hit"/>'
    inside += at(0, '<slot index="2" type="ISAC10 Ammo" shots="3"/>')
    inside += at(1, '<slot index="1" type="ISMachine Gun" isHit="true"/><stabilizer isHit="true"/>')
    inside += at(2, '<armor points="Destroyed"/><armor points="4" type="Internal"/>')
    (who,), warnings = brought(("a.mul", mul(entity(inside, "Dunlin Tank", "(Standard)"))))
    assert not warnings
    assert (who["armor"]["right"], who["armor_full"]["right"], who["armor"]["left"]) == (0, 31, 32)
    assert (who["structure"]["right"], who["structure"]["front"]) == (4, 6)
    assert who["ammo"] == {"AC/10 body": 10, "AC/10 body 2": 3, "MG body": 100}
    assert [one["name"] for one in who["weapons"] if one["destroyed"]] == ["Machine Gun"]
    assert (who["cruise_lost"], who["driving_penalty"], who["turret_facing"]) == (1, 2, 5)
    assert sorted(who["crits"]) == [
        "driver",
        "sensors",
        "sensors",
        "stabilizer front",
        "turret-lock",
    ]


def test_a_listed_platoon_has_its_losses_and_wrecks_are_left_out(write, brought):
    write(blk(PLATOON), "platoon.blk")
    write(blk(TANK), "tank.blk")
    left = [at(0, f'<armor points="{n}" type="Internal"/>') for n in (19, "Destroyed")]
    wreck = entity(at(4, '<armor points="0" type="Internal"/>'), "Dunlin Tank", "(AC)")
    text = mul(*(entity(inside, "Fen Platoon", "") for inside in left), wreck)
    (who,), warnings = brought(("a.mul", text))
    assert (who["hp"], who["max"]["hp"]) == (19, 28)
    assert "no troopers left" in warnings and "Dunlin Tank (AC) is left out" in warnings
