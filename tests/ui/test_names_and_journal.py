"""Whatever is typed stays text: on the screen, in the journal and in file names."""

import pytest
from markdown_it import MarkdownIt

from playing import enemy, player
from roundkeeper.storage import journal
from ui.seat import at_fight, start_screen, watching

NAMES = ["Orc [/]", "[b]x", "龍", "a|b*c*", "<b>&amp;", "../up", "{hp} $x", "1. `e`\\", "é🐉"]


def read(markdown):
    """The text of each line, cell or heading as a reader sees it, and the markup found in them."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    inline = [token.children for token in tokens if token.type == "inline"]
    texts = ["".join(child.content for child in children) for children in inline]
    return texts, {child.type for children in inline for child in children}


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_a_name_stays_text_everywhere(name, home):
    seat = start_screen().press("n").choose("Lancer").type(f"{name}\nOrc\ns{name}\n")
    seat.line(f" {name}  ")
    seat.type(f"\nnc {name}\n2'{name}\nLKJ")
    seat.line(f"◆ {name} ")
    seat.line(f"{name}'s turn")
    watching(seat.save()).line(f"◆ {name} ")
    assert seat.reopened().who(name).effects[0].name == name

    texts, markup = read(next((home / "journals").glob("*.md")).read_text(encoding="utf-8"))
    assert texts[0] == name
    assert f"{name}'s turn." in texts
    assert texts.count(name) == 3  # The title, the note, and the summary's cell.
    assert markup <= {"text", "strong_open", "strong_close", "em_open", "em_close"}
    for path in home.parent.rglob("*"):
        assert path.is_relative_to(home)
        assert not set(path.name) & set("[]|*<>&$`\\{}")


def test_a_control_character_cannot_be_pasted_into_a_name():
    seat = at_fight("lancer", player("Ada")).press("a")
    seat.paste("Orc\x1b[2J\u202e")
    seat.press("enter")
    assert not {"\x1b", "\u202e"} & set(seat.text + seat.log)


def test_the_journal_goes_by_round_and_sums_up_each_combatant():
    seat = at_fight("lancer", player("Ada", hp=16), enemy("Orc", kind="npc", hp=9))
    seat.type("n21h4\nn21h3\n n21h5\n")
    text = journal.markdown(seat.session)
    first, second = text.split("## Round 1")[1].split("## Round 2")
    assert "- **Ada's turn.**\n  - Ada: Skirmish at Orc." in first
    assert "**Victory for players" in second
    assert "| Ada | players | 2 | 9 | 3 | 13/16 |" in text
    assert "| Orc | enemies | 1 | 3 | 9 | destroyed, 0/9 |" in text


def test_the_journal_leaves_out_what_was_undone_and_never_overwrites(home):
    seat = at_fight("lancer", player("Ada")).type("'Regretted\nuJ")
    (first,) = (home / "journals").iterdir()
    assert "Regretted" not in first.read_text(encoding="utf-8")
    first.write_text("My own words")
    seat.press("J")
    assert first.read_text() == "My own words"
    assert len(list(first.parent.iterdir())) == 2
