"""Choosing how many dice to risk. Ann attacks at 10 for damage 10; Bob stands at 8."""

import random
import re

import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.engine import Acting, Impossible, Mistake, Opening, Rolling, WhoGoes, rolling
from roundkeeper.engine import commands as c
from roundkeeper.storage import saves

BLOW = "force turn Ann\ndo stand-and-attack at Bob\npass\n"


def duel(ann=None, bob=None, dice="typed", **top):
    session = fight(
        "age-of-magic", player("Ann") | (ann or {}), enemy("Bob") | (bob or {}), dice=dice, **top
    )
    play(session, "pass")
    return session


def at(script, **more):
    session = duel(**more)
    play(session, script)
    return session


def of(session, count, *cell):
    low, high, chances = rolling.variants(session.ref, *cell).of(count)
    return low, high, *(pytest.approx(chance) for chance in chances.values())


def said(session, command):
    return "\n".join(line.text for line in session.send(command))


def test_an_attack_is_weighed_against_the_defence_to_come():
    session = at(BLOW)
    assert rolling.to_beat(session.question) == "must beat Bob's 2d6+2 (about 9)"
    assert of(session, 0) == (10, 10, 21 / 36)  # Bob's dice must show 7 or less.
    assert of(session, 3)[:2] == (4, 19)


def test_the_count_is_for_that_roll_alone():
    session = at(BLOW)
    session.send(c.Vary(4))
    assert rolling.notation(session.question) == "4d6-2"
    assert "Ann, attack 18" in play(session, "roll 5 5 5 5")
    assert rolling.notation(session.question) == "2d6+2"
    assert who(session, "Ann").stats["dice_count"] == 2


def test_it_starts_from_the_count_given_with_the_maneuver():
    session = at(BLOW.replace("Bob", "Bob dice=5"))
    assert rolling.variants(session.ref).now == 5


def test_no_dice_makes_the_roll_at_once_and_can_be_undone():
    session = at(BLOW)
    session.send(c.Vary(3))
    assert "Ann, attack 10" in said(session, c.Vary(0))
    session.send(c.Undo())
    assert rolling.notation(session.question) == "3d6+1"
    session.send(c.Undo())
    assert rolling.notation(session.question) == "2d6+4"


@pytest.mark.parametrize(("ties_hit", "chance"), [(False, 2 / 6), (True, 1 / 6)])
def test_a_defence_is_weighed_against_the_attack_as_rolled(ties_hit, chance):
    session = at(BLOW + "roll 3 3", settings={"ties_hit": ties_hit})
    assert of(session, 1) == (6, 11, chance)  # 5 and a die, against 10.


def test_damage_has_the_least_that_wounds_and_the_chance_of_a_serious_one():
    session = at(BLOW + "roll 3 3 3 3", bob={"armour": 3})  # A hit by 2, so damage 11.
    assert rolling.to_beat(session.question) == "needs 3.5, to wound"
    assert of(session, 1) == (9, 14, 1, 2 / 6)  # Serious takes 12.5.


def test_soak_pain_and_knock_back():
    session = at(BLOW + "roll 3 3 3 3 3 3\nreact Bob soak")  # Damage 11 is serious; Soak is 5.
    assert rolling.to_beat(session.question).endswith("to take off a level; 15.5 for all")
    assert of(session, 1) == (3, 8, 1, 3 / 6)  # 5.5 takes off two levels.
    assert "becomes a medium wound" in said(session, c.Vary(0))
    assert of(session, 1) == (3, 8, 2 / 6, 1)  # Pain is 5, and needs 6.5.
    assert "Bob, pain 8" in said(session, c.Vary(1)) + play(session, "roll 6")
    assert of(session, 2) == (1, 11, 1 / 36, 21 / 36 + 5 / 36)  # Floored on 4 or less.


def test_a_fast_draw_and_a_spell():
    ann = {"casting": 4, "weapons": [{"name": "Axe", "ready": False}]}
    session = at("force turn Ann\ndo fast-draw", ann=ann)
    assert of(session, 2) == (-1, 9, 33 / 36, 6 / 36, 0)
    session = at("force turn Ann\ndo cast prepared difficulty=7", ann=ann)
    assert of(session, 1) == (3, 8, 2 / 6)


def test_the_games_own_example_of_five_dice_for_damage():
    """A hit by 6 with damage 10 and ST 4 is 17, and the dice make it 20. Less 8, it is serious."""
    session = at(BLOW + "roll 5 5 3 3", ann={"st": 4}, bob={"st": 2, "armour": 6})
    assert of(session, 0) == (17, 17, 1, 0)
    session.send(c.Vary(5))
    assert of(session, 5)[:2] == (7, 32)
    log = play(session, "roll 6 5 3 3 1")
    assert "Ann, damage 20" in log
    assert "serious wound" in log


