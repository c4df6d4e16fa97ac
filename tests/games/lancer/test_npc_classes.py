"""Our own classes and templates. Each feature is played, with figures from its description."""

import re

import pytest

from playing import enemy, fight, odds, play, player, who
from roundkeeper.engine.views import features
from roundkeeper.storage import rulesets

TABLES = {
    id: table for id, table in rulesets.named("lancer").file.tables.items() if id.startswith("npc-")
}
ARMS = [
    {"name": "Rifle", "damage": "6 kinetic", "range": 10},
    {"name": "Laser", "damage": "6 energy", "range": 10},
    {"name": "Axe", "type": "melee", "damage": "6 kinetic"},
]
FIELD = {"terrain": "\n".join(["." * 14] * 6)}


def against(npc_class, *optional, tier=1, templates=(), script="", **top):
    """Rex, with his plain friend Pal, against Ada and Bo. All can take turn after turn."""
    build = {"class": npc_class, "tier": tier, "templates": [*templates], "features": [*optional]}
    cast = [
        player("Ada", hp=40, heat_cap=20, weapons=ARMS, activations=9),
        player("Bo", hp=40, heat_cap=20, weapons=ARMS, activations=9),
        enemy("Rex", build=build, **({} if templates else {"activations": 9})),
        enemy("Pal", kind="npc", hp=30, weapons=ARMS, activations=9),
    ]
    if "hexes" in top:
        cast = [one | {"hex": hex} for one, hex in zip(cast, top.pop("hexes"), strict=True)]
        top["map"] = FIELD
    session = fight("lancer", *cast, **top)
    play(session, script.replace("; ", "\n").replace("turn ", "force turn "))
    return session


def then(session, script):
    return play(session, script.replace("; ", "\n").replace("turn ", "force turn "))


def shown(session, action):
    return " ".join(odds(session, action)[0].modifiers)


def shoot(shooter, target, amount, weapon="Rifle"):
    return f"turn {shooter}; do skirmish at {target} with {weapon}; hit {amount}; end"


def test_there_are_twelve_classes_across_the_roles_and_four_templates():
    roles = [table["role"] for id, table in TABLES.items() if "class" in id]
    assert (len(roles), len(set(roles)), len(TABLES)) == (12, 6, 16)


@pytest.mark.parametrize("id", TABLES)
def test_each_is_automatic_at_every_tier_with_all_its_options(id):
    name, optional = TABLES[id]["name"], [one["name"] for one in TABLES[id]["optional"]]
    npc_class, templates = (name, []) if "class" in id else ("Lurcher", [name])
    for tier in (1, 2, 3):
        session = against(npc_class, *optional, tier=tier, templates=templates)
        rex = who(session, "Rex")
        held = features.held(session.ref, rex)
        assert {one.support for one in held} == {"automatic"}
        assert not any(re.search(r"\d/\d", one.about) for one in held)
        assert "(ours)" in rex.notes


def test_every_feature_with_a_rule_has_a_test():
    tests = " ".join(name for name in globals() if name.startswith("test_"))
    names = [
        re.sub(r"\W+", "_", one["name"].lower().replace("'", ""))
        for table in TABLES.values()
        for one in (*table["base"], *table["optional"])
        if "about" in one
    ]
    assert [name for name in names if f"test_{name}_" not in tests] == []


@pytest.mark.parametrize(
    ("npc_class", "weapon", "tier", "damage"),
    [
        ("Gallant", "Parade Sabre", 3, 10),
        ("Gallant", "Salute Pistol", 1, 2),
        ("Lurcher", "Shear Jaws", 2, 7),
        ("Flywheel", "Sling Cannon", 1, 4),
        ("Surveyor", "Ranging Gun", 2, 6),
        ("Bailiff", "Gavel Gun", 3, 5),
        ("Warden", "Watch Gun", 2, 6),
        ("Pangolin", "Digging Claws", 1, 5),
        ("Drummer", "Snare Gun", 2, 4),
        ("Almoner", "Rivet Gun", 2, 5),
        ("Broodback", "Tusks", 3, 9),
    ],
)
def test_a_plain_weapon_deals_its_tiers_damage(npc_class, weapon, tier, damage):
    script = f"turn Rex; do skirmish at Ada with {weapon}; roll 12; pass"
    session = against(npc_class, tier=tier, dice="typed", script=script)
    assert who(session, "Ada").stats["hp"] == 40 - damage


