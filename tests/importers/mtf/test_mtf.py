import random

import pytest

from importers.mtf.units import CURRENT, NEW, OLD, unit
from playing import enemy, fight, play
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.editing import enlist
from roundkeeper.importers import mtf
from roundkeeper.storage import library
from roundkeeper.storage.drafts import Draft

NAME = "Lamplighter LMP-1"


def mounts(who):
    return sorted((w["name"], w["location"], w["rear"]) for w in who["weapons"])


def against_a_target():
    entry = library.load(library.find("mwii", NAME)) | {"name": "Lamp", "side": "players"}
    return fight("mwii", entry | {"initiative": 1}, enemy("Post", initiative=9))


def test_a_unit_comes_whole(imported):
    who, warnings = imported(unit())
    assert not warnings
    figures = [who[key] for key in ("name", "tonnage", "walk", "jump", "sinks", "double_sinks")]
    assert figures == [NAME, 50, 5, 2, 11, False]
    front = {"hd": 9, "ct": 20, "lt": 15, "rt": 16, "la": 11, "ra": 12, "ll": 13, "rl": 14}
    assert who["armor"] == front | {"lt_rear": 4, "rt_rear": 5, "ct_rear": 6}
    assert list(who["structure"].values()) == [3, 16, 12, 12, 8, 8, 12, 12]
    assert mounts(who) == [
        ("AC/5", "ra", False),
        ("LRM 10", "lt", False),
        ("Medium Laser", "ct", False),
        ("Medium Laser 2", "ct", True),
    ]
    assert who["ammo"] == {"LRM 10 lt": 12, "LRM 10 lt 2": 12, "AC/5 rt": 20}
    assert who["slots"]["rt"] == ["AC/5 rt", "Heat Sink"]
    assert who["slots"]["hd"][3] == "-"
    assert who["slots"]["ct"][-3:] == ["Engine", "Medium Laser", "Medium Laser 2"]


SAVED_OTHERWISE = {
    "old": unit(OLD),
    "old with an id": unit(OLD + "\nmul id:7"),
    "current": unit(CURRENT),
    "short legs": unit(padded=False),
    "no last newline": unit(padded=False).rstrip(),
    "windows": "\ufeff" + unit(OLD).replace("\n", "\r\n"),
    "tabs": unit().replace("\n", "\t \n").replace(":", " :\t"),
    "double spaced": unit(OLD).replace("\n", "\n\n"),
    "lower-case keys": unit().replace("Armor:", "armor:").replace("Left Arm", "left arm"),
    "patchwork": unit().replace("LA Armor:", "LA Armor:Standard(Inner Sphere):"),
    "prose": unit(padded=False) + "\nhistory:It began\nMedium Laser\nmass: heavy\n",
    "prose not in UTF-8": unit().encode() + b"history:caf\xe9\n",
}


@pytest.mark.parametrize("style", SAVED_OTHERWISE)
def test_every_style_gives_the_same_unit(imported, style):
    assert imported(SAVED_OTHERWISE[style]) == imported(unit())


def test_an_old_file_with_no_model(imported):
    assert imported(unit("Version:1.1\nLamplighter\n"))[0]["name"] == "Lamplighter"


def test_a_quad(imported):
    who, warnings = imported(unit(quad=True, la=["Small Laser"]))
    assert who["quad"] and not warnings
    assert [who["armor"][leg] for leg in ("la", "ra", "ll", "rl")] == [11, 12, 13, 14]
    assert who["structure"]["la"] == 12
    assert mounts(who) == [("Small Laser", "la", False)]


