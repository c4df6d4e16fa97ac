"""Features, summons, expected harm and warnings, as keys reach them."""

import shutil

import pytest

from playing import ROOT, enemy, fight, player
from roundkeeper.storage import library, party, places
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch
from ui.seat import Seat, at_fight

FEATURED = ROOT / "tests" / "featured.toml"
RULESETS = sorted(path.name for path in places.bundled("rulesets").iterdir() if path.is_dir())
KNACKS = [
    {
        "name": f"Knack {n}",
        "uses": {"fight": 2},
        "modifiers": [{"rolls": ["damage"], "value": 1, "optional": True, "spends": True}],
    }
    for n in range(1, 41)
]


def duel(*features, size=(80, 24), rules=FEATURED, **top):
    ada, bo = player("Ada", features=list(features), initiative=9), enemy("Bo", initiative=1)
    return at_fight(rules, ada, bo, size=size, **top).run("turn Ada")


def palette(seat, command):
    return seat.type(f"p{command}\n")


def test_a_target_s_row_has_the_harm_to_expect_and_follows_a_toggle():
    seat = duel("Smite").choose("Attack")
    assert "50%  ≈1.8" in seat.line("1d20")  # Half of 3.5.
    assert seat.line("s Smite no (2 left)")
    assert "50%  ≈4.0" in seat.press("s").line("1d20")  # Half of 3.5 and 4.5.
    seat.press("enter").type("h7\n")
    assert seat.line("Smite ●○")


def test_a_manual_feature_is_a_doubt_until_it_is_lost():
    seat = duel("Evil Eye").choose("Attack")
    assert seat.line("≈1.8?") and seat.line("? manual, so not counted: Evil eye")
    assert seat.press("enter").line("? manual, so not counted: Evil eye")
    seat.press("m u u").run("feature Ada evil-eye lose").choose("Attack")
    assert "manual" not in seat.text and "≈1.8?" not in seat.text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_card_says_what_each_feature_is_in_every_game(ruleset):
    own = [{"name": "Old Scar", "about": "It aches.", "uses": {"fight": 2}}]
    seat = at_fight(ruleset, player("Ada", features=own), enemy("Bo"), size=(100, 90))
    seat.select("Ada")
    palette(seat, "card")
    assert "2/2  manual" in seat.line("Old Scar")
    assert seat.line("It aches. The app does nothing about it.")


def test_the_palette_gives_switches_loses_restores_and_drops_a_feature():
    seat = duel("Haggler", size=(140, 36))
    assert seat.line("Haggler assisted")
    palette(seat, "features").type("rage\n")
    assert seat.line("Rage off 3/3")
    for change, shown in [("Switch it on", "on"), ("Lose it", "lost"), ("Restore it", "off")]:
        palette(seat, "features").type("rage\n").choose(change)
        assert seat.line(f"Rage {shown} 3/3")
    palette(seat, "features").type("haggler\n")
    assert "Switch" not in seat.text and "Restore" not in seat.text
    seat.choose("Drop it")
    assert [held.id for held in seat.who("Ada").features] == ["rage"]


def test_meters_show_shared_pools_and_the_use_that_an_action_would_take():
    seat = duel("Rage", "Lucky", size=(120, 36))
    assert "3 of 3" in seat.line("Hope (side)") and "5 of 5" in seat.line("Dread (GM)")
    assert seat.line("Luck ●●●")
    assert "1 Move, 1 use" in seat.line("4 Rage")
    assert seat.press("tab down").line("Rage ●●◉")


def test_forty_features_leave_room_for_the_actions_and_the_spent_come_first():
    seat = duel(*KNACKS)
    assert seat.line("on the card") and seat.line("3 Something else")
    seat.choose("Attack").press("f")
    assert seat.line("With which features?")
    seat.press("up space enter")
    assert seat.line("f features 1 of 40 on")
    seat.press("enter").type("h3\n")
    assert seat.line("Knack 40 ●○")
    assert "Knack 40  1/2" in seat.press("i end").text