DUEL = "turn Rex; do skirmish at Ada; miss; end"


def test_affair_of_honour_halves_all_but_its_rivals_damage():
    session = against("Gallant", tier=2, script=f"{shoot('Bo', 'Rex', 2)}; expect Rex hp 14")
    then(session, f"{DUEL}; {shoot('Bo', 'Rex', 6)}; expect Rex hp 11")
    then(session, f"{shoot('Ada', 'Rex', 6)}; expect Rex hp 5")
    then(
        session, f"turn Rex; do skirmish at Bo; miss; end; {shoot('Bo', 'Rex', 4)}; expect Rex hp 3"
    )


def test_riposte_answers_only_its_rival_and_once_a_round():
    miss = "turn {}; do skirmish at Rex; miss; end"
    session = against("Gallant", "Riposte", script=DUEL)
    then(session, f"{miss.format('Bo')}; {miss.format('Ada')}; {miss.format('Ada')}")
    assert [who(session, name).stats["hp"] for name in ("Ada", "Bo")] == [37, 40]


def test_eyes_front_favours_the_rival():
    session = against("Gallant", "Eyes Front", script=f"{DUEL}; turn Rex")
    rival, other = (odds(session, f"skirmish at {name}")[0].chance for name in ("Ada", "Bo"))
    assert rival > 15 / 20 > other  # d20+2 against Evasion 8.


def test_smell_of_coolant_adds_to_hits_on_the_wounded():
    session = against("Lurcher", dice="typed", script="damage Ada 20; damage Bo 19")
    then(session, "turn Rex; do skirmish at Ada; roll 5 1; pass; expect Ada hp 12; end")
    then(session, "turn Rex; do skirmish at Bo; roll 10; pass; expect Bo hp 16")


def test_long_stride_gives_one_free_boost():
    session = against("Lurcher", script="turn Rex; do free boost; pass; refuse do free boost")
    then(session, "do barrage at Ada; miss")


def test_hamstring_slows_through_the_next_turn():
    session = against("Lurcher", "Hamstring", script=shoot("Rex", "Ada", 5, "Shear Jaws"))
    then(session, "turn Ada; refuse do boost; end; expect Ada lacks slowed")


def test_low_to_the_ground_lasts_until_it_is_hurt():
    session = against("Lurcher", "Low to the Ground", script="turn Ada")
    assert "Low to the Ground" in shown(session, "skirmish at Rex with Rifle")
    assert "Low to the Ground" not in shown(session, "skirmish at Rex with Axe")
    then(session, "damage Rex 1")
    assert "Low to the Ground" not in shown(session, "skirmish at Rex with Rifle")


IDLE = "turn Rex; end; "


def test_spin_up_builds_to_three_and_is_lost_when_it_is_stopped():
    session = against("Flywheel", dice="typed", script=IDLE * 4)
    then(session, "turn Rex; do skirmish at Ada; roll 12; pass; expect Ada hp 30; end")
    then(session, "effect Rex slowed; turn Rex; do skirmish at Bo; roll 12; pass; end")
    then(session, "expect Bo hp 36; expect Rex spin 0")


def test_gyroscope_needs_two_spin():
    against("Flywheel", "Gyroscope", script=f"{IDLE}expect Rex armor 1; {IDLE}expect Rex armor 2")


def test_full_tilt_knocks_down_at_three_spin():
    hit = "turn Rex; do skirmish at Ada; roll 12; pass"
    session = against("Flywheel", "Full Tilt", dice="typed", script=f"{IDLE * 2}{hit}; end")
    then(session, f"expect Ada lacks prone; {hit}; roll 9; expect Ada has prone")


def test_bracketing_punishes_a_target_that_stays_put():
    first = "turn Rex; do skirmish at Ada; roll 1; end"
    session = against("Surveyor", dice="typed", script=f"{first}; expect Ada has bracketed")
    then(session, "turn Rex; do skirmish at Ada; roll 2 1 5; pass; end; expect Ada hp 32")
    then(session, "turn Ada; do move 1; pass; end; expect Ada lacks bracketed")


def test_share_the_numbers_helps_allies_against_the_bracketed():
    session = against("Surveyor", "Share the Numbers", script=f"{DUEL}; turn Pal")
    assert "Share the Numbers" in shown(session, "skirmish at Ada with Rifle")
    assert "Share the Numbers" not in shown(session, "skirmish at Bo with Rifle")


