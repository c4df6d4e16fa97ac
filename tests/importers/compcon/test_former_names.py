"""Scripts and readers of JSON written for the first release's imports, on today's."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.cli.headless import as_json
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.games.lancer import stock
from roundkeeper.storage import rulesets

ROUND = "end\nturn Rex\nend\nturn Bo\nend\nturn Rex\nend\nturn Ada\n"


def names(session):
    return [one.name for one in session.ref.fighting()]


def test_a_drone_is_deployed_and_recalled_by_its_old_names(hangar):
    pilot = hangar.pilot(hangar.mech(systems=["ms_hive_drone", "ms_sentinel_drone"]))
    session = hangar.fight(pilot, "turn Ada\ndo deploy-hive-drone\ndo Deploy Sentinel Drone")
    assert {"Hive Drone", "Sentinel Drone"} <= {*names(session)}
    play(session, f"{ROUND}do recall-sentinel-drone\nexpect Ada quick 1")
    assert {"Hive Drone", "Sentinel Drone"} & {*names(session)} == {"Hive Drone"}


def test_a_profile_that_is_now_a_state_names_its_weapon(hangar):
    pilot = hangar.pilot(hangar.mech(weapons=["mw_assault_cannon"]))
    shot = "do skirmish at Rex with Assault Cannon (Spin-Up Mode)\nmiss"
    session = hangar.fight(pilot, f"turn Ada\ndo spin-up-assault-cannon\n{shot}")
    assert who(session, "Rex").stats["hp"] == 37  # Spun up, it has Reliable 3.


def test_one_that_still_has_the_old_name_keeps_it():
    own = {"name": "Deploy Hive Drone", "type": "quick"}
    session = fight("lancer", player("Ada", actions=[own]), enemy("Rex"))
    play(session, "turn Ada\ndo deploy-hive-drone\nexpect Ada quick 1")
    assert names(session) == ["Ada", "Rex"]
    with pytest.raises(RoundkeeperError, match="unknown action"):
        play(session, "do deploy-sentinel-drone")


def test_every_former_name_leads_to_an_action_or_a_weapon():
    file = rulesets.named("lancer").file
    known = {id for feature in file.features.values() for id in feature.actions}
    known |= {item.name for item in stock.core()["weapons"]}
    assert {words.partition(" at ")[0] for words in file.formerly.values()} <= known


def test_json_lists_the_pilots_weapons_apart_until_it_is_on_foot(hangar):
    kit = {"weapons": [{"id": "pg_light_a_c"}]}
    session = hangar.fight(hangar.pilot(hangar.mech(weapons=["mw_pistol"]), loadout=kit))

    def listed():
        told = as_json(session.ref, who(session, "Ada"))
        return [[one["name"] for one in told.get(key, ())] for key in ("weapons", "stowed")]

    assert listed() == [["Pistol"], ["Light A/C"]]
    play(session, "turn Ada\ndo dismount")
    assert "Light A/C" in listed()[0]
    assert not listed()[1]


def test_an_old_packs_invasion_option_is_an_invade(hangar):
    effect = {"effect_type": "Tech", "activation": "Quick", "option_set": "Invade"}
    pack = hangar.pack(systems=[{"id": "jar", "name": "Jar", "type": "Tech", "effect": effect}])
    pilot = hangar.pilot(hangar.mech(systems=["jar"]))
    session = hangar.fight(pilot, "turn Ada\ndo jar at Rex\nhit", pack)
    assert who(session, "Rex").stats["heat"] == 2
