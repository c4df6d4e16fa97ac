"""The manual's file of corrected weapons, and whom it reaches."""

import re
import shutil

import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.engine import drafting
from roundkeeper.storage import library, party

MANUAL = (ROOT / "docs" / "age-of-magic.md").read_text(encoding="utf-8")
RULES = re.search(r'```toml\n(extends = "age-of-magic".*?)```', MANUAL, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def house(home):
    (path := home / "rulesets" / "our-magic.toml").parent.mkdir(parents=True)
    path.write_text(RULES, encoding="utf-8")
    return path


def figures(entry, weapon="Axe"):
    found = fight("our-magic", entry, enemy("Bob")).fight.combatants[0].weapon(weapon)
    return found["ap"], found["attack"], found["damage"]


def listed(name):
    return library.load(library.find("our-magic", name))


def keep(ruleset, *weapons):
    session = fight(ruleset, player("Ann", weapons=list(weapons)))
    library.keep(ruleset, drafting.fresh_template(session.rules, who(session, "Ann")))


def test_it_is_a_good_ruleset_and_its_figures_are_played(cli, house):
    assert cli("check", house).status == 0
    ann = player("Ann", weapons=["Axe", "Flail"], dice_count=0)
    session = fight("our-magic", ann, enemy("Bob", dice_count=0), dice="auto")
    log = play(session, "force turn Ann\ndo stand-and-attack at Bob with Axe\npass")
    assert "Ann, attack 9" in log
    assert "Ann, damage 12.5" in log  # A hit by 1.
    assert figures(ann, "Flail") == (4, 2, 11)


def test_it_reaches_the_ready_made():
    assert figures(listed("Shield warden")) == (3, 1, 12)


def test_it_reaches_the_library_but_spares_a_characters_own_figure():
    keep("age-of-magic", {"name": "Axe", "attack": 4})
    assert figures(listed("Ann")) == (3, 4, 12)


def test_it_reaches_a_library_that_the_release_wrote(home):
    shutil.copytree(
        ROOT / "tests/storage/released/1/library/age-of-magic", library.folder("age-of-magic")
    )
    (name,) = (one.name for one in library.listing("age-of-magic") if not one.bundled)
    assert figures(listed(name), "Dagger") == (2, 1, 5)


def test_a_figure_written_by_a_person_is_meant():
    library.keep("age-of-magic", {"name": "Ann", "weapons": [{"name": "Axe", "damage": 10}]})
    assert figures(listed("Ann")) == (3, 1, 10)


def test_a_later_correction_reaches_the_library_and_the_party(house):
    keep("our-magic", "Axe")
    party.keep(fight("our-magic", player("Ann", weapons=["Axe"])).ref)
    house.write_text(RULES.replace("damage = 12", "damage = 13.5"), encoding="utf-8")
    assert figures(listed("Ann")) == figures(party.members("our-magic")[0]) == (3, 1, 13.5)


def test_the_manual_lists_the_placeholders_as_they_are():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\d) \| (\d) \| (\d) \| (\d+) \|$", MANUAL, re.MULTILINE)
    assert len(rows) == 10
    for id, *told in rows:
        (weapon,) = fight("age-of-magic", player("Ann", weapons=[id])).fight.combatants[0].weapons
        assert [str(weapon[key]) for key in ("ap", "attack", "parry", "damage")] == told, id