def test_both_rolls_of_a_clash():
    session = at("force turn Ann\ndo advance-and-attack at Bob\nreact Bob stand-and-attack")
    assert of(session, 0) == (10.5, 10.5, 15 / 36)
    session.send(c.Vary(0))
    assert of(session, 1) == (8, 13, 3 / 6)


def test_a_cell_of_the_opening_grid():
    session = fight("age-of-magic", player("Ann"), enemy("Bob"), dice="typed")
    ann = who(session, "Ann").id
    assert of(session, 4, ann, "ap") == (3, 20)  # AP are never below 3.
    session.send(c.Vary(3, ann, "ap"))
    play(session, "roll 3 3 3 3 6 6 6 3 3\nexpect Ann ap 17\nexpect Bob ap 8")
    play(session, "turn Ann\nend\nturn Bob\nend")
    assert {cell.roll for cell in session.question.cells if cell.stat == "ap"} == {"2d6+2"}


def test_what_cannot_be_varied_is_refused():
    with pytest.raises(Impossible, match="no roll that can be varied"):
        duel().send(c.Vary(3))
    with pytest.raises(Impossible, match="typed already"):
        at(BLOW + "roll 3").send(c.Vary(1))
    for count in (-1, 101):
        with pytest.raises(Mistake, match="take 0 to 100 dice"):
            at(BLOW).send(c.Vary(count))


def test_a_reroll_keeps_the_count():
    lucky = {"name": "Lucky", "rerolls": [{"rolls": ["attack"]}]}
    session = at(BLOW, ann={"features": [lucky]})
    session.send(c.Vary(3))
    play(session, "roll 1 1 1")
    assert isinstance(session.question, Rolling)
    assert rolling.variants(session.ref) is None
    assert "Ann, attack 19" in play(session, "roll 6 6 6")


SAYS = {
    "holds": lambda log: " misses " in log,
    "wounds": lambda log: " takes a " in log,
    "no wound": lambda log: "becomes no wound" in log,
    "unshaken": lambda log: not re.search("Staggered|Stunned|[Uu]nconscious", log),
    "stands firm": lambda log: "stands firm" in log,
}


@pytest.mark.parametrize("seed", range(2))
def test_the_chance_shown_for_one_die_is_the_share_of_its_faces_that_do_it(seed):
    chance, checked = random.Random(seed), set()
    session = saves.open_fight(ROOT / "saves" / "age-of-magic-toll-bridge.toml", seed).session
    play(session, "dice typed")
    names = [one.name for one in session.fight.combatants]
    for _ in range(14):
        attacker, target = chance.sample([n for n in names if not who(session, n).out], 2)
        play(session, f"set {attacker} ap 9\nset {target} ap 9\nforce turn {attacker}")
        aim = chance.choice(["chest", "arm", "leg", "head"])
        play(session, f"force do stand-and-attack at {target} {aim}")
        while not isinstance(question := session.question, Acting | WhoGoes | Opening):
            if not isinstance(question, Rolling):
                soak = any(one.act.action == "soak" for one in getattr(question, "offers", ()))
                play(session, f"react {target} soak" if soak else "pass")
                continue
            shown = rolling.variants(session.ref).of(1).chances
            session.send(c.Vary(1))
            for name in shown.keys() & SAYS.keys():
                done = 0
                for face in range(1, 7):
                    done += SAYS[name](said(session, c.Faces([face])))
                    session.send(c.Undo())
                assert shown[name] == pytest.approx(done / 6), question.title
                checked |= {name} if 0 < done < 6 else set()
            session.send(c.Faces([chance.randint(1, 6)]))
    assert len(checked) >= 4


def test_any_ruleset_can_vary_an_opening_roll(tmp_path):
    (path := tmp_path / "risky.toml").write_text(
        'name = "Risky"\n[kinds.hero]\n[stats]\ninitiative = { default = 0 }\n'
        "dice_count = { default = 1, most = 4 }\n"
        '[order]\nrank = ["initiative"]\nopening = ["initiative"]\n'
        '[rolls]\ninitiative = { dice = "{dice_count}d6-{3 * dice_count}", varies = "dice_count" }',
        encoding="utf-8",
    )
    session = fight(path, player("Ann"), dice="typed")
    ann = who(session, "Ann").id
    assert of(session, 3, ann, "initiative") == (-6, 9)
    with pytest.raises(Mistake, match="take 0 to 4 dice"):
        session.send(c.Vary(5, ann, "initiative"))