def test_airburst_is_halved_by_a_save_and_must_recharge():
    script = "turn Rex; do airburst at Ada and Bo; roll 11 12; expect Ada hp 34; expect Bo hp 37"
    session = against("Surveyor", "Airburst", tier=2, dice="typed", script=script)
    assert who(session, "Rex").stats["recharging"] == ["Airburst"]


STUCK = shoot("Rex", "Ada", 2, "Burr Launcher")


def test_burr_launcher_bomb_goes_off_on_whoever_is_beside_its_bearer():
    session = against("Fusilier", hexes=["C2", "H5", "K2", "D2"], script=STUCK)
    then(session, "turn Ada; end; expect Ada hp 33; expect Pal hp 25; expect Bo hp 40")


def test_burr_launcher_bomb_is_shaken_off_by_a_boost():
    against("Fusilier", script=f"{STUCK}; turn Ada; do boost; pass; end; pass; expect Ada hp 38")


def test_burr_launcher_bomb_holds_up_no_script_without_a_map():
    against(
        "Fusilier", script=f"{STUCK}; turn Ada; end; turn Bo; expect Ada hp 33; expect Bo hp 40"
    )


def test_tar_coat_hampers_only_the_ticking():
    session = against("Fusilier", "Tar Coat", script=f"{STUCK}; turn Bo")
    assert "Tar Coat" not in shown(session, "skirmish at Rex")
    then(session, "end; turn Ada")
    assert "Tar Coat" in shown(session, "skirmish at Rex")


def test_blast_apron_halves_explosive_damage():
    against(
        "Fusilier", "Blast Apron", script="damage Rex 6 explosive; damage Rex 2; expect Rex hp 9"
    )


SERVED = "turn Rex; do writ at Ada; hit; end"


def test_writ_charges_heat_for_each_attack_through_the_next_turn():
    session = against("Bailiff", tier=2, script=f"{SERVED}; expect Ada heat 2")
    then(session, "turn Ada; do skirmish at Rex; miss; do lock-on at Rex; end; expect Ada heat 5")
    then(session, "turn Ada; do skirmish at Rex; miss; end; expect Ada heat 5")


def test_costs_awarded_shields_it_when_the_served_attack():
    session = against("Bailiff", "Costs Awarded", script=f"{SERVED}; {shoot('Bo', 'Pal', 1)}")
    then(session, f"expect Rex overshield 0; {shoot('Ada', 'Pal', 1)}; expect Rex overshield 3")


def test_impound_jams_on_a_failed_save():
    script = "turn Rex; do impound at Ada; roll 10; expect Ada has jammed; refuse do impound at Bo"
    against("Bailiff", "Impound", dice="typed", script=script)


HOOKED = shoot("Rex", "Ada", 4, "Gaff Line")


def test_gaff_line_holds_one_mech_at_a_time():
    session = against("Angler", script=f"{HOOKED}; turn Ada; refuse do boost; end")
    then(
        session,
        f"{shoot('Rex', 'Bo', 4, 'Gaff Line')}; expect Bo has hooked; expect Ada lacks hooked",
    )


def test_winch_reels_in_until_one_hard_blow_snaps_the_line():
    session = against("Angler", hexes=["B3", "B6", "J3", "N6"], script=HOOKED)
    then(session, f"{shoot('Ada', 'Rex', 4)}; turn Rex; expect Ada hp 33; end")
    assert who(session, "Ada").hex[0] == "E"
    then(session, f"{shoot('Ada', 'Rex', 5)}; expect Ada lacks hooked; turn Rex; expect Ada hp 33")


def test_filleting_knife_is_surer_against_the_hooked():
    session = against("Angler", "Filleting Knife", script=f"{HOOKED}; turn Rex")
    hooked, free = (
        odds(session, f"skirmish at {n} with Filleting Knife")[0] for n in ("Ada", "Bo")
    )
    assert hooked.chance > free.chance == pytest.approx(14 / 20)


def test_live_wire_heats_its_catch():
    script = f"{HOOKED}; turn Ada; end; turn Bo; end; expect Ada heat 2; expect Bo heat 0"
    against("Angler", "Live Wire", script=script)


LIT = ["A1", "B1", "G3", "I3"]


