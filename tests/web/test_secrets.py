"""Two fights that differ only in a secret send the same bytes."""

import pytest

from playing import enemy, player
from web.viewing import Viewer

GAMES = ["lancer", "age-of-magic", "mwii"]
MOVES = {"lancer": "do boost; pass", "age-of-magic": "do speak; pass", "mwii": "do walk 1; pass"}
FIELD = {"terrain": "\n".join([". . . . . . . ."] * 6)}
# A turret, smoke that is cover, and an aura: three ways for a lurker to show.
TRICKS = """
extends = "{game}"
conditions.murk = {{ name = "Murk" }}
conditions.dread = {{ name = "Dread" }}
features.dreadful.auras = [{{ apply = "dread", who = "foe", within = 2 }}]
types.trick = {{}}
actions.turret = {{ type = "trick", do = [{{ summon = {{ combatant = {{ name = "Turret" }}, stays = true }} }}] }}
actions.murk = {{ type = "trick", do = [{{ zone = "murk", within = 2, terrain = "cover" }}] }}
"""  # noqa: E501


def cast(*more):
    """With initiative, they go in this order, or in its reverse."""
    return player("Ada"), *more, enemy("Orc"), player("Bo")


def sniper(**own):
    return enemy("Sniper", hidden=True, **own)


@pytest.fixture
def tricks(tmp_path):
    def write(game):
        (path := tmp_path / "tricks.toml").write_text(TRICKS.format(game=game), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_turn_sends_nothing_at_all(table, game):
    plain, ambush = (table(game, *cast(*more)) for more in ([], [sniper()]))
    plain.play("force turn Ada; end"), ambush.play("force turn Ada; end")
    viewer = Viewer(ambush.url)
    assert viewer.frame() == plain.sent
    ambush.play(f"force turn Sniper; {MOVES[game]}; effect Sniper prone; end; out Sniper")
    plain.play("force turn Orc"), ambush.play("force turn Orc")
    assert viewer.frame() == plain.sent
    assert plain.view["marked"] == "Orc"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "then",
    [
        "",
        "remove Sniper",
        "set Sniper name Ghost",
        "set Sniper name Ghost; remove Ghost",
        "set Sniper name Ghost; undo",
        "set Sniper side players",
        "set Sniper hidden no; set Sniper arrives 9; set Sniper name Ghost",
    ],
)
def test_hiding_someone_covers_their_past(table, game, then):
    served = table(game, *cast(enemy("Sniper"))).play(f"force turn Sniper; {MOVES[game]}; end")
    assert b"Sniper's" in served.sent
    assert served.play(f"set Sniper hidden yes; {then}").sent == table(game, *cast()).sent


def test_a_past_under_an_earlier_name_is_covered_too(table):
    served = table("lancer", *cast(enemy("Stranger"))).play("force turn Stranger; end")
    served.play("set Stranger name Sniper; set Sniper hidden yes")
    assert served.sent == table("lancer", *cast()).sent


def test_a_namesake_neither_uncovers_that_past_nor_is_hidden_by_it(table):
    served = table("lancer", *cast(enemy("Imp")))
    served.play("force turn Imp; do boost; pass; end; set Imp hidden yes; remove Imp")
    served.play("add Imp side=enemies; force turn Imp")
    assert [text for text, _ in served.view["log"]] == ["Round 1", "Imp's turn."]


def test_the_past_of_one_who_was_never_hidden_stays_when_they_go(table):
    served = table("lancer", *cast()).play("force turn Orc; end; set Orc name Elf; remove Elf")
    assert ["Orc's turn.", "turn"] in served.view["log"]


def test_a_long_hidden_turn_pushes_nothing_out_of_the_log(table):
    served = table("lancer", *cast(sniper())).play("turn Ada; end")
    before = served.sent
    for _ in range(450):
        served.session.ref.log("Sniper: Boost.", "act")
    assert served.play("note x").sent == before


def test_going_back_to_a_turn_does_not_tell_of_the_one_that_broke_in(table):
    served = table("mwii", *cast(sniper(initiative=12))).play("force turn Ada; declare walk 1")
    before = served.view["log"]
    served.play("force react Sniper preempt; end")
    assert "Back to Ada" in "".join(line.text for line in served.session.history.log())
    assert served.view["log"][: len(before)] == before
    assert b"Back to" not in served.sent


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("trick", ["do turret", "do murk", "feature Sniper dreadful"])
def test_what_a_hidden_one_brings_or_lays_down_is_unseen(table, tricks, game, trick):
    def served(*more):
        placed = player("Ada", hex="B2"), enemy("Tom", hex="H6"), *more
        return table(tricks(game), *placed, map=FIELD)

    script, plain = f"force turn Sniper; {trick}; pass; end", served().sent
    ambush = served(sniper(hex="C2")).play(script)
    assert ambush.sent == plain
    shown = ambush.play("set Sniper hidden no").sent
    assert any(word in shown for word in (b"Turret", b"Murk", b"Dread"))
    assert ambush.play("undo; remove Sniper").sent == plain


