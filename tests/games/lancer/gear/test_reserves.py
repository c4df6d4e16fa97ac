"""Reserves, on an Everest with no skills."""

from playing import enemy, fight, odds, play, player

NEXT = "end\nforce turn Ada"
GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}


def played(script, reserve, *systems, **gun):
    build = {"frame": "Everest", "reserves": [reserve], "systems": list(systems)}
    session = fight(
        "lancer",
        player("Ada", build=build, weapons=[GUN | gun], hex="A3"),
        enemy("Rex", kind="npc", hp=30, evasion=15, edef=5, weapons=[GUN], hex="G3"),
        enemy("Sal", kind="npc", hp=30, hex="K3"),
        dice="typed",
        map={"size": "12x6"},
    )
    session.played = play(session, f"turn Ada\n{script}")
    return session


def chance(session, action):
    return float(odds(session, action)[0].chance)


def test_ammo_gives_back_one_use_of_a_weapon_or_a_system():
    script = f"""
        refuse do ammo because nothing Limited
        do skirmish at Rex
        roll 1
        do ammo
        {NEXT}
        do skirmish at Rex
        roll 1
        refuse do ammo
    """
    played(script, "Ammo", limited=1)
    played("set Ada turret-drones 0\ndo ammo\nexpect Ada turret-drones 1", "Ammo", "Turret Drones")


def test_extra_repairs_adds_2():
    played("expect Ada repair_cap 7\nexpect Ada repairs 7", "Extra repairs")


def test_core_battery_makes_two_uses():
    played("expect Ada core_power 2\ndo power-up\nexpect Ada core_power 1", "CORE battery")


def test_deployable_shield_covers_its_side_within_2():
    session = played("do deployable-shield at A2\nend\nturn Rex", "Deployable Shield")
    assert chance(session, "skirmish at Ada") < 0.65
    play(session, "place Ada B6")
    assert chance(session, "skirmish at Ada") == 0.65


def test_redundant_repair_is_one_free_stabilize():
    script = "damage Ada 3 heat\ndo redundant-repair\nexpect Ada heat 0\nexpect Ada quick 2"
    played(script + "\nrefuse do free stabilize", "Redundant repair")


def test_systems_reinforcement_helps_checks_with_one_skill():
    script = """
        do systems-reinforcement hull
        rest Ada rest
        react Ada check hull
        roll 9 1
        react Ada save hull
        roll 9
        react Ada check agility
        roll 9
    """
    log = played(script, "Systems reinforcement").played
    assert (log.count("passed"), log.count("failed")) == (1, 2)


def test_smart_ammo_aims_at_e_defense_unless_turned_off():
    session = played("", "Smart ammo")
    assert chance(session, "skirmish at Rex") == 0.8
    assert chance(session, "skirmish at Rex smart-ammo=no") == 0.3


def test_boosted_servos_is_never_slowed():
    played("effect Ada slowed\nexpect Ada lacks slowed", "Boosted servos")


def test_jump_jets_clears_rough_ground_and_lands():
    played("paint difficult B3 C3 D3\ndo move to E3\nexpect Ada lacks flying", "Jump jets")


def test_accuracy_helps_one_action():
    session = played("do accuracy skirmish", "Accuracy")
    assert chance(session, "skirmish at Rex") > 0.3
    assert chance(session, "barrage at Rex") == 0.3


def test_bombardment_is_one_roll_for_a_blast_2():
    script = "do bombardment at I3\nroll 1 2 3\nexpect Rex hp 24\nexpect Sal hp 24"
    played(f"{script}\n{NEXT}\nrefuse do bombardment at I3 because no uses", "Bombardment")


def test_smart_ammo_is_left_alone_where_evasion_is_the_easier_mark():
    session = played("set Rex edef 20\nset Rex evasion 11", "Smart ammo")
    assert chance(session, "skirmish at Rex") == 0.5