def test_lantern_shelters_near_allies_until_a_tech_hit():
    session = against(
        "Warden", tier=2, hexes=LIT, script=f"{shoot('Bo', 'Pal', 6)}; expect Pal hp 27"
    )
    then(
        session, f"turn Ada; do invade at Rex; hit; end; {shoot('Bo', 'Pal', 6)}; expect Pal hp 21"
    )
    then(session, f"{IDLE}{shoot('Bo', 'Pal', 6)}; expect Pal hp 18")


def test_lantern_goes_by_the_range_given_without_a_map():
    session = against("Warden", script=f"{shoot('Bo', 'Pal', 6)}; expect Pal hp 24")
    then(session, f"pair Rex Pal range 2; {shoot('Bo', 'Pal', 6)}; expect Pal hp 20")


def test_smoke_rack_gives_cover_once():
    session = against("Warden", "Smoke Rack", script=f"{shoot('Bo', 'Rex', 3)}; turn Ada")
    assert "cover" in shown(session, "skirmish at Rex with Rifle").lower()
    then(session, f"end; {IDLE}{shoot('Bo', 'Rex', 3)}; expect Rex lacks smoke-racked")


def test_glare_impairs_one_foe_a_round():
    script = f"{shoot('Ada', 'Pal', 6)}; {shoot('Bo', 'Pal', 6)}"
    session = against("Warden", "Glare", hexes=LIT, script=script)
    then(session, "expect Ada has impaired; expect Bo lacks impaired")


def test_learning_scales_resist_the_last_type_only():
    rifle, laser = shoot("Ada", "Rex", 4), shoot("Bo", "Rex", 4, "Laser")
    session = against("Pangolin", tier=3, script=f"{rifle}; expect Rex hp 20; {rifle}")
    then(session, f"expect Rex hp 18; {laser}; expect Rex hp 14; {rifle}; expect Rex hp 10")


def test_in_the_way_hampers_attacks_on_others():
    session = against("Pangolin", script=f"{shoot('Rex', 'Ada', 5, 'Digging Claws')}; turn Ada")
    assert "Crowded" in shown(session, "skirmish at Pal")
    assert "Crowded" not in shown(session, "skirmish at Rex")


def test_razor_edges_cut_in_melee_only():
    script = f"{shoot('Ada', 'Rex', 1, 'Axe')}; {shoot('Bo', 'Rex', 1)}"
    against("Pangolin", "Razor Edges", script=f"{script}; expect Ada hp 38; expect Bo hp 40")


def test_bowl_over_knocks_down_on_a_failed_save():
    script = "turn Rex; do bowl-over at Ada; roll 10; expect Ada hp 37; expect Ada has prone"
    against("Pangolin", "Bowl Over", dice="typed", script=script)


def test_cadence_helps_allies_until_it_is_damaged():
    session = against("Drummer", script="turn Pal")
    assert "Cadence" in shown(session, "skirmish at Ada")
    then(session, "damage Rex 1")
    assert "Cadence" not in shown(session, "skirmish at Ada")
    then(session, f"end; {IDLE}turn Pal")
    assert "Cadence" in shown(session, "skirmish at Ada")


def test_double_time_speeds_allies_while_it_keeps_the_beat():
    session = against("Drummer", "Double Time", script="turn Pal; expect Pal move 6; end")
    then(session, "damage Rex 1; turn Pal; expect Pal move 4")


def test_cymbal_crash_impairs_those_who_fail():
    script = "turn Rex; do cymbal-crash at Ada and Bo; roll 9 10"
    session = against("Drummer", "Cymbal Crash", dice="typed", script=script)
    then(session, "expect Ada has impaired; expect Bo lacks impaired")


def test_alms_mend_once_a_round_for_heat():
    script = "damage Pal 12; turn Pal; end; turn Pal; expect Pal hp 23; expect Rex heat 2"
    against("Almoner", script=script)


def test_alms_stop_in_the_danger_zone():
    against("Almoner", script="damage Pal 12; damage Rex 5 heat; turn Pal; expect Pal hp 18")


def test_spare_coat_shields_an_ally_twice():
    coat = "turn Rex; do spare-coat at Pal; end"
    script = f"{coat}; expect Pal overshield 6; {coat}; turn Rex; refuse do spare-coat at Pal"
    against("Almoner", "Spare Coat", tier=2, script=script)


def test_last_bequest_shields_its_allies():
    script = "damage Rex 30; expect Pal overshield 3; expect Ada overshield 0"
    against("Almoner", "Last Bequest", script=script)