@pytest.mark.parametrize("game", GAMES)
def test_reserves_and_twists_are_unknown_until_they_come(table, game):
    twist = {"text": "The dam breaks.", "round": 2}
    plain = table(game, *cast())
    served = table(game, *cast(enemy("Wolf", arrives=2)), twist=[twist], briefing="Bo is a spy.")
    assert served.sent == plain.sent
    served.play("force turn Ada; end; force turn Orc; end; force turn Bo; end; pass")
    assert {"Wolf arrives.", "The dam breaks."} <= {text for text, _ in served.view["log"]}


@pytest.mark.parametrize("then", ["", "out Sniper", "set Sniper name Ghost", "remove Sniper"])
@pytest.mark.parametrize(
    "secret",
    [
        {"name": "Behead them", "defeat": "Sniper", "goal": 1, "at_once": True},
        {"name": "Find the sniper", "hex": "C3", "goal": 2},
    ],
)
def test_an_objective_about_a_hidden_one_is_left_out(table, secret, then):
    tally = {"name": "Kills", "fallen": True}
    served = table("lancer", *cast(sniper(hex="H1")), map=FIELD, objective=[tally, secret])
    view = served.play(then).view
    assert view["objectives"] == [{"name": "Kills", "side": "players", "count": 0, "goal": 0}]
    assert view["board"]["patches"] == []
    assert secret["name"].encode() not in served.sent


def test_a_player_feels_a_hidden_attack_but_is_not_told_whose_it_is(table):
    served = table("lancer", *cast(sniper())).play("force turn Sniper")
    before = served.sent
    assert served.play("do skirmish at Ada; hit 3").sent == before  # Not even Brace is told.
    served.play("pass; effect Ada impaired until end-of-next-turn of Sniper")
    ada = served.member("Ada")
    assert ada["sheet"]["figures"][0]["text"] == "7/10"
    assert [(one["name"], one["until"]) for one in ada["conditions"]] == [("Impaired", "")]
    assert b"Sniper" not in served.sent
    assert b"gone" not in served.sent


@pytest.mark.parametrize(
    ("game", "stats", "script"),
    [
        (
            "lancer",
            [{"hp": 17, "evasion": 6, "armor": 0}, {"hp": 29, "evasion": 11, "armor": 2}],
            "turn Ada; do skirmish at Orc; hit 4; pass; damage Orc 2 heat",
        ),
        (
            "age-of-magic",
            [{"ap": 7, "initiative": 2}, {"ap": 12, "initiative": 5}],
            "turn Ada; do stand-and-attack at Orc; react Orc block",
        ),
        (
            "mwii",
            [{"initiative": 11, "tonnage": 40}, {"initiative": 2, "tonnage": 85}],
            "damage Orc 5 ct; damage Orc 3 heat",
        ),
    ],
)
def test_an_enemys_figures_are_never_sent(table, game, stats, script):
    ada = player("Ada", **({} if game == "lancer" else {"initiative": 9}))
    one, other = (table(game, ada, enemy("Orc", **own)).play(script) for own in stats)
    assert one.sent == other.sent
    assert one.member("Orc")["sheet"] is None


@pytest.mark.parametrize("game", GAMES)
def test_notes_are_the_gms_own(table, game):
    served = table(game, *cast())
    before = served.sent
    served.play("note A trap; set Orc notes Cowardly; set Ada notes Cursed; effect Orc Traitor")
    assert served.play("roll 2d6; wits Orc veteran").sent == before


def test_an_enemys_choices_are_left_out_of_what_it_does(table):
    served = table("age-of-magic", *cast()).play(
        "force turn Orc; do stand-and-attack at Ada dice=5"
    )
    assert ["Orc: Stand and attack at Ada with Weapon.", "act"] in served.view["log"]


def test_secret_initiative_is_not_sent_even_to_whoever_rolled_it(table):
    tables = [table("mwii", *cast(), dice="auto", seed=seed) for seed in range(4)]
    assert len({one.session.question.options[0].id for one in tables}) > 1
    assert len({one.sent for one in tables}) == 1


@pytest.mark.parametrize("game", GAMES)
def test_an_opponents_reasons_are_not_sent(table, game):
    served = table(game, enemy("Orc", run_by="app"), player("Ada"), dice="auto")
    served.play("force turn Orc; step")
    reasons = [line.text for line in served.session.history.log() if line.kind == "reason"]
    assert reasons
    assert not set(reasons) & {text for text, _ in served.view["log"]}


def test_the_enemy_is_not_taken_for_the_players_while_they_are_all_hidden(table):
    served = table("lancer", player("Ada", hidden=True), enemy("Orc"))
    assert served.member("Orc")["sheet"] is None