def test_a_summon_is_listed_beneath_its_owner_and_stands_on_the_map():
    seat = duel("Houndmaster", size=(120, 36), map={"size": "8x6"}).choose("Whistle")
    ada, hound, bo = (seat.lines.index(seat.line(text)) for text in ("A Ada", "└ Hound", "B Bo"))
    assert ada + 1 == hound == bo - 1 and "✓" not in seat.line("└ Hound")
    assert seat.text.count("◆H") == 2


def test_an_optional_trigger_is_in_the_reaction_panel_and_in_the_prompt_levels():
    seat = duel("Riposte", "Lucky").press("n").choose("Attack").press("enter m")
    assert "1 use" in seat.line("Ada  Riposte") and seat.line("Deal 2 to whoever misses you.")
    seat.press("1")
    assert seat.who("Bo").stats["hp"] == 8
    seat.select("Ada").press("P")
    assert seat.line("Riposte         ‹ ask ›") and "offered when" not in seat.text
    seat.press("right down left")
    assert seat.who("Ada").prompts == {"lucky": "always", "riposte": "never"}


def test_the_editor_the_library_and_the_party_keep_features_whole(tmp_path):
    rules = str(shutil.copy(FEATURED, tmp_path))  # Its party is kept beside it.
    fleet = {"name": "Fleet", "changes": [{"stat": "speed", "add": 2}]}
    seat = duel("Tough", fleet, size=(100, 40), rules=rules)
    seat.press("e").click("Features…").type("smite\n").press("escape L K")
    again = [seat.who("Ada")]
    for entry in (library.load(library.find(rules, "Ada")), *party.members(rules)):
        again += fight(rules, entry).fight.combatants
    for ada in again:
        assert [held.id for held in ada.features] == ["tough", "fleet", "smite"]
        assert (ada.stats["hp"], ada.max["hp"], ada.stats["speed"]) == (14, 14, 8)
    seat.press("e").click("Features…").type("fleet\n").press("escape")
    assert seat.who("Ada").stats["speed"] == 6


def test_prepare_is_taken_with_another_action_when_skirmish_is_used_up():
    seat = at_fight("lancer", player("Ada"), enemy("Xan"), size=(120, 50))
    seat.run("turn Ada", "do skirmish at Xan", "miss")
    seat.type("/prepare\n")
    assert "Prepare: holding" in seat.text and not seat.said
    seat.type("boost\n")
    assert [effect.note for effect in seat.who("Ada").effects if effect.name == "prepared"] == [
        "boost"
    ]


def test_an_action_whose_usual_choice_is_refused_stops_at_its_form():
    hand = {"type": "choice", "choices": ["left", "right"], "default": "left"}
    needs = [{"test": "action.hand == 'right'", "reason": "that hand is full"}]
    seat = duel(
        {"name": "Deft", "actions": {"grab": {"parameters": {"hand": hand}, "needs": needs}}}
    )
    assert "✗" not in seat.line("Grab")
    assert seat.choose("Grab").line("✗ that hand is full")
    assert "Ada: Grab (hand right)" in seat.press("h enter").log


def test_warnings_are_told_once_on_opening_and_stay_in_the_palette():
    keeper = Keeper(fight("neutral", player("Ada", initiative=1)))
    keeper.warnings = ("house.toml: modifiers.keen: nothing reads [b]", "house.toml: marks: unused")
    seat = Seat(launch(keeper))
    assert seat.line("2 warnings") and seat.line("modifiers.keen: nothing reads [b]")
    assert "warnings" not in seat.press("j").text
    assert palette(seat, "warnings").line("house.toml: marks: unused")


def test_an_offered_trigger_is_described_once():
    trigger = {"on": "turn-start", "optional": True, "spends": True, "do": [{"say": "Done."}]}
    own = {"name": "Second Wind", "about": "Catch your breath.", "triggers": [trigger]}
    seat = duel(own | {"uses": {"fight": 1}})
    assert seat.line("React?") and seat.text.count("Catch your breath") == 1
