"""What the players are told."""

import pytest

from playing import enemy, player
from roundkeeper.engine import public
from roundkeeper.opponents import driver
from roundkeeper.storage import saves
from ui.seat import SOLO


def opens(served, name):
    return {one["name"]: one for one in served.member(name)["sheet"]["open"]}


def test_sides_alternate(table):
    served = table("lancer", player("Ada"), player("Bo"), enemy("Orc")).play("turn Ada")
    assert [served.view[key] for key in ("marked", "acting", "next")] == ["Ada", True, ["Orc"]]
    assert served.play("end; turn Orc; end; turn Bo").view["next_words"] == "round 2"


def test_the_order_is_by_initiative_unless_that_is_secret(table):
    listed = player("Ada", initiative=3), enemy("Orc", initiative=9), player("Bo", initiative=5)
    view = table("age-of-magic", *listed).play("turn Orc").view
    assert ([who["name"] for who in view["order"]], view["next"]) == (["Orc", "Bo", "Ada"], ["Bo"])
    view = table("mwii", *listed).play("turn Ada").view
    assert ([who["name"] for who in view["order"]], view["next"]) == (["Ada", "Bo", "Orc"], [])


def test_a_player_sees_their_figures_meters_conditions_and_weapons(table):
    ada = player("Ada", hp=12, heat_cap=6, weapons=[{"name": "Rail Pike", "damage": "2d6"}])
    served = table("lancer", ada, enemy("Orc"))
    served.play("turn Ada; do boost; pass; damage Ada 5; pass; damage Ada 4 heat; pass")
    served.play("effect Ada slowed until end-of-next-turn of Orc; set Ada overshield 3")
    ada = served.member("Ada")
    figures = {one["name"]: one["text"] for one in ada["sheet"]["figures"]}
    assert figures == {"HP": "7/12", "Struct": "4/4", "Heat": "4/6"}
    assert {one["name"]: one["left"] for one in ada["sheet"]["meters"]}["Quick"] == 1
    ends = {one["name"]: one["until"] for one in ada["conditions"]}
    assert (ends["Slowed"], ends["Shield 3"]) == ("end of Orc's next turn", "")
    assert "Rail Pike" in str(ada["sheet"]["record"])


@pytest.mark.parametrize(
    ("game", "script", "name", "trigger"),
    [
        ("lancer", "do skirmish at Ada; hit 4", "Brace", "Hit by Orc; halves the damage"),
        ("age-of-magic", "do stand-and-attack at Ada", "Block", "Attacked by Orc"),
    ],
)
def test_an_open_reaction_comes_with_its_trigger_and_goes(table, game, script, name, trigger):
    served = table(game, player("Ada"), player("Bo"), enemy("Orc"))
    served.play(f"force turn Orc; {script}")
    assert (opens(served, "Ada")[name]["trigger"], opens(served, "Ada")[name]["asked"]) == (
        trigger,
        True,
    )
    assert name not in opens(served, "Bo")
    assert name not in opens(served.play("pass"), "Ada")


def test_a_quiet_offer_is_open_until_play_moves_on(table):
    served = table("lancer", player("Ada"), enemy("Orc")).play("force turn Orc; do move 2")
    assert not opens(served, "Ada")["Overwatch"]["asked"]
    assert not opens(served.play("end"), "Ada")


def test_the_map_has_ground_tokens_and_the_objective(table):
    served = table(
        "mwii",
        player("Ada", hex="B2", facing="sw"),
        enemy("Orc", hex="D1"),
        map={"terrain": ". t . .\n . . ~ .\n. . . ."},
        objective=[{"name": "Ford", "hex": "C2", "within": 0, "goal": 3}],
    )
    board = served.view["board"]
    assert (board["ground"][0][1], board["ground"][1][2]) == ("cover", "water")
    assert board["tokens"][0] == {"name": "Ada", "hexes": [[1, 1]], "faces": 2}
    assert board["patches"] == [{"name": "Ford", "kind": "goal", "hexes": [[2, 1]]}]


@pytest.mark.parametrize("game", SOLO)
def test_all_through_a_fight_whoever_is_hidden_is_never_named(game):
    session = saves.open_fight(SOLO[game], 2).session
    cast = session.fight.combatants
    for step in range(40):
        if session.fight.result:
            break
        session.follow(driver.decide(session.ref) or driver.suggestion(session.ref))
        ref = session.copy()
        lurker = ref.fight.combatants[step % len(cast)]
        lurker.hidden = True
        view = public.view(public.known(ref, session.history), session.windows())
        assert lurker.name not in repr(view)
    assert step > 10
