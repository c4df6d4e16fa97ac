"""With dice off, wounds, tiredness and load count as they do on a roll of no dice."""

import pytest

from playing import enemy, fight, play, player
from roundkeeper.storage import party
from roundkeeper.storage.drafts import Draft

ROUND = "turn Ann\nend\nturn Bob\nend\n"
WOUND = "damage Ann serious\npass\n"


def pair(ann=None, settings=None, **top):
    """Ann has 8 AP and initiative 5."""
    return fight(
        "age-of-magic",
        player("Ann", tactics=5, combat=5, co=3, dice_count=0, wp=20) | (ann or {}),
        enemy("Bob", tactics=3, dice_count=0),
        settings={"wounds_count": True} if settings is None else settings,
        **top,
    )


def has(ap, initiative):
    return f"expect Ann ap {ap}\nexpect Ann initiative {initiative}\n"


def test_a_wound_lowers_every_later_round_once_until_it_is_healed():
    log = play(pair(), WOUND + has(8, 5) + (ROUND + has(4, 1)) * 2 + "expect Bob ap 8")
    assert log.count("Ann, AP 4: 8 before wounds") == 1
    play(
        pair(),
        WOUND + ROUND + "heal Ann 2\n" + ROUND + has(7, 4) + "heal Ann\n" + ROUND + has(8, 5),
    )


@pytest.mark.parametrize(
    ("burden", "ap", "initiative"),
    [
        ({"wounds": ["light", "medium"]}, 6, 3),
        ({"tiredness": -1.5}, 6.5, 3.5),
        ({"load": "heavy"}, 6, 5),
        ({"load": "light"}, 9, 5),
        ({"wounds": ["critical"], "load": "heavy"}, 3, -1),
    ],
)
@pytest.mark.parametrize("dice", ["off", "auto"])
def test_each_burden_counts_from_the_first_round(burden, ap, initiative, dice):
    play(pair(burden, dice=dice), has(ap, initiative) + ROUND + has(ap, initiative))


def test_the_least_of_three_ap_gives_nothing_extra_back():
    play(pair({"wounds": ["critical"]}), has(3, -1) + "heal Ann\n" + ROUND + has(8, 5))


def test_the_tables_own_figures_are_what_is_lowered():
    play(pair({"ap": 13}), "set Ann initiative 9\n" + WOUND + ROUND + has(9, 5))
    play(pair(), WOUND + ROUND + "set Ann ap 6\n" + ROUND + has(6, 1))


def test_a_rolled_round_is_not_lowered_again_when_the_dice_go_off():
    play(pair({"wounds": ["serious"]}, dice="auto"), "dice off\n" + ROUND + has(4, 1))


def test_it_is_off_unless_named():
    play(pair(settings={}), WOUND + ROUND + has(8, 5))


def test_set_up_turns_it_on_and_the_party_is_not_lowered_twice():
    session = pair()
    play(session, WOUND + ROUND)
    party.keep(session.ref)
    draft = Draft("age-of-magic")
    draft.data["party"] = True
    draft.add_names("Bob", "enemies")
    play(draft.start(), "expect Ann ap 4\nheal Ann\n" + ROUND + "expect Ann ap 8")
