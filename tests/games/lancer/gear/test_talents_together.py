"""Talents and core bonuses in common pairings, with dice off, and in the app's own hands."""

from piloting import CANNON, KNIFE, LAUNCHER, MAUL, NEXUS, PISTOL, SHOTGUN, accuracy, pilot
from playing import ROOT, play, who
from sparring import BLADE, BOMB, GUN, ally, npc, played

TALENTS = sorted(path.stem for path in (ROOT / "rulesets/lancer/gear/talents").glob("*.toml"))


def test_a_natural_twenty_maximises_bonus_dice_from_every_source():
    script = """
        turn Ada
        do skirmish overpower-caliber
        roll 20
        expect Rex hp 22
        expect Rex heat 2
    """
    gun, fitted = GUN | {"damage": "1d6 kinetic"}, {"id": "overpower-caliber", "weapon": "Gun"}
    ada = pilot("brutal-1", "nuclear-cavalier-2", fitted, weapons=[gun], heat=3)
    played(script, ada, npc(resist=["kinetic"]))


def test_hellfire_makes_burn_of_the_cavaliers_bonus_die():
    script = """
        turn Ada
        do skirmish hellfire
        roll 12 5
        expect Rex hp 33
        expect Rex burn 5
    """
    played(
        script, pilot("nuclear-cavalier-2", "walking-armory-2", weapons=[GUN], heat=3), npc(armor=2)
    )


def test_knockback_adds_up_from_ram_momentum_mesh_and_a_critical():
    script = """
        turn Ada
        do boost to C3
        do ram
        roll 20 1
        end
        expect Rex hex I3
    """
    played(script, pilot("juggernaut-1", "brutal-2", "titanomachy-mesh", hex="A3"), npc(hex="D3"))


def test_the_mesh_lengthens_a_knockback_that_a_talent_gives():
    script = """
        turn Ada
        do improvised-attack
        roll 12 1 1
        end
        expect Rex hex G3
    """
    played(script, pilot("brawler-2", "titanomachy-mesh", hex="C3"), npc(hex="D3"))


def test_accuracy_from_several_talents_adds_up_against_difficulty():
    ada = pilot("gunslinger-1", "vanguard-1", weapons=[PISTOL | {"type": "cqb"}])
    session = played("turn Ada", ada, npc())
    assert accuracy(session, "skirmish range=2") == [2]
    assert accuracy(session, "skirmish range=2 cover=soft") == [1]


def test_a_backswing_is_halved_before_armor_and_can_be_turned_on_a_third():
    script = """
        turn Ada
        do skirmish at Rex
        roll 12
        react Ada backswing-cut at Zed
        roll 2
        react Ada no-escape at Kit
        roll 12
        expect Kit hp 37
    """
    played(script, pilot("executioner-3", weapons=[MAUL]), npc(), npc("Zed"), npc("Kit", armor=1))


def test_an_areas_second_target_shares_the_ammunition_for_one_charge():
    script = """
        turn Ada
        do skirmish at Rex and Zed sabot
        roll 12 12
        expect Rex hp 32
        expect Zed hp 32
        expect Ada walking-armory-1 4
    """
    played(script, pilot("walking-armory-2", weapons=[BOMB]), npc(armor=3), npc("Zed", armor=3))


def test_ammunition_is_spent_on_an_invisible_target_that_is_not_found():
    script = (
        "effect Rex invisible\nturn Ada\ndo skirmish thumper\nroll 1\nexpect Ada walking-armory-1 5"
    )
    played(script, pilot("walking-armory-1", weapons=[GUN]), npc())


def test_a_bonus_for_the_next_attack_is_spent_on_an_invisible_target_that_is_not_found():
    for item, earn, attack in (
        ("juggernaut-1", "boost", "ram"),
        ("combined-arms-3", "skirmish with Gun\nroll 12", "skirmish with Blade"),
        ("combined-arms-3", "skirmish with Blade\nroll 12", "skirmish with Gun"),
        ("the-lesson-of-thinking-tomorrows-thought", "invade\nroll 12", "skirmish with Blade"),
    ):
        session = played(f"turn Ada\ndo {earn}\npass", pilot(item), npc())
        assert accuracy(session, attack) == [1]
        play(session, f"effect Rex invisible\nforce do {attack}\nroll 1\nclear Rex invisible")
        assert accuracy(session, attack) == [0]


def test_a_cannons_impact_follows_its_own_rule_with_no_map():
    script = """
        effect Ada engaged
        turn Ada
        do skirmish
        choose Rex
        roll 9
        expect Rex has prone
        roll 12
        expect Rex hp 32
    """
    played(script, pilot("siege-specialist-2", weapons=[CANNON]), npc())


def test_a_jackhammer_breaks_a_deployable():
    script = """
        turn Ada
        do drop at F3
        do jackhammer-round at Crate
        expect Rex hp 38
        expect Rex hex I3
    """
    crate = {"like": "deployable", "combatant": {"name": "Crate", "hp": 20, "armor": 2}}
    drop = {"type": "free", "place": {"within": 10}, "do": [{"summon": crate}]}
    ada = pilot(
        "siege-specialist-1",
        {"name": "Hold", "actions": {"drop": drop}},
        weapons=[CANNON],
        hex="C3",
    )
    assert who(played(script, ada, npc(hex="G3")), "Crate").stats["hp"] == 10


