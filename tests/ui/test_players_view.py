"""The players' view shows the same whatever the secrets are."""

import pytest

from playing import enemy, player
from roundkeeper.storage import following
from ui.seat import EXAMPLES, at_fight, watching


def view(seat):
    seat.page.keeper.save()
    return watching(seat.save()).text


def ambush(*more):
    return at_fight("lancer", player("Ada"), player("Bo"), enemy("Drone", kind="npc"), *more)


def test_it_follows_the_fight_and_never_writes():
    seat = ambush().press("n")
    path = seat.save()
    players = watching(path)
    assert "▶ ◆ Ada" in players.text
    seat.type("d3\nn").save()
    before = path.read_bytes()
    players.tick()
    players.press("d 5 enter n u X")
    assert "▶ ▲ Drone" in players.text
    assert "7/10" in players.line("◆ Ada")
    assert path.read_bytes() == before


def test_a_half_written_file_leaves_the_last_state_up():
    path = ambush().press("n").save()
    players = watching(path)
    before = players.text
    path.write_text("round = = 1")
    players.tick()
    assert players.text == before


def test_a_prepared_encounter_says_that_there_is_nothing_to_follow():
    watching(EXAMPLES["lancer"]).line("never changes")


def test_a_hidden_turn_looks_like_the_pause_between_two_turns():
    sniper = enemy("Sniper", kind="npc", hidden=True)
    seat = ambush(sniper).run("turn Ada", "end")
    pause = view(seat)
    assert pause == view(ambush().run("turn Ada", "end"))
    for line in (
        "turn Sniper",
        "do boost",
        "pass",
        "damage Sniper 3",
        "effect Sniper prone",
        "end",
    ):
        assert view(seat.run(line)) == pause, line


@pytest.mark.parametrize(
    "afterwards", ["remove Sniper", "set Sniper name Ghost", "out Sniper", "set Sniper side spies"]
)
def test_a_hidden_combatants_past_stays_hidden(afterwards):
    seat = ambush(enemy("Sniper", kind="npc", hidden=True)).run("turn Ada", "end")
    pause = view(seat)
    assert view(seat.run("turn Sniper", "do boost", "end", afterwards)) == pause


def test_revealing_someone_shows_them_but_not_what_they_did_unseen():
    seat = ambush(enemy("Sniper", kind="npc", hidden=True))
    seat.run("turn Ada", "end", "turn Sniper", "do boost", "end").select("Sniper").press("H")
    assert "▲ Sniper" in view(seat)
    assert "Boost" not in view(seat)


def test_hiding_one_copy_does_not_hide_another_with_a_longer_number():
    seat = ambush(enemy("Imp 1", hidden=True), enemy("Imp 10")).run("turn Ada", "end")
    assert "▶ ▲ Imp 10" in view(seat.run('turn "Imp 10"'))


def test_reinforcements_are_unseen_until_they_arrive():
    seat = ambush().type("aWolf @2\n")
    assert "Wolf" not in view(seat)
    while seat.session.fight.round == 1:
        seat.press("n")
    assert "Wolf arrives" in view(seat)


def test_notes_and_free_text_on_enemies_are_the_gms_own():
    plain = view(ambush().press("n"))
    seat = ambush().press("n").type("'A trap\n").select("Drone").type("cTraitor\n2")
    assert view(seat.run("set Drone notes Cowardly", "roll 2d6")) == plain


@pytest.mark.parametrize(
    ("game", "stats", "script"),
    [
        (
            "lancer",
            [{"hp": 17, "evasion": 6, "armor": 0}, {"hp": 29, "evasion": 11, "armor": 2}],
            ["turn Ada", "do skirmish at Orc", "roll 15 4", "pass", "damage Orc 2 heat"],
        ),
        (
            "age-of-magic",
            [{"ap": 7, "initiative": 2}, {"ap": 12, "initiative": 5}],
            ["turn Ada", "do stand-and-attack at Orc", "react Orc block"],
        ),
        (
            "mwii",
            [{"initiative": 11, "tonnage": 40}, {"initiative": 2, "tonnage": 85}],
            ["damage Orc 5 ct", "damage Orc 3 heat"],
        ),
    ],
)
def test_an_enemys_figures_change_nothing_that_is_shown(game, stats, script):
    def played(own):
        ada = player("Ada", **({} if game == "lancer" else {"initiative": 9}))
        dice = "typed" if game == "lancer" else "off"
        seat = at_fight(game, ada, enemy("Orc", **own), dice=dice).run(*script)
        return seat.text, view(seat)

    (gm, players), (other_gm, other_players) = map(played, stats)
    assert gm != other_gm
    assert players == other_players


def test_secret_initiative_rolls_and_their_order_are_not_shown():
    def rolled(seed):
        units = player("Ada"), player("Bo"), enemy("Cy"), enemy("Dee")
        seat = at_fight("mwii", *units, dice="auto", seed=seed)
        assert "Initiative" in seat.log
        return view(seat)

    assert len({rolled(seed) for seed in range(5)}) == 1


@pytest.mark.parametrize("afterwards", ["remove Sniper", "set Sniper name Ghost"])
def test_hiding_someone_later_covers_their_past_for_good(afterwards):
    seat = ambush(enemy("Sniper", kind="npc")).run("force turn Sniper", "do boost", "pass", "end")
    assert "Sniper: Boost" in view(seat)
    assert view(seat.run("set Sniper hidden yes", afterwards)) == view(ambush())


def test_it_shows_who_is_next_an_open_reaction_and_a_picked_players_sheet():
    seat = ambush().run("effect Bo slowed until end-of-next-turn", "turn Ada", "end", "turn Drone")
    players = watching(seat.run("do skirmish at Ada", "hit 4").save())
    players.line("Next: Bo")
    assert "Hit by Drone" in players.line("Ada can Brace")
    assert "Evasion" not in players.text
    players.press("right right").line("Slowed until end of next turn")
    players.line("Evasion")
    assert "can Brace" not in players.text


def test_it_says_when_the_save_has_gone(monkeypatch):
    monkeypatch.setattr(following, "_PATIENCE", -1)
    path = ambush().press("n").save()
    players = watching(path)
    path.unlink()
    players.tick().tick().line("Out of date")
    players.line("Ada")
