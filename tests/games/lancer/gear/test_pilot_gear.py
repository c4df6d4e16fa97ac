"""Pilot gear. Ada has Grit 2, so 8 HP on foot, and is out of her mech as each script begins."""

from playing import enemy, fight, play, player, who

NEXT = "end\nforce turn Ada"


def afoot(script, *gear, mapped=False):
    build = {"frame": "Everest", "level": 4, "pilot_gear": list(gear)}
    cast = [
        player("Ada", build=build),
        player("Bo"),
        enemy("Rex", kind="npc", hp=30),
        enemy("Mob", kind="npc", hp=30, heat_cap=0),
    ]
    for one, hex in zip(cast, ("A1", "A6", "G3", "H3") if mapped else (), strict=False):
        one["hex"] = hex
    session = fight("lancer", *cast, dice="typed", **({"map": {"size": "12x6"}} if mapped else {}))
    play(session, f"turn Ada\ndo dismount{' at B1' * mapped}\n{NEXT}\n{script}")
    return session


def figures(suit):
    stats = who(afoot("", suit), "Ada").stats
    return [stats[id] for id in ("hp", "armor", "evasion", "edef", "speed")]


ARCHAIC = f"""
    do fight at Rex
    roll 15
    expect Rex hp 30
    {NEXT}
    do fight at Mob
    roll 15
    expect Mob hp 29
"""


def test_archaic_melee_hurts_no_mech():
    afoot(ARCHAIC, "Archaic Melee")


def test_archaic_ranged_hurts_no_mech():
    afoot("refuse do fight at Rex range=6 because reach 5" + ARCHAIC, "Archaic Ranged")


def test_light_a_c_is_a_quick_action():
    afoot("do fight at Rex\nroll 15\nexpect Rex hp 29\nexpect Ada quick 1", "Light A/C")


def test_medium_a_c_is_a_full_action_with_grit():
    afoot("do fight at Rex\nroll 6\nexpect Rex hp 28\nexpect Ada quick 0", "Medium A/C")


def test_heavy_a_c_is_inaccurate():
    script = f"do fight at Rex\nroll 6 1\n{NEXT}\ndo fight at Rex\nroll 7 1\nexpect Rex hp 27"
    afoot(script, "Heavy A/C")


def test_light_signature_is_a_quick_action_within_3():
    script = "refuse do fight at Rex range=4\ndo fight at Rex range=3\nroll 15\nexpect Ada quick 1"
    afoot(script + "\nexpect Rex hp 29", "Light Signature")


def test_medium_signature_deals_2():
    afoot("do fight at Rex range=5\nroll 15\nexpect Rex hp 28", "Medium Signature")


def test_heavy_signature_fires_first_and_needs_reloading():
    script = f"""
        do fight at Rex range=10
        roll 15
        expect Rex hp 26
        {NEXT}
        refuse do fight at Rex because not loaded
        do reload
        {NEXT}
        do move 1
        refuse do fight at Rex because Ordnance
    """
    afoot(script, "Heavy Signature")


def test_light_hardsuit_adds_3_hp():
    assert figures("Light Hardsuit") == [11, 0, 10, 10, 4]


def test_assault_hardsuit_counts_only_on_foot():
    assert figures("Assault Hardsuit") == [11, 1, 8, 8, 4]
    afoot('expect "Ada\'s mech" armor 0\ndo mount\nexpect Ada armor 0', "Assault Hardsuit")


def test_heavy_hardsuit_is_slow():
    assert figures("Heavy Hardsuit") == [11, 2, 6, 8, 3]


def test_mobility_hardsuit_flies_and_lands():
    assert figures("Mobility Hardsuit") == [8, 0, 10, 10, 5]
    script = "paint difficult C1 D1 E1 C2 D2\ndo move to G1\nexpect Ada lacks flying"
    afoot(script, "Mobility Hardsuit", mapped=True)


def test_stealth_hardsuit_ends_on_damage_or_an_action():
    assert figures("Stealth Hardsuit") == [8, 0, 8, 8, 4]
    script = f"""
        do activate-stealth-hardsuit
        do boost
        expect Ada has invisible
        damage Ada 1
        expect Ada lacks invisible
        {NEXT}
        do activate-stealth-hardsuit
        do activate
        expect Ada lacks invisible
    """
    afoot(script, "Stealth Hardsuit")


def test_corrective_wakes_the_down_and_out():
    script = """
        effect Bo on-foot
        refuse do use-corrective at Bo because Down and Out
        damage Bo 6
        roll 3
        do use-corrective at Bo
        expect Bo hp 1
        expect Bo lacks down-and-out
        expect Ada corrective 0
    """
    afoot(script, "Corrective")


def test_frag_grenades_hurt_only_those_who_fail():
    script = """
        refuse do use-frag-grenade at H2 because beyond reach 5
        do move to D1
        do use-frag-grenade at G2
        roll 11 12
        expect Rex hp 28
        expect Mob hp 30
        expect Ada frag-grenades 1
    """
    afoot(script, "Frag Grenades", mapped=True)


def test_patch_heals_half_but_not_a_mech():
    script = "damage Ada 6\nrefuse do use-patch at Bo\ndo use-patch\nexpect Ada hp 6"
    afoot(script, "Patch")


def test_thermite_charge_waits_to_be_set_off():
    script = f"""
        do move to E2
        do thermite-charge at F3
        refuse do detonate because it arms
        {NEXT}
        do move to B2
        do detonate
        roll 11
        expect Rex hp 27
        expect Mob hp 30
    """
    afoot(script, "Thermite Charge", mapped=True)


def test_sleeping_bag_stops_burn_and_all_else():
    script = f"""
        do sleeping-bag
        damage Ada 3 burn
        expect Ada hp 8
        {NEXT}
        refuse do move 1
        refuse do mount
        do exit-sleeping-bag
        expect Ada lacks stunned
    """
    afoot(script, "Sleeping Bag")
