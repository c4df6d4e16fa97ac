"""Areas that are aimed at a hex, for weapons and for gear."""

import pytest

from playing import enemy, fight, odds, play, player, who
from roundkeeper.engine import RoundkeeperError
from roundkeeper.engine.actions import acts
from roundkeeper.engine.instructions import forced_rolls
from roundkeeper.engine.state.commands import Part

MORTAR = {"name": "Mortar", "range": 6, "blast": 1, "damage": "3 explosive", "loading": True}
RIFLE = {"name": "Rifle", "range": 10, "damage": "2 kinetic"}
FRAG = {"range": 5, "blast": 1, "damage": "4 explosive", "save": "agility"}


def scene(**ada):
    session = fight(
        "lancer",
        player("Ada", hex="A3", weapons=[RIFLE, MORTAR], **ada),
        enemy("Rex", kind="npc", hex="E3"),
        enemy("Sal", kind="npc", hex="G3"),
        map={"size": "12x6"},
    )
    play(session, "dice typed\nturn Ada")
    return session


def hp(session):
    return [who(session, name).stats["hp"] for name in ("Rex", "Sal")]


def test_a_blast_between_two_catches_both():
    session = scene()
    assert len(odds(session, "skirmish at F3")) == 2
    play(session, "do skirmish at F3\nroll 15 15")
    assert hp(session) == [7, 7]


def test_a_blast_on_nobody_still_fires():
    session = scene()
    assert "catches nobody" in play(session, "do skirmish at C6 with Mortar")
    assert not who(session, "Ada").weapon("Mortar")["loaded"]


def test_a_barrage_aims_one_weapon_at_a_combatant_and_one_at_a_hex():
    session = scene()
    play(session, "do barrage at Rex and F3 with Rifle and Mortar\nroll 15 15 15")
    assert hp(session) == [5, 7]


@pytest.mark.parametrize(
    ("aim", "why"), [("H3 with Mortar", "beyond reach 6"), ("F3 with Rifle", "only an area")]
)
def test_a_hex_needs_an_area_in_range(aim, why):
    with pytest.raises(RoundkeeperError, match=why):
        play(scene(), f"do skirmish at {aim}")


def test_a_grenade_is_thrown_at_a_hex():
    session = scene(actions=[{"name": "Frag", "type": "quick", "data": FRAG}])
    play(session, "do frag at F3\nroll 1 20")
    assert hp(session) == [6, 8]


def test_a_longer_throw_is_paid_for_only_when_it_is_needed():
    toss = {"name": "Toss", "type": "free", "place": {"within": 2}}
    sling = [{"rolls": ["throw"], "value": 8, "spends": True}]
    session = scene(
        actions=[toss], features=[{"name": "Sling", "uses": {"round": 1}, "modifiers": sling}]
    )
    assert "uses Sling" not in play(session, "do toss at C3")
    assert "uses Sling" in play(session, "do toss at H3")
    with pytest.raises(RoundkeeperError, match="beyond reach 2"):
        play(session, "do toss at H3")


def test_a_save_that_an_instruction_forces_has_odds():
    hurt = {"damage": "{rolled}", "type": "explosive", "to": "target"}
    then = {"failed": [hurt], "passed": [hurt | {"type": "explosive half"}]}
    save = {"call": "lancer.force-save", "to": "target", "each": True, "note": "hull", "then": then}
    bomb = {"name": "Bomb", "target": "any", "targets": 9, "area": {"blast": 1}}
    ref = scene(actions=[bomb | {"do": [{"dice": "1d6", "do": [save]}]}]).ref
    found = forced_rolls.odds(
        ref, acts.consider(ref, ref.active, Part("bomb", values={"hex": "F3"})).act
    )
    # A d6 has a mean of 3.5, and of 2 when it is halved and rounded up.
    assert [one.harm for one in found] == pytest.approx(2 * [0.45 * 3.5 + 0.55 * 2])


def test_with_no_map_a_known_range_needs_the_longer_throw_too():
    toss = {"name": "Toss", "type": "free", "target": "any", "place": {"within": 2}}
    sling = [{"rolls": ["throw"], "value": 8, "spends": True}]
    features = [{"name": "Sling", "uses": {"round": 1}, "modifiers": sling}]
    session = fight("lancer", player("Ada", actions=[toss], features=features), enemy("Rex"))
    script = "turn Ada\ndo toss at Rex range=7\nrefuse do toss at Rex because beyond reach 2"
    assert "uses Sling" in play(session, script)