def spellings():
    for size, slots, damage in (("Small", 1, 3), ("Medium", 1, 5), ("Large", 2, 8)):
        for name in (f"{size} Laser", f"IS{size}Laser", f"IS {size} Laser"):
            yield name, slots, damage, "", 0
    for name in ("PPC", "ISPPC", "Particle Cannon"):
        yield name, 3, 10, "", 0
    for name in ("Flamer", "ISFlamer"):
        yield name, 1, 2, "", 0
    yield "Flamer (Vehicle)", 1, 2, "IS Vehicle Flamer Ammo", 20
    for n, slots, shots in ((2, 1, 45), (5, 4, 20), (10, 7, 10), (20, 10, 5)):
        yield f"Autocannon/{n}", slots, n, f"IS Ammo AC/{n}", shots
        yield f"ISAC{n}", slots, n, f"ISAC{n} Ammo", shots
        yield f"IS Auto Cannon/{n}", slots, n, f"IS Autocannon/{n} Ammo", shots
    racks = [("LRM", *row) for row in ((5, 1, 24), (10, 2, 12), (15, 3, 8), (20, 5, 6))]
    racks += [("SRM", *row) for row in ((2, 1, 50), (4, 1, 25), (6, 2, 15))]
    for kind, n, slots, shots in racks:
        damage = n * (2 if kind == "SRM" else 1)
        yield f"{kind} {n}", slots, damage, f"IS Ammo {kind}-{n}", shots
        yield f"IS{kind}{n}", slots, damage, f"IS{kind}{n} Ammo", shots
    for ammo in ("IS Ammo MG - Full", "ISMG Ammo (200)", "ISMG Ammo Full", "IS Machine Gun Ammo"):
        yield "Machine Gun", 1, 2, ammo, 200
    for ammo in ("IS Machine Gun Ammo - Half", "ISMG Ammo (100)", "IS Machine Gun Ammo (1/2 ton)"):
        yield "ISMachine Gun", 1, 2, ammo, 100


@pytest.mark.parametrize(("name", "slots", "damage", "ammo", "shots"), list(spellings()))
def test_introductory_equipment(imported, name, slots, damage, ammo, shots):
    who, warnings = imported(unit(lt=[name] * slots, rt=[name] * slots + [ammo] * bool(ammo)))
    assert not warnings
    assert [w["damage"] * max(1, w["missiles"]) for w in who["weapons"]] == [damage] * 2
    assert who["ammo"] == ({f"{who['weapons'][1]['ammo']} rt": shots} if ammo else {})


def test_a_hatchet_of_any_size_and_radios(imported):
    who, warnings = imported(unit(la=["Hatchet"] * 7, lt=["Communications Equipment (4 ton)"] * 4))
    assert mounts(who) == [("Hatchet", "la", False)] and not warnings
    play(against_a_target(), "turn Lamp\ndo hatchet at Post")


def test_a_gun_split_between_arm_and_torso_is_one_and_is_lost_with_either(imported):
    gun = "Autocannon/20"
    who, warnings = imported(unit(la=[gun] * 8, lt=[gun, gun, "IS Ammo AC/20"]))
    assert mounts(who) == [("AC/20", "lt", False)] and not warnings
    play(against_a_target(), "damage Lamp 19 la\nturn Lamp\nrefuse do fire at Post")


def test_an_unarmed_unit_is_given_no_weapon(imported):
    imported(unit(lt=["Heat Sink"]))
    log = play(against_a_target(), "turn Lamp\ndo fire at Post")
    assert "Unarmed: holds fire" in log


def test_an_imported_unit_fights_a_round(imported):
    imported(unit())
    play(
        against_a_target(),
        """
        turn Lamp
        do fire at Post range=7
        hit 5 ct
        end
        turn Post
        do fire at Lamp
        hit 10 lt
        end
        expect round 2
        expect Lamp armor.lt 5
        expect Lamp ammo.AC/5-rt 19
        damage Lamp 1 ct slot
        damage Lamp 12 ct slot
        expect Lamp Medium-Laser-2.destroyed yes
        expect Lamp Medium-Laser.destroyed no
        """,
    )


LATER = {
    "la": ["CLLRM11 (omnipod)"] * 2 + ["CLDouble Heat Sink"] * 4,
    "ra": ["ISCoilRifle"] * 7 + ["ISCoil Ammo"],
    "lt": ["ISLBXAC11"] * 6 + ["ISDoubleHeatSink"] * 3 + ["ISGadget", "ISOddLaser (R)"],
}
LISTED = ["2 CLLRM11, Left Arm, Ammo:24", "Coil Rifle, Right Arm", "LB 11-X AC, Left Torso"]


