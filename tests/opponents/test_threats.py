"""Lancer's figures: a d20 at +0 hits Evasion 11 half the time."""

import msgspec
import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.engine.grid import hexes
from roundkeeper.opponents import driver, threats
from roundkeeper.opponents.threats import Threats
from roundkeeper.storage import saves

GUN = {"name": "Gun", "damage": "4 kinetic", "range": 5}
AXE = {"name": "Axe", "type": "melee", "damage": "6 kinetic", "threat": 1}
FIELD = {"size": "24x5"}


def gunner(name="Orc", **keys):
    return enemy(name, **{"kind": "npc", "hex": "A3", "run_by": "app", "weapons": [GUN]} | keys)


def facing(*foes, ground=FIELD, armor=0, at="X3", **top):
    ada = player("Ada", evasion=11, armor=armor, hex=at)
    session = fight("lancer", ada, *foes, map=ground, dice="auto", **top)
    return session, Threats(session.ref, who(session, "Ada"))


def share(known, hex):
    harm, after, _ = known.shares(hexes.named(hex))[0]
    return pytest.approx(harm), after


def test_harm_is_the_rules_own_at_range_after_a_move_and_after_a_boost():
    _, known = facing(gunner(speed=3))
    seen = [share(known, hex) for hex in ("F3", "G3", "I3", "J3", "L3", "M3")]
    assert seen == [(2, ""), (2, "move"), (2, "move"), (2, "rush"), (2, "rush"), (0, "")]
    assert [known.level(hexes.named(hex)) for hex in ("F3", "G3", "J3", "M3")] == [9, 5, 3, 0]
    assert share(facing(gunner(), armor=1)[1], "F3") == (1.5, "")


def test_walls_hide_cover_helps_and_the_held_stay_put():
    rows = "\n".join(["..#.....", "..#..t..", "..#.....", "........", "........"])
    session, _ = facing(gunner(hex="B2"), ground={"terrain": rows}, at="H5")
    play(session, "effect Orc immobilized\npaint t B5")
    known = Threats(session.ref, who(session, "Ada"))
    assert share(known, "E2") == (0, "")
    assert 0 < known.harm(hexes.named("B5")) < known.harm(hexes.named("A5")) == 2


def test_smoke_counts_in_its_own_hexes_only():
    rules = {"modifiers": [{"rolls": ["attack"], "by": "attacker", "value": -5}]}
    smoke = {"text": "Smoke.", "hex": "E3", "lasts": 2, "rules": rules}
    for at in ("X3", "E3"):
        _, known = facing(gunner(), twist=[smoke], at=at)
        assert (share(known, "E3"), share(known, "D3")) == ((1, ""), (2, ""))


def test_the_hidden_the_late_and_twists_to_come_change_nothing():
    def seen(known):
        return [
            (foe.who.name, foe.reach, known.intent(foe.who), foe.at(hexes.named("K3")))
            for foe in known.foes
        ]

    secrets = gunner("Spy", hex="C3", hidden=True), gunner("Late", hex="K2", arrives=2)
    twist = {"round": 2, "text": "Boom.", "hex": "D3", "within": 2, "lasts": 1, "danger": 9}
    plain = seen(facing(gunner(), at="K3")[1])
    assert seen(facing(gunner(), *secrets, at="K3", twist=[twist], seed=9)[1]) == plain


def test_an_intent_names_the_target_the_weapon_and_the_place():
    session, known = facing(gunner(weapons=[AXE], role="brawler"), at="E3")
    intent = known.intent(known.foes[0].who)
    assert (intent.deed, intent.target) == ("Axe", who(session, "Ada").id)
    assert hexes.distance(intent.to.cell, hexes.named("E3")) == 1
    assert known.foes[0].role == "brawler"
    _, known = facing(gunner(run_by="table"))
    assert known.intent(known.foes[0].who) is None


def test_which_moves_draw_a_reaction():
    session, _ = facing(gunner(weapons=[AXE], hex="E3"), at="F3")
    play(session, "turn Ada")
    assert hexes.named("H3") in threats.provoked_by_moving(session.ref, who(session, "Ada"))
    play(session, "place Ada G3")  # Overwatch answers a move that starts inside its Threat.
    assert not threats.provoked_by_moving(session.ref, who(session, "Ada"))
    ada, orc = player("Ada", hex="B3", facing="e"), enemy("Orc", hex="E3", facing="w")
    session = fight("age-of-magic", ada, orc | {"weapons": ["Axe"]}, map=FIELD, dice="auto")
    play(session, "set Ada initiative 20\nset Orc ap 9\nturn Ada")
    drawn = threats.provoked_by_moving(session.ref, who(session, "Ada"))
    assert drawn == {hexes.named("D3")}


@pytest.mark.parametrize("path", sorted((ROOT / "saves").glob("*.toml")), ids=lambda p: p.stem)
def test_looking_at_any_moment_changes_nothing(path):
    session = saves.open_fight(path, 2).session
    play(session, "dice auto\napp side players\napp side enemies")
    for count in range(45):
        if count % 11 == 0:
            before, victim = msgspec.json.encode(session.fight), session.ref.fighting()[0]
            known = Threats(session.ref, victim)
            assert all(known.intent(foe.who).deed for foe in known.foes)
            assert 0 <= known.level(hexes.named(victim.hex) if victim.hex else None) <= 9
            threats.provoked_by_moving(session.ref, session.ref.active or victim)
            assert msgspec.json.encode(session.fight) == before
        if driver.due(session.ref):
            driver.step(session)
