import pytest

from playing import enemy, fight, play, player

RULES = """
extends = "neutral"
name = "Proving ground"
refresh.day = [{ on = "rest", of = ["sleep"] }]
rests.sleep = { do = [{ heal = "100" }] }
rests.breather = { do = [{ heal = "1" }] }
stats.wards = { name = "Wards", default = [] }
damage.types = ["fire", "cold"]
pools.action.size = 9

[rolls.dodge]
dice = "1d20"
against = 10
degrees = [{ name = "failed" }, { name = "passed", margin = 0 }]
"""


@pytest.fixture
def ground(tmp_path):
    """Ada and Bo against Orc and Imp, on the plain tracker with these rules added.

    Everyone has 10 HP, Defence 11 and a 1d6 weapon, and it is Ada's turn. With `hexes` they stand
    on a map, in the order named.
    """

    def make(rules, ada=(), dice="typed", hexes="", **others):
        (path := tmp_path / "ground.toml").write_text(f"{RULES}\n{rules}", encoding="utf-8")
        cast = [
            player("Ada", **({"features": list(ada)} if ada else {})),
            player("Bo"),
            enemy("Orc"),
            enemy("Imp"),
        ]
        for place, who in enumerate(cast):
            who |= {"initiative": 9 - place} | others.get(who["name"].lower(), {})
            who |= {"hex": hexes.split()[place]} if hexes else {}
        session = fight(path, *cast, **({"map": {"size": "10x4"}} if hexes else {}))
        play(session, f"dice {dice}\nturn Ada")
        return session

    return make
