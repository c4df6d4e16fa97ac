import pytest

from playing import enemy, fight, play, player
from roundkeeper.opponents.recap import recap

ARMED = [{"name": "Medium Laser", "location": "la"}, {"name": "PPC", "location": "ra"}]


def told(session, script):
    before, start = session.copy(), len(session.history.log())
    play(session, script)
    return recap(before, session.ref, session.history.log()[start:])


@pytest.mark.parametrize(
    ("game", "keys", "script", "lost"),
    [
        (
            "lancer",
            {"weapons": [{"name": "Rifle"}]},
            "set Ada structure 2\nset Ada stress 3\nset Ada Rifle.destroyed yes",
            "loses 2 Structure, 1 Stress and its Rifle",
        ),
        (
            "mwii",
            {"weapons": ARMED},
            "damage Ada 8 la internal",
            "loses its left arm and Medium Laser",
        ),
        ("mwii", {"quad": True}, "damage Ada 12 fll internal", "loses its left front leg"),
        (
            "mwii",
            {},
            "damage Ada gyro\ndamage Ada 2 pilot",
            "takes a critical (Gyro) and 2 pilot damage",
        ),
        ("mwii", {"kind": "infantry", "crew": 21}, "damage Ada 5", "loses 5 of its troopers"),
        (
            "age-of-magic",
            {"weapons": ["Axe"]},
            "set Ada wounds serious\nset Ada Axe.ready no",
            "is wounded (serious) and no longer holds the Axe",
        ),
    ],
)
def test_the_recap_leads_with_the_fallen_and_then_what_was_lost(game, keys, script, lost):
    session = fight(game, player("Ada", **keys), enemy("Orc"), enemy("Imp"))
    lines = told(session, f"out Imp\n{script}")
    assert lines[:2] == ["✗ Imp is out of the fight.", f"✗ Ada {lost}."]
    assert not [line for line in told(session, "note Nothing more.") if "✗" in line]


def test_a_twist_comes_after_the_losses_and_before_the_rest():
    session = fight("lancer", player("Ada", hp=10), enemy("Orc"))
    lines = told(session, "damage Orc 2\ntwist dusk\nset Ada structure 3")
    assert [line[:6] for line in lines[:2]] == ["✗ Ada ", "! Dust"]
