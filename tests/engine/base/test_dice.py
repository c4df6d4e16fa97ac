from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.base import dice
from roundkeeper.engine.base.errors import Mistake, RoundkeeperError

ATTACK = "turn Ada\ndo skirmish at Bo\n"


def duel(mode, **top):
    """Ada cannot miss, and Bo cannot Brace."""
    ada = player("Ada", weapons=[{"name": "Gun", "damage": "3d6 kinetic"}])
    return fight("lancer", ada, enemy("Bo", kind="npc", hp=99, evasion=1), dice=mode, **top)


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        (" 2D6 + 3 ", [4, 5], 12),
        ("d20-1", [1], 0),
        ("4d6kh3", [1, 6, 3, 5], 14),
        ("2d20kl1", [17, 4], 4),
        ("d%", [100], 100),
        ("1d20-1d6+0.5", [10, 6], 4.5),
        ("7", [], 7),
    ],
)
def test_notation(notation, faces, total):
    assert dice.parse(notation).total(faces) == total


@pytest.mark.parametrize(
    "notation",
    [
        *("", "d", "2d", "d0", "2d6+", "2d6 3", "2d6*2", "4d6kh5", "4d6kh0", "101d6", "60d6+60d6"),
        "d1001",
        "9" * 30 + "d6",
        "d6+9999999",
        "٢d٦",
        "1e9",
        "d6+" * 5000 + "1",
    ],
    ids=lambda notation: notation[:12],
)
def test_malformed_and_absurd_rolls_are_mistakes(notation):
    with pytest.raises(Mistake):
        dice.parse(notation)


@pytest.mark.parametrize("notation", ["2d6+3", "4d6kh3", "3d6kl2", "d20-2d4kh1", "d3+d4"])
def test_odds_match_enumeration(notation):
    parsed = dice.parse(notation)
    totals = [parsed.total(faces) for faces in product(*(range(1, n + 1) for n in parsed.sides))]
    expected = {total: Fraction(ways, len(totals)) for total, ways in Counter(totals).items()}
    assert dice.distribution(notation) == expected


def test_pairs_of_seeded_faces_are_even():
    faces = [dice.face(5, position, 6) for position in range(36_000)]
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    chi_square = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36 and chi_square < 66.6  # 35 degrees of freedom, p = 0.001.


def test_undo_then_the_same_action_gives_the_same_dice():
    session = duel("auto")
    play(session, "turn Ada")
    first = play(session, "do skirmish at Bo")
    hp = who(session, "Bo").stats["hp"]
    play(session, f"undo\nexpect Bo hp 99\nredo\nexpect Bo hp {hp}\nundo")
    assert play(session, "do skirmish at Bo") == first


def test_a_refusal_uses_up_no_dice():
    forced = "refuse roll 21\n"
    plain, refused = duel("typed"), duel("typed")
    assert play(plain, ATTACK + "auto rest") == play(refused, ATTACK + forced + "auto rest")


def test_a_reroll_is_its_own_logged_step():
    session = duel("auto")
    play(session, ATTACK)
    results = [who(session, "Bo").stats["hp"]]
    for _ in range(6):
        assert "Reroll" in play(session, "reroll\nexpect Ada quick 1")
        results.append(who(session, "Bo").stats["hp"])
    assert len(set(results)) > 1 and min(results) >= 99 - 18
    for hp in results[::-1]:
        play(session, f"expect Bo hp {hp}\nundo")
    play(session, "expect Bo hp 99\nrefuse reroll")


def test_a_total_does_where_faces_do_not_matter():
    play(
        duel("typed"),
        ATTACK + "total 10\nrefuse total 2\nrefuse total 19\ntotal 18\nexpect Bo hp 81",
    )


def test_a_total_will_not_do_where_each_die_matters():
    session = duel("typed")
    play(
        session, "set Ada Gun.overkill yes\n" + ATTACK + "roll 10\nrefuse total 12 because each die"
    )


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_refused_and_asked_again(face):
    script = (
        f"roll 10\nrefuse roll 2 {face} 2 because cannot show {face}\nrefuse force roll {face}\n"
    )
    play(duel("typed"), ATTACK + script + "roll 2 2\nroll 2\nexpect Bo hp 93")


def test_auto_rolls_one_question_or_the_rest():
    session = duel("typed")
    play(session, ATTACK + "auto\nexpect Bo hp 99\nrefuse end\nundo\nauto rest\nend")
    assert who(session, "Bo").stats["hp"] < 99


def test_a_free_roll_leaves_the_open_question_and_its_faces_alone():
    session = duel("typed")
    assert "Roll: 2d1 (1, 1) +3 = 5." in play(session, ATTACK + "roll 10 6\nroll 2d1 + 3")
    play(session, "roll 6 6\nexpect Bo hp 81")
    with pytest.raises(RoundkeeperError, match="more than 100 dice"):
        play(session, "roll 999999d6")


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("2d6!+1", 2 @ icepool.d6.explode(depth=10) + 1),
        ("5d10>=8", 5 @ icepool.d10.map(lambda face: int(face >= 8))),
        (
            "3d6!>=5",
            3
            @ icepool.d6.map(
                lambda f: 1 + icepool.Again if f == 6 else int(f >= 5), again_depth=10, again_end=0
            ),
        ),
        ("d8!-d4", icepool.d8.explode(depth=10) - icepool.d4),
    ],
)
def test_exploding_and_counted_dice_have_exact_odds(notation, oracle):
    assert dice.distribution(notation) == dict(
        zip(oracle.outcomes(), oracle.probabilities(), strict=True)
    )


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6!", [6, 2, 6, 3], 17),
        ("d6!+d4", [6, 4, 1], 11),
        ("4d10>=8", [8, 7, 10, 1], 2),
        ("2d10!>=8", [10, 3, 9], 2),
        ("d2!", [2] * 11, 22),
    ],
)
def test_an_exploded_dies_face_follows_the_rest(notation, faces, total):
    assert dice.parse(notation).given(faces).total == total


@pytest.mark.parametrize("notation", ["d1!", "3d6>=7", "4d6kh3!", "100d100!"])
def test_dice_that_cannot_explode_or_succeed_are_refused(notation):
    with pytest.raises(Mistake):
        dice.parse(notation)
