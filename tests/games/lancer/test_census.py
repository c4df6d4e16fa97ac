"""Every item of the core book has its feature, says how much is automatic, and is tested."""

import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

from playing import ROOT, fight, play, who
from roundkeeper.engine import features
from roundkeeper.games.lancer import stock
from roundkeeper.storage import encounters, files

TOOL = runpy.run_path(str(ROOT / "tools" / "catalogues.py"))
PAGE = ROOT / "docs" / "lancer-builds.md"
TAGS = {
    "frames": {"trait", "core-power", "core-passive"},
    "talents": {"talent"},
    "core_bonuses": {"core-bonus"},
    "weapons": {"weapon"},
    "mods": {"mod"},
    "systems": {"system"},
    "pilot_gear": {"pilot-gear"},
    "reserves": {"reserve"},
}
# The book's own counts. Its 108 frame items include traits that frames share.
COUNTS = {"frames": 108, "talents": 87, "core_bonuses": 30, "weapons": 42, "mods": 8}
COUNTS |= {"systems": 118, "pilot_gear": 37, "reserves": 20}


@pytest.fixture
def census():
    return TOOL["census"]()


@pytest.mark.parametrize("kind", TAGS)
def test_every_item_has_a_feature_with_its_words_support_and_tag(census, kind):
    parts = [part for item in stock.core()[kind] for part in (item, *item.ranks)]
    assert sum(len(part.features) for part in parts) == COUNTS[kind]
    amiss = [
        id
        for id, one in census[kind].items()
        if not (one and one.name and one.about and one.support in TOOL["LEVELS"])
        or TAGS[kind].isdisjoint(one.tags)
    ]
    assert amiss == []


def test_every_item_that_matters_has_a_test_named_for_it(census):
    text = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("gear/*.py"))
    tests = set(re.findall(r"(?m)^def test_(\w+)", text))
    ids = {re.sub(r"\W+", "_", id).strip("_"): id for kind in census.values() for id in kind}
    # A test of 'hunter_lock' is none of 'hunter'.
    tested = {
        max((id for id in ids if name.startswith(f"{id}_")), key=len, default="") for name in tests
    }
    untested = {id for name, id in ids.items() if name not in tested}
    assert untested - {id for _, id in narrative(census)} == set()


def narrative(census):
    every = ((kind, id, one) for kind, listed in census.items() for id, one in listed.items())
    return [(kind, id) for kind, id, one in every if one.support == "narrative"]


def test_each_narrative_item_is_listed_and_changes_nothing(census):
    def seen(**more):
        session = fight("lancer", {"name": "Ada", "build": {"frame": "Pegasus"}, **more})
        ada = who(session, "Ada")
        listed = {one.id: one.support for one in features.held(session.ref, ada)}
        return listed, (ada.stats, session.rules.actions_of(ada).keys())

    for kind, id in narrative(census):
        listed, figures = seen(features=[id] * (kind != "frames"))
        assert (listed[id], figures) == ("narrative", seen()[1])


def test_at_least_85_in_100_that_matter_in_a_fight_are_automatic(census):
    counts = Counter(one and one.support for kind in census.values() for one in kind.values())
    assert counts["automatic"] >= 0.85 * (counts.total() - counts["narrative"])
    assert counts["narrative"] <= 32


def test_the_manuals_examples_work():
    blocks = re.findall(r"(?ms)^```\w*\n(.*?)^```", PAGE.read_text("utf-8"))
    data = files.parse_toml(PAGE, blocks[0])
    assert encounters.read(PAGE, data)[1].combatants[0].max["hp"] == 21
    session = fight("lancer", *data["combatant"])
    play(session, blocks[1])
    assert [who(session, f"Guard {n}").stats["tier"] for n in (1, 2)] == [3, 1]
