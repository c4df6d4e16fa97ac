"""The registry of commands, the ':' line, the mouse, and screens of every shape."""

import pytest

from playing import enemy, player
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.ui.commands import COMMANDS
from roundkeeper.ui.widgets.lines import Lines
from ui.seat import EXAMPLES, GAMES, at_fight, opened, start_screen


@pytest.fixture
def seat():
    return opened(EXAMPLES["lancer"])


def settle(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, encoding="utf-8")


def test_no_two_commands_share_a_key():
    keys = [key for binding in COMMANDS for key in binding.keys]
    assert len(keys) == len(set(keys))


def test_a_remapped_key_works_and_shows_in_the_footer_the_help_and_the_palette(home):
    settle(home, '[keys]\ndamage = "x"\n')
    seat = opened(EXAMPLES["lancer"], (100, 70)).type("dx5\n")
    assert seat.who("Ada").stats["hp"] == 12
    assert "x damage" in seat.lines[-1]
    assert seat.press("?").line("Damage the selected").startswith("│  x ")
    assert " x " in seat.press("escape p").line("Damage the selected")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('damgae = "x"', "damage"),
        ('damage = "7"', "digits"),
        ('damage = "ctrl+shift+x"', "key"),
        ('damage = "x"\nheal = "x"', "both"),
    ],
)
def test_a_bad_remapping_names_the_file_and_the_cause(home, line, told):
    settle(home, f"[keys]\n{line}\n")
    with pytest.raises(RoundkeeperError, match=rf"(?s)settings\.toml.*{told}"):
        start_screen()


def test_the_palette_finds_a_command_by_name_or_by_what_it_does(seat):
    assert "journal is in" in seat.type("pjour\n").said
    seat.type("preinforce\n").line("Add to enemies")


def test_the_palette_offers_only_what_applies(seat):
    assert "The attack misses" not in seat.type("pmiss").text
    seat.press("escape").type("n21pmiss\n")
    assert "Skirmish misses" in seat.log


def test_help_has_the_games_own_actions_and_conditions(seat):
    seat.press("? right right").line("Skirmish")
    seat.click("Conditions").line("Impaired")


def test_the_command_line_completes_and_remembers(seat):
    seat.type(":dam").press("tab").type("tol").press("tab").type("3\n")
    assert seat.who("Toll Keeper").stats["hp"] == 16
    seat.press(": up enter")
    assert seat.who("Toll Keeper").stats["hp"] == 14


def test_a_mistyped_line_says_why_and_comes_back_to_be_mended(seat):
    assert "Ada" in seat.type(":damage Adda 3\n").said
    seat.press(": up").line("│ damage Adda 3")


def test_pasted_text_is_never_taken_as_commands(seat):
    seat.paste("nnnXq")
    assert seat.log == "Round 1"


def test_the_mouse_selects_picks_and_presses_hints():
    seat = opened(EXAMPLES["lancer"], (120, 36))
    seat.click("2 ◆ Bo").click("Lock On").click("3  ▲ Doorman")
    seat.run("expect Doorman has lock-on").click("▲ Drone 2").click("damage").type("2\n")
    assert seat.who("Drone 2").stats["hp"] == 10


def test_what_lies_behind_a_panel_takes_no_clicks():
    seat = opened(EXAMPLES["lancer"], (120, 36))
    seat.press("n d").click("Boost").click("◆ Bo").type("3\n")
    assert "Boost" not in seat.log
    assert seat.who("Ada").stats["hp"] == 14


def test_the_theme_is_kept_with_the_users_comments(home):
    settle(home, '# Mine\n[keys]\nundo = "z"\n')
    opened(EXAMPLES["lancer"]).press("T q")
    assert start_screen().shell.settings.theme == "light"
    assert "# Mine" in (home / "settings.toml").read_text()


def luminance(colour):
    parts = [part / 255 for part in colour.get_truecolor()]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(weight * p for weight, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_has_the_contrast_that_wcag_asks(home, name):
    settle(home, f'theme = "{name}"')
    seat = opened(EXAMPLES["lancer"]).press("l")
    assert seat.lines
    log = seat.top.query_one(Lines)
    for ink in ("", "dim", "key", "good", "warn", "bad", "react"):
        for ground in ("", "selected", "bar"):
            with seat.app._context():
                style = log.tone(f"{ink} {ground}")
            dark, light = sorted(map(luminance, (style.color, style.bgcolor)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)


@pytest.mark.parametrize("game", GAMES)
def test_forty_combatants_at_80_by_24_can_each_be_reached_and_told_apart(game):
    crowd = [enemy(f"Very long-named raider {n}") for n in range(1, 40)]
    seat = at_fight(game, player("Ada"), *crowd).press("enter" * (game != "lancer"))
    seat.type("@raider 37\n")
    assert "… 37 " in seat.line("│ ›")
    seat.press("pagedown")
    assert "… 39 " in seat.line("│ ›")


def test_conditions_stay_on_a_full_roster():
    crowd = [enemy(f"Robber knight {n}", initiative=n) for n in range(1, 15)]
    seat = at_fight("age-of-magic", player("Ada"), *crowd).press("n j").type("cMuddy\n2").press("k")
    assert any("Muddy" in line[:44] for line in seat.lines[:14])


@pytest.mark.parametrize("game", GAMES)
def test_resizing_keeps_a_half_typed_entry(game):
    seat = opened(EXAMPLES[game]).type("nd12")
    for size in [(160, 50), (60, 16), (200, 20), (80, 24)]:
        seat.resize(*size).line("│ 12 ")
    seat.resize(40, 10).line("60×16")


def test_a_save_that_cannot_be_written_says_so_and_play_goes_on(seat, home):
    home.mkdir(exist_ok=True)
    (home / "saves").write_text("A file where the folder should be.")
    seat.press("n").save()
    seat.draw()
    assert "NOT SAVED" in seat.lines[0]
    (home / "saves").unlink()
    assert seat.type("d5\n").reopened().who("Ada").stats["hp"] == 12
