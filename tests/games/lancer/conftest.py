import pytest

from playing import enemy, fight, play, player


@pytest.fixture
def duel():
    """Plays a script with Ada, a mech, against Rex, an NPC with HP to spare. Gives the table."""

    def run(script, ada=None, rex=None, others=(), **top):
        rex = {"kind": "npc", "hp": 40} | (rex or {})
        session = fight("lancer", player("Ada", **ada or {}), enemy("Rex", **rex), *others, **top)
        session.played = play(session, script)
        return session

    return run
