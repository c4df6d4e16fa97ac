"""Drones, deployables and mines, with the figures that they have unless an item says otherwise."""

import pytest

from playing import enemy, fight, offers, play, player, who
from roundkeeper.engine import RoundkeeperError


def system(name, summon, within="sensors", **action):
    do = [{"summon": summon}]
    placed = {"type": "quick", "place": {"within": within, "free": True}, "do": do} | action
    return {"name": name, "tags": ["system"], "actions": {name.lower(): placed}}


def summoning(like, name, *features, **more):
    return {"like": like, "combatant": {"name": name, "features": list(features)} | more}


EYE = system("Eye", summoning("drone", "Eye", "recallable") | {"redeploys": True})
WALL = system("Wall", summoning("deployable", "Wall", effects=[{"name": "shelter", "value": 2}]), 1)
BANG = {
    "select": {"who": "anyone", "within": 1},
    "do": [{"damage": "4", "type": "explosive", "to": "target"}],
}
BURST = {"name": "Burst", "triggers": [{"on": "detonated", "do": [BANG]}]}
TRAP = system("Trap", summoning("mine", "Trap", BURST), 1)


def refusal(session, line):
    with pytest.raises(RoundkeeperError) as error:
        play(session, line)
    return str(error.value)


def scene(*features, mapped=True):
    cast = [
        player("Ada", features=list(features)),
        enemy("Rex", kind="npc", hp=20, speed=6, weapons=[{"name": "Gun", "range": 10}]),
    ]
    for one, hex in zip(cast, ("A3", "H3") if mapped else (), strict=False):
        one["hex"] = hex
    session = fight("lancer", *cast, **({"map": {"size": "14x6"}} if mapped else {}))
    play(session, "dice typed\nturn Ada")
    return session


def test_a_drone_has_the_usual_figures_and_its_owners_bonus():
    link = {"name": "Link", "modifiers": [{"rolls": ["drone-hp"], "value": 5}]}
    session = scene(EYE, link)
    play(session, "do eye at E2")
    eye = who(session, "Eye")
    assert (eye.hex, eye.stats["hp"], eye.max["hp"]) == ("E2", 10, 10)
    assert (eye.stats["evasion"], eye.stats["edef"], eye.stats["size"]) == (10, 10, 0.5)


@pytest.mark.parametrize(("hex", "why"), [("M3", "beyond reach 10"), ("H3", "no room in H3")])
def test_a_drone_needs_a_free_hex_in_sensors(hex, why):
    session = scene(EYE)
    assert why in refusal(session, f"do eye at {hex}")


def test_a_drone_keeps_its_damage_when_recalled_and_redeployed():
    session = scene(EYE)
    play(session, "do eye at E2\ndamage Eye 2\ndo recall")
    assert who(session, "Eye").out == "recalled"
    play(session, "end\nturn Rex\nend\nturn Ada\ndo eye at C5")
    eye = who(session, "Eye")
    assert (eye.out, eye.hex, eye.stats["hp"]) == ("", "C5", 3)


@pytest.mark.parametrize("mapped", [True, False])
def test_a_destroyed_drones_system_needs_repair(mapped):
    session = scene(EYE, mapped=mapped)
    assert "Ada loses Eye" in play(session, "do eye\ndamage Eye 5")
    play(session, "rest Ada repair-item\nend\nturn Rex\nend\nturn Ada\ndo eye")
    assert who(session, "Eye").stats["hp"] == 5


def test_a_rest_ends_what_was_deployed():
    session = scene(EYE, WALL)
    play(session, "do eye\ndo wall\nrest Ada rest")
    assert [one.name for one in session.ref.fight.combatants] == ["Ada", "Rex"]


def test_deployed_cover_shelters_whoever_is_behind_it_and_not_from_them():
    session = scene(WALL)
    play(session, "do wall at B3")
    assert "cover" not in play(session, "do skirmish at Rex\nroll 1").lower()
    assert "Hard cover" in play(session, "end\nturn Rex\ndo skirmish at Ada\nroll 1 1 1")


def test_a_mine_arms_as_the_turn_ends_and_goes_off_as_someone_comes_next_to_it():
    session = scene(TRAP)
    play(session, "do trap at B3\ndo move to B1\nend\nturn Rex")
    assert who(session, "Ada").stats["hp"] == 10
    play(session, "do move to C3")
    assert who(session, "Rex").stats["hp"] == 16
    assert len(session.ref.fight.combatants) == 2


def test_a_push_sets_a_mine_off_and_a_flier_does_not():
    session = scene(TRAP)
    play(session, "do trap at B3\ndo move to B1\nend\nturn Rex\neffect Rex flying\ndo move to C3")
    assert who(session, "Rex").stats["hp"] == 20
    pull = {"type": "free", "target": "enemy", "do": [{"push": "-9", "to": "target"}]}
    session = scene(TRAP, {"name": "Hook", "actions": {"hook": pull}})
    play(session, "do trap at B3\nend\nturn Rex\nend\nturn Ada\ndo hook")
    assert who(session, "Rex").stats["hp"] == 16


def test_with_no_map_a_mine_is_a_quiet_offer_after_a_move():
    session = scene(TRAP, mapped=False)
    play(session, "do trap\nend\nturn Rex\ndo move 3\npass")
    assert "Trap tripped" in offers(session, "quiet")
    play(session, "react Trap tripped\npass")
    assert (who(session, "Rex").stats["hp"], who(session, "Ada").stats["hp"]) == (16, 10)


@pytest.mark.parametrize(("face", "hp"), [(10, 10), (9, 6)])
def test_a_mine_is_found_and_then_disarmed_or_set_off(face, hp):
    session = scene(TRAP)
    play(session, "do trap at B3\nend\nturn Rex")
    assert "cannot be targeted" in refusal(session, "do skirmish at Trap")
    play(session, f"do find-mine\nroll 10\ndo move to D3\ndo disarm-mine at Trap\nroll {face}")
    assert who(session, "Ada").stats["hp"] == hp
    assert len(session.ref.fight.combatants) == 2