def test_with_dice_off_counters_run_and_stated_criticals_set_talents_off():
    script = """
        effect Rex lock-on
        turn Ada
        do skirmish with Nexus
        hit 4 critical
        roll 9
        expect Rex has slowed
        expect Rex has shredded
        force do skirmish with Pistol
        miss
        expect Ada relentless 1
        force do skirmish with Pistol
        hit 2
        expect Ada relentless 0
        expect Ada gunslinger-die 5
    """
    ada = pilot("centimane-2", "gunslinger-3", "brutal-3", weapons=[NEXUS, PISTOL])
    played(script, ada, npc(), dice="off")


def test_with_dice_off_ammunition_and_the_cavaliers_heat_still_count():
    script = """
        turn Ada
        do skirmish at Rex shock
        hit 4
        expect Zed hp 39
        expect Rex hp 36
        expect Rex heat 2
        expect Ada walking-armory-1 5
    """
    ada = pilot("walking-armory-1", "nuclear-cavalier-1", weapons=[GUN], heat=3, hex="C3")
    played(script, ada, npc(hex="F3", resist=["kinetic"]), npc("Zed", hex="G3"), dice="off")


def test_with_dice_off_valiant_aid_asks_for_the_outcome_again():
    script = """
        turn Ada
        do skirmish range=2
        miss
        end
        force turn Bo
        do skirmish
        miss
        react Ada valiant-aid
        hit 5
        expect Rex hp 35
    """
    played(script, pilot("exemplar-1"), ally(), npc(), dice="off")


def test_with_dice_off_kings_burn_and_a_parry_halves():
    script = """
        set Rex heat 4
        set Ada blademaster-dice 1
        turn Ada
        do last-argument-of-kings
        hit
        expect Rex burn 4
        end
        turn Rex
        do skirmish
        hit 8
        react Ada parry
        expect Ada hp 6
    """
    played(script, pilot("hacker-3", "duelist-2"), npc(weapons=[BLADE]), dice="off")


def test_with_no_map_granted_moves_are_still_offered():
    script = """
        effect Ada flying
        turn Ada
        do spin-up-thrusters
        do skirmish with Knife lunge range=4
        roll 12
        do lockbreaker
        do move 1 fly
        end
        choose Rex
        turn Rex
        end
        react Ada supersonic
    """
    played(
        script,
        pilot("ace-3", "hunter-1", "skirmisher-2", "all-theater-movement-suite", weapons=[KNIFE]),
        npc(),
    )


def test_with_no_map_semper_vigilo_is_offered_as_a_move_ends():
    script = """
        force turn Rex
        do move 3
        pass
        react Ada overwatch
        roll 12
        expect Rex hp 36
    """
    played(script, pilot("vanguard-3", weapons=[SHOTGUN]), npc())


def test_with_no_map_a_tactician_says_that_an_ally_is_engaged():
    session = played("turn Ada", pilot("tactician-1"), ally(), npc())
    assert accuracy(session, "skirmish with Blade") == [0]
    play(session, "effect Bo engaged\neffect Rex engaged")
    assert accuracy(session, "skirmish with Blade tactician-1") == [1]


def test_the_app_plays_a_fight_with_every_talent():
    arms = [GUN, PISTOL, KNIFE, BLADE, MAUL, CANNON, LAUNCHER, NEXUS, SHOTGUN]
    pilots = [
        pilot(*(f"{id}-3" for id in TALENTS[n::4]), name=f"Pilot {n}", weapons=arms, run_by="app")
        | {"side": side, "hex": hex}
        for n, (side, hex) in enumerate(
            [("players", "C3"), ("players", "C4"), ("enemies", "H3"), ("enemies", "H4")]
        )
    ]
    log = played("rounds 2\ngo", *pilots, dice="auto").played
    assert "Victory for" in log or "round 2 is over" in log


def test_with_dice_off_the_table_is_told_of_rules_about_its_dice():
    script = "effect Rex lock-on\nturn Bo\ndo skirmish"
    log = played(script, pilot("spotter-1"), pilot("brutal-1", name="Bo"), npc(), dice="off").played
    assert "Bo rolls twice" in log
    assert "natural 20" in log


def test_a_drones_critical_shreds_for_its_centimane():
    drone = {"like": "drone", "combatant": {"name": "Wasp", "weapons": [GUN]}}
    sting = {"take": "skirmish", "to": "summon('Wasp')"}
    actions = {
        "launch": {"type": "free", "do": [{"summon": drone}]},
        "sting": {"type": "free", "target": "enemy", "do": [sting]},
    }
    script = "turn Ada\ndo launch\ndo lock-on\ndo sting\nroll 18 2\nexpect Rex has shredded"
    played(script, pilot("centimane-2", {"name": "Hive", "actions": actions}), npc())


def test_talents_stay_with_the_mech_when_its_pilot_is_on_foot():
    rifle = GUN | {"name": "Carbine", "size": "pilot", "type": "cqb"}
    script = "turn Ada\ndo dismount\nend\nforce turn Ada"
    session = played(script, pilot("vanguard-1", weapons=[GUN, rifle]), npc())
    assert accuracy(session, "fight at Rex range=2") == [0]
