"""A pilot on foot, the empty mech, and an AI at the controls."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.views import drafting
from roundkeeper.storage import party, saves

NEXT = "end\nturn Rex\nend\nturn Ada"
GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}
NHP = {"name": "Friend", "tags": ["system", "ai"]}
KNACK = {"name": "Knack", "when": "piloting", "changes": [{"stat": "evasion", "add": 1}]}


def played(script, mapped=False, **ada):
    cast = [
        player("Ada", **{"hp": 15, "armor": 2, "grit": 2, "weapons": [GUN]} | ada),
        enemy("Rex", kind="npc", hp=30, weapons=[GUN]),
    ]
    for one, hex in zip(cast, ("C3", "E3") if mapped else (), strict=False):
        one["hex"] = hex
    session = fight("lancer", *cast, dice="typed", **({"map": {"size": "12x6"}} if mapped else {}))
    session.played = play(session, f"turn Ada\n{script}")
    return session


def test_the_pilot_keeps_the_name_and_the_mech_keeps_its_state():
    played(f"""
        damage Ada 6
        damage Ada 3 heat
        effect Ada lock-on
        do dismount
        expect Ada hp 8
        expect Ada evasion 10
        expect Ada lacks lock-on
        expect "Ada's mech" hp 11
        expect "Ada's mech" has lock-on
        damage Ada 3 heat
        expect Ada hp 5
        damage "Ada's mech" 5
        {NEXT}
        do mount
        expect Ada hp 8
        expect Ada heat 3
        expect Ada has lock-on
        {NEXT}
        do dismount
        expect Ada hp 5
    """)


def test_on_a_map_the_mech_stays_and_must_be_reached_again():
    session = played(
        f"""
        do eject at A6
        expect "Ada's mech" has impaired
        expect Ada lacks impaired
        {NEXT}
        refuse do mount because not next to the mech
        do move to C4
        do mount
        """,
        mapped=True,
    )
    assert (who(session, "Ada").hex, len(session.ref.fight.combatants)) == ("C3", 2)


@pytest.mark.parametrize(
    ("face", "then"), [(6, "expect Ada hp 1"), (2, "expect Ada has down-and-out"), (1, "")]
)
def test_at_no_hp_a_die_decides(face, then):
    session = played(f"do dismount\ndamage Ada 20\nroll {face}\n{then}")
    assert who(session, "Ada").out == ("dead" if face == 1 else "")


def test_the_down_and_out_do_nothing_and_die_of_any_damage():
    script = f"do dismount\ndamage Ada 8\nroll 5\n{NEXT}\nrefuse do mount because Down and Out"
    assert who(played(script + "\ndamage Ada 1"), "Ada").out == "dead"


def test_a_rest_puts_the_pilot_aboard_with_half_its_hp_back():
    played(f"""
        do dismount
        damage Ada 8
        roll 5
        rest Ada rest
        expect Ada hp 15
        {NEXT}
        do dismount
        expect Ada hp 4
    """)


def test_a_pilot_rolls_with_grit_and_is_beyond_most_tech():
    session = played("""
        do dismount
        end
        turn Rex
        refuse do invade at Ada because Biological
        do lock-on at Ada
        react Ada save hull
        roll 8
    """)
    assert "against 10, passed" in session.played


def test_a_pilot_does_not_engage_a_mech():
    played("do dismount at D3\nexpect Rex lacks engaged\nexpect Ada has engaged", mapped=True)


def test_jockeying_needs_one_contest_and_rides_along():
    session = played(
        f"""
        do dismount at D3
        {NEXT}
        do jockey at Rex
        roll 10 12
        choose Damage
        expect Rex hp 26
        end
        turn Rex
        do move to H3
        end
        turn Ada
        do jockey at Rex
        choose Distract
        expect Rex has slowed
        """,
        mapped=True,
    )
    assert who(session, "Ada").hex == "H3"
    play(session, "end\nturn Rex\ndo shake-off\nroll 15 1 3\nexpect Rex lacks jockeyed")
    assert who(session, "Ada").hex != "H3"


def test_a_reactor_still_melts_down_after_its_pilot_has_left():
    session = played(f"do self-destruct\ndo eject\n{NEXT}\nend")
    assert (who(session, "Ada's mech").out, who(session, "Ada").out) == ("destroyed", "")


def test_the_party_and_a_save_keep_the_mech(tmp_path):
    session = played('do dismount\ndamage "Ada\'s mech" 5\ndamage Ada 1')
    party.keep(session.ref)
    (ada,) = party.members("lancer")
    assert (ada["hp"], ada["armor"], ada["effects"][0]["value"]) == (12, 2, 1)
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    play(saves.open_fight(path).session, f"{NEXT}\ndo mount\nexpect Ada hp 12")


def test_one_who_was_on_foot_in_a_released_save_still_mounts():
    played("expect Ada hp 15\ndo mount\nexpect Ada lacks on-foot", effects=[{"name": "on-foot"}])


def test_an_ai_runs_the_mech_inside_its_pilots_turn_without_talents():
    script = f"""
        expect Ada evasion 9
        do hand-over
        expect Ada evasion 8
        do dismount
        do run-mech
        do skirmish at Rex
        roll 15
        end
        expect Rex hp 26
        refuse do run-mech because already used
        {NEXT}
        do take-back
        refuse do run-mech
        do mount
        expect Ada evasion 9
    """
    played(script, features=[NHP, KNACK])


@pytest.mark.parametrize("name", ["Ada", "Ada's mech"])
def test_a_pilot_on_foot_goes_to_the_library_in_its_mech(name):
    aboard = played("")
    afoot = played("do dismount")
    kept = drafting.for_library(afoot.ref, who(afoot, name))
    assert kept == drafting.for_library(aboard.ref, who(aboard, "Ada"))
    assert (kept["name"], kept["hp"], kept["armor"]) == ("Ada", 15, 2)
    play(afoot, "expect Ada has on-foot")


def test_a_lone_foe_is_still_the_default_target_once_it_has_left_its_mech():
    session = fight("lancer", player("Ada"), enemy("Rex", kind="npc"))
    play(session, "turn Ada\ndo eject\nend\nturn Rex\ndo skirmish\nhit 2")
    play(session, "expect Ada hp 4\nexpect Ada's mech hp 10\nexpect Ada's mech has impaired")


def test_the_pilot_of_a_bare_frame_is_saved_as_it_is_and_brings_no_weapon_back(tmp_path):
    ada = player("Ada", build={"frame": "Everest"})
    session = fight("lancer", ada, enemy("Rex", kind="npc"), dice="typed")
    play(session, "turn Ada\ndo dismount")
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history) + "# Edited.\n")
    opened = saves.open_fight(path).session
    assert who(opened, "Ada").weapons == who(session, "Ada").weapons
    play(opened, f"{NEXT}\ndo mount")
    assert who(opened, "Ada").weapons == []