def test_unknown_technology_is_kept_by_name_and_never_guessed(imported):
    who, warnings = imported(unit(listed=LISTED, sinks="12 IS Double", **LATER))
    assert mounts(who) == [
        ("Clan LRM 11", "la", False),
        ("Clan LRM 11 2", "la", False),
        ("Coil Rifle", "ra", False),
        ("LBXAC 11", "lt", False),
        ("Odd Laser", "lt", True),
    ]
    assert {(w["damage"], w["long"]) for w in who["weapons"]} == {(0, 0)}
    for name in ("CLLRM11", "ISCoilRifle", "ISCoil Ammo", "ISLBXAC11", "ISGadget"):
        assert name in warnings
    assert "weapon list" not in warnings
    assert who["ammo"] == {"Coil ra": 0}
    assert next(w["ammo"] for w in who["weapons"] if w["location"] == "ra") == "Coil"
    assert who["double_sinks"] and "Gadget" in who["slots"]["lt"]
    assert who["slots"]["la"][6:] == ["Double Sink 1"] * 2 + ["Double Sink 2"] * 2


def test_a_placeholder_in_a_full_location_can_be_renamed(imported):
    imported(unit(listed=LISTED, **LATER))
    entry = library.load(library.find("mwii", NAME))
    next(w for w in entry["weapons"] if w["name"] == "Coil Rifle")["name"] = "Big Gun"
    assert enlist.build(Draft("mwii").ref, entry).stats["slots"]["ra"][4:11] == ["Big Gun"] * 7


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (unit().replace("Biped", "LAM"), "LAM configuration"),
        (unit().replace("Mass:50", "Mass:135"), "135 tons"),
        (unit(listed=["Odd Gun, Head"]), "Odd Gun"),
        (unit(lt=["PPC"] * 2), "PPC takes 3 slots and fills 2"),
        (unit(ll=["Heat Sink"] * 2 + ["Flamer"]), "left out: Flamer"),
        (unit() + "\nCenter Leg:\nHip\nFlamer\n", "center leg: Flamer"),
        (unit(lt=["LRM 5", "IS Ammo LRM-5 Thunder"]), "LRM-5 Thunder"),
    ],
    ids=range(7),
)
def test_what_does_not_fit_the_rules_is_reported(imported, text, words):
    assert words in imported(text)[1]


def test_a_file_cut_anywhere_is_refused_or_has_lost_nothing():
    text, rules = unit(NEW, rl=["Heat Sink", "Medium Laser"]), Draft("mwii").ref.rules
    whole = mtf.unit_of(text, rules)
    for end in range(len(text)):
        try:
            assert mtf.unit_of(text[:end], rules) == whole, text[:end][-30:]
        except RoundkeeperError as error:
            assert "cut off" in str(error) or "no chassis" in str(error)


def test_mangled_files_give_a_playable_unit_or_a_clear_error():
    dice, ref = random.Random(1), Draft("mwii").ref
    sources = [unit(), unit(OLD, quad=True), unit(listed=LISTED, **LATER)]
    pool = [line for text in sources for line in text.split("\n")]
    pool += ["\x1b[2J", "x" * 5000, "Mass:-1", "Mass:1e99", "Ammo", "(R)", "|", "CL", "Ammo (999)"]
    pool += ["99 PPC, Left Arm", "Hatchet", "Hatchet Ammo", "PPC Ammo", "Walk MP:²", "Head:", "\0"]
    read = 0
    for _ in range(500):
        lines = dice.choice(sources).split("\n")
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(lines))
            lines[at : at + dice.randint(0, 1)] = [dice.choice(pool)] * dice.randint(0, 3)
        try:
            found = mtf.unit_of("\n".join(lines), ref.rules)
        except RoundkeeperError as error:
            assert "; " in str(error) or "must be" in str(error)
        else:
            enlist.build(ref, found.entry)
            read += 1
    assert 100 < read < 490
