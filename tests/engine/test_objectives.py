"""The objectives that missions are made of, played by hand."""

import pytest

from playing import enemy, fight, play, player
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.combat import results
from roundkeeper.storage import keeper, saves


def field(*objectives, rounds=4):
    cast = player("Ada", hex="A1"), player("Bo", hex="A2"), player("Cy", hex="A3")
    foes = enemy("Xan", hex="J1"), enemy("Yew", hex="J3")
    listed = list(objectives)
    return fight("neutral", *cast, *foes, map={"size": "10x4"}, rounds=rounds, objective=listed)


def end_round(session, script=""):
    play(session, script)
    now = session.fight.round
    while session.fight.round == now and not session.fight.result:
        play(session, "next")


GATE = {"name": "Gate", "hex": "F2", "goal": 1, "at_once": True}


def test_a_place_that_needs_two_is_not_held_by_one():
    session = field(GATE | {"needs": 2})
    end_round(session, "place Ada F2")
    assert session.fight.objectives[0].count == 0
    end_round(session, "place Bo G2")
    assert session.fight.winners == ["players"]


def test_only_the_one_to_bring_counts_and_being_outnumbered_does_not_matter():
    session = field(GATE | {"bring": "cy"})
    end_round(session, "place Ada F2")
    assert not session.fight.result
    end_round(session, "place Ada A1\nplace Cy F2\nplace Xan G2\nplace Yew E2")
    assert session.fight.winners == ["players"]


SEIZE = {"name": "Seize", "hex": "F2", "goal": 1}
LEAVE = {"name": "Leave", "hex": "A2", "goal": 1, "at_once": True, "after": "seize"}


def test_a_second_objective_waits_for_the_round_after_the_first():
    session = field(SEIZE, LEAVE)
    end_round(session)
    end_round(session, "place Ada F2")
    assert [one.count for one in session.fight.objectives] == [1, 0]
    end_round(session)
    assert [one.count for one in session.fight.objectives] == [1, 1]
    assert session.fight.winners == ["players"]


def test_the_first_step_alone_loses_on_time():
    session = field(SEIZE, LEAVE, rounds=2)
    end_round(session, "place Ada F2\nplace Bo E2\nplace Cy G2")
    end_round(session)
    assert session.fight.winners == ["enemies"]


@pytest.mark.parametrize(
    ("lost", "winner"), [("out Ada", "players"), ("out Ada\nout Bo", "enemies")]
)
def test_a_last_stand_is_lost_at_its_count_of_losses(lost, winner):
    losses = {"name": "Losses", "side": "enemies", "fallen": True, "goal": 2, "at_once": True}
    session = field(losses, rounds=1)
    end_round(session, lost)
    assert session.fight.winners == [winner]


def test_a_save_opens_after_the_one_to_bring_was_removed_and_it_was_edited(tmp_path):
    session = field(GATE | {"bring": "Cy"})
    play(session, "remove Cy")
    keeper.write_save(path := tmp_path / "s.toml", session)
    path.write_text(path.read_text(encoding="utf-8").replace("Xan", "Zed", 1), encoding="utf-8")
    assert saves.open_fight(path).session.fight.objectives[0].count == 0


@pytest.mark.parametrize("more", [{"bring": "Nobody"}, {"after": "Gate"}, {"needs": -1}])
def test_a_mistake_names_its_objective(more):
    with pytest.raises(BadFile, match="objective 'Gate'"):
        field(GATE | more)


def test_a_briefing_opens_the_log_a_paragraph_a_line():
    session = fight("neutral", player("Ada"), briefing="Hold the\nford.\n\nOr [else].")
    said = [line.text for entry in session.history.entries for line in entry.log]
    assert said[:2] == ["Hold the ford.", "Or [else]."]


@pytest.mark.parametrize(("caught", "winner"), [(False, "players"), (True, "enemies")])
def test_driving_a_quarry_off_is_enough_unless_it_must_be_caught(caught, winner):
    session = field({"name": "Hunt", "defeat": "Xan", "at_once": True, "caught": caught})
    play(session, "flee Xan")
    assert session.fight.winners == [winner]


def test_a_place_never_needs_more_than_took_the_field():
    session = field(GATE | {"needs": 5})
    end_round(session, "place Ada F2\nplace Bo G2\nplace Cy E2")
    assert session.fight.result == "Victory for players: Gate."


@pytest.mark.parametrize(
    ("game", "condition", "helpless"),
    [
        ("mwii", "unconscious", True),
        ("mwii", "shutdown", True),
        ("mwii", "prone", False),
        ("mwii", "immobile", False),
        ("lancer", "stunned", True),
        ("lancer", "jammed", False),
        ("lancer", "prepared", False),
        ("fifth-edition", "incapacitated", True),
    ],
)
@pytest.mark.parametrize("able", [True, False])
def test_one_who_cannot_act_neither_holds_nor_contests(game, condition, helpless, able):
    def held(ada, xan):
        cast = player("Ada", hex="F2", **ada), enemy("Xan", **xan)
        gate = GATE | {"able": able}
        ref = fight(game, *cast, map={"size": "10x4"}, dice="auto", objective=[gate]).ref
        results.score_holds(ref)
        return bool(ref.fight.objectives[0].count)

    down, ignored = {"effects": [{"name": condition}]}, able and helpless
    assert held({}, {"hex": "G2"} | down) == ignored
    assert held(down, {"hex": "J1"}) != ignored