def test_flesh_and_blood_cannot_hack_and_burns_from_heat():
    script = "turn Rex; refuse do invade at Ada; damage Rex 2 heat; expect Rex hp 18"
    session = against("Broodback", script=script)
    then(session, "end; turn Ada; refuse do invade at Rex; do lock-on at Rex")


def test_shaken_loose_sheds_three_mites_at_most_and_only_for_hard_blows():
    session = against("Broodback", tier=3, script="damage Rex 4")
    assert len(session.fight.combatants) == 4
    then(
        session,
        "damage Rex 5; " * 4 + "turn Mite; do skirmish at Ada; hit 4; pass; expect Ada hp 36",
    )
    assert [one.stats["hp"] for one in session.fight.combatants[4:]] == [1, 1, 1]


def test_bile_burns_along_a_line():
    script = "turn Rex; do bile at Ada and Bo; roll 1 20; expect Ada burn 2; expect Bo burn 1"
    against("Broodback", "Bile", dice="typed", script=script)


def test_mothers_fury_answers_a_mites_death():
    script = "damage Rex 5; expect Rex overshield 0; damage Mite 1; expect Rex overshield 3"
    against("Broodback", "Mother's Fury", script=script)


def test_paper_hull_has_one_hp_and_deals_half():
    script = "expect Rex hp 1; turn Rex; do skirmish at Ada; roll 12; pass; expect Ada hp 38"
    session = against("Warden", templates=["Conscript"], dice="typed", script=script)
    assert who(session, "Rex").stats["grunt"]


def test_beginners_luck_is_for_one_attack():
    script = "turn Rex; do skirmish at Ada; roll 1 2 6; pass; expect Ada hp 38; end"
    session = against(
        "Warden", "Beginner's Luck", templates=["Conscript"], dice="typed", script=script
    )
    then(session, "expect Rex beginner's-luck 0")


def test_out_in_front_gives_two_turns_and_two_structure():
    session = against("Lurcher", templates=["Ringleader"], script=IDLE * 2)
    stats = who(session, "Rex").stats
    assert [stats[id] for id in ("activations", "structure", "stress", "elite")] == [2, 2, 2, True]


def test_linchpin_leaves_its_allies_impaired():
    script = "damage Rex 30; pass; expect Pal has impaired; expect Ada lacks impaired"
    against("Lurcher", templates=["Ringleader"], script=script)


def test_that_one_locks_on_once_a_round():
    script = f"{shoot('Rex', 'Ada', 1, 'Shear Jaws')}; {shoot('Rex', 'Bo', 1, 'Shear Jaws')}"
    session = against("Lurcher", "That One", templates=["Ringleader"], script=script)
    then(session, "expect Ada has lock-on; expect Bo lacks lock-on")


def test_built_to_last_makes_an_ultra():
    stats = who(against("Lurcher", tier=2, templates=["Nemesis"]), "Rex").stats
    wanted = {"hp": 21, "structure": 4, "stress": 4, "activations": 2, "extra_turn_at": 5}
    assert wanted.items() <= stats.items()


def test_grudge_grows_with_structure_lost():
    script = "set Rex structure 2; turn Rex; do skirmish at Ada; roll 12; pass; expect Ada hp 33"
    against("Lurcher", templates=["Nemesis"], dice="typed", script=script)


def test_not_yet_shields_it_as_it_loses_structure():
    script = "damage Rex 16; pass; expect Rex structure 3; expect Rex overshield 4"
    against("Lurcher", "Not Yet", templates=["Nemesis"], script=script)


def test_bolted_on_plate_trades_speed_for_hp():
    script = "expect Rex hp 17; expect Rex evasion 8; expect Rex speed 5"
    against("Lurcher", templates=["Scrapheap"], script=script)


def test_leaky_tanks_catch_friend_and_foe():
    session = against("Lurcher", templates=["Scrapheap"], hexes=["E3", "A1", "G3", "H3"])
    then(session, "damage Rex 30; expect Ada hp 37; expect Pal hp 27; expect Bo hp 40")


def test_nothing_to_hack_cuts_both_ways():
    session = against("Lurcher", "Nothing to Hack", templates=["Scrapheap"], script="turn Ada")
    assert "Nothing to Hack" in shown(session, "invade at Rex")
    assert "Nothing to Hack" not in shown(session, "skirmish at Rex")
    then(session, "end; turn Rex")
    assert "Nothing to Hack" in shown(session, "invade at Ada")
