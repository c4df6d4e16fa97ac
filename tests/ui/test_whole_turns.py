"""Whole turns with real dice, in keys and prompts, and digits that go where they are meant."""

import pytest

from playing import enemy, player
from roundkeeper.engine import Acting, Opening, Reacting, Rolling, WhoGoes
from roundkeeper.storage import library
from ui.seat import at_fight, key_event

SIZE = (120, 36)
PISTOL = {"name": "Pistol", "damage": "1d3 kinetic", "range": 5}
RIFLE = {"name": "Rifle", "damage": "1d6 kinetic", "range": 10}
CANNON = {"name": "Cannon", "damage": "1d6+1 kinetic", "range": 8}
GUN = {"name": "Gun", "damage": "4 kinetic", "range": 10}


def counted(seat, keys):
    """Types them, and gives the title of each prompt that they pass through."""
    seat.pressed, prompts = 0, [""]
    for key in keys:
        seat.type(key)
        asked = not isinstance(seat.session.question, Acting | WhoGoes) and seat.lines
        if (title := seat.top.question.box.title if asked else "") != prompts[-1]:
            prompts.append(title)
    return [title for title in prompts if title]


def burst(seat, text):
    return seat.post(*(key_event({"\n": "enter", " ": "space"}.get(k, k)) for k in text))


def grunts(**each):
    row = [enemy(f"Grunt {n}", kind="npc", weapons=[GUN], **each) for n in (1, 2)]
    party = player("Ada", hp=20, evasion=8), player("Bo", hp=20, evasion=8)
    return at_fight("lancer", *party, *row, dice="typed", size=SIZE).run("force turn Grunt 1")


def test_an_npc_moves_attacks_and_hits_in_six_keys():
    seat = grunts()
    assert counted(seat, "1\n219\n") == ["Roll 1d20 for Grunt 1", "React? Grunt 1: Skirmish"]
    assert seat.pressed == 6
    seat.press("n").run("expect Ada hp 16", "expect Ada heat 0")


def test_the_next_grunt_does_the_same_in_six_whatever_the_die():
    seat = grunts().type("229\n ").run("end", "force turn Grunt 2")
    seat.line("; same attack")
    counted(seat, "1\n;15\n")
    assert seat.pressed == 6
    seat.press("space").run("expect Bo hp 12", "expect Ada hp 20")


def test_it_is_four_where_the_app_rolls_for_enemies():
    seat = grunts(dice="auto").run("set Ada evasion 1")
    counted(seat, "1\n21")
    seat.press("n").run("expect Ada hp 16")


def test_repeating_asks_for_a_target_once_the_last_is_gone():
    seat = grunts().type("229\n ").run("out Bo", "end", "force turn Grunt 2").press(";")
    seat.line("Skirmish at whom?")


def pilot(*weapons, foe="npc", **stats):
    ada = player("Ada", hp=5, max={"hp": 30}, grit=2, weapons=list(weapons), **stats)
    foes = [enemy(name, kind=foe, hp=40, evasion=8) for name in ("Xan", "Yul")]
    return at_fight("lancer", ada, *foes, dice="typed", size=SIZE).press("n")


def test_move_barrage_overcharge_and_skirmish():
    seat = pilot(PISTOL, RIFLE, CANNON)
    keys = seat.page.actions()
    overcharge = str([one.id for one in keys].index("overcharge") + 1)
    prompts = counted(seat, f"1\n3115\n2\n12\n4\n{overcharge}2\n14\n5\n")
    assert (seat.pressed, len(prompts)) == (22, 6)
    seat.run("expect Xan hp 28", "expect Ada heat 1")  # 2 and 4, then the cannon's 5 and 1.


@pytest.mark.parametrize(
    ("name", "working"),
    [("Downpour", "Auto-Stabilizing Hardpoints +1"), ("Showdown", "Showdown: Chaff ends")],
)
def test_a_ninth_level_turn_is_at_most_28_keys_and_8_prompts(name, working):
    """Move, Barrage, Overcharge and Skirmish, all hitting. Whatever is optional is declined."""
    foes = [enemy(foe, kind="npc", hp=90, evasion=8, edef=8) for foe in ("Xan", "Yul")]
    built = library.load(library.find("lancer", name))
    seat = at_fight("lancer", built, *foes, dice="typed", size=SIZE).press("n")
    seat.pressed, prompts = 0, 0
    for keys in ("1\n", "31", "7", "21"):
        seat.type(keys)
        while not isinstance(question := seat.session.question, Acting):
            prompts += 1
            if isinstance(question, Rolling):
                seat.type("=17\n" if 20 in question.dice.sides else f"{len(question.dice.sides)}\n")
            else:
                seat.type(" ")
    assert seat.log.count(", hit.") == 3
    assert working in seat.log
    assert seat.pressed <= 28
    assert prompts <= 8


def magic(**bob):
    seat = at_fight("age-of-magic", player("Ann"), enemy("Bob", **bob), dice="typed", size=SIZE)
    while isinstance(seat.session.question, Opening):
        seat.type("=9\n")
    return seat.run("set Bob ap 9")


def test_a_blow_is_twelve_keys_and_four_prompts():
    seat = magic().run("force turn Ann")
    prompts = counted(seat, "1119\n3\n7\n18\n")
    assert prompts[1::2] == ["Rolls: the blow", "Rolls: the wound"]
    assert (seat.pressed, len(prompts)) == (12, 4)
    assert "Bob, block" in seat.log
    assert "Soak: Bob's" in seat.log


def test_opening_a_round_for_eight_asks_only_for_the_players_rolls():
    party = [player(name) for name in ("Ann", "Bo", "Cy", "Dee")]
    foes = [enemy(f"Orc {n}", dice="auto") for n in range(1, 5)]
    seat = at_fight("age-of-magic", *party, *foes, dice="typed", size=SIZE)
    assert isinstance(seat.type("7\n" * 7).session.question, Opening)
    assert isinstance(seat.type("7\n").session.question, WhoGoes)


def volley():
    lasers = [
        {"name": f"Laser {n}", "location": "rt", "damage": 2, "short": 3, "medium": 6, "long": 9}
        for n in "ABCD"
    ]
    seat = at_fight("mwii", player("Ann", weapons=lasers), enemy("Bob"), dice="typed", size=SIZE)
    return seat.run("pass", "force turn Ann", "declare fire at Bob range=3")


def test_a_volley_of_four_is_two_grids():
    seat = volley()
    assert counted(seat, "\n9\n3\n9\n9\n7\n6\n8\n") == ["Rolls: to hit", "Rolls: where it lands"]
    assert isinstance(seat.session.question, Acting)
    assert seat.log.count(" location (front)") == 3


def test_a_grid_shows_what_is_rolled_what_is_open_and_what_is_to_come():
    seat = volley().type("\n9\n")
    seat.line("· Laser A: 2d6 (9) = 9 against 4")
    assert "needs 4" in seat.line("› Laser B at Bob")
    assert "needs 4" in seat.line("  Laser D at Bob")
    assert "· Laser A" not in seat.press("u").text


def test_a_called_total_sets_the_result_and_heals_nobody():
    seat = pilot(CANNON).type("21")
    seat.line("needs 8 (6+ on the die)")
    seat.type("=17\n=7\n").run("expect Xan hp 33", "expect Ada hp 5")


@pytest.mark.parametrize("keys", ["=3\n=7\n", "1\n4\n"])
def test_damage_typed_after_a_miss_is_dropped_with_a_word(keys):
    seat = burst(pilot(CANNON).type("21"), keys)
    assert "is dropped" in seat.said
    assert seat.at_rest
    seat.run("expect Ada hp 5", "expect Ada quick 1")


def test_a_total_after_the_last_roll_heals_nobody_but_the_key_still_heals_later():
    seat = pilot(RIFLE, foe="mech").type("2115\n4\n =5\n").run("expect Ada hp 5")
    seat.press("escape").type("=5\n").run("expect Ada hp 10")


def test_a_total_beyond_the_apps_bonus_can_be_forced():
    seat = pilot(RIFLE).type("2115\n=9\n")
    assert "1d6 comes to 1 to 6, not 9" in seat.said
    seat.press("f").run("expect Xan hp 31")


def test_a_digit_meant_for_a_roll_takes_no_reaction():
    seat = burst(pilot(RIFLE, CANNON, foe="mech").type("31"), "15\n4\n12\n")
    assert isinstance(seat.session.question, Reacting)
    assert "12 is kept for Cannon at Xan" in seat.said
    seat.press("space").run("expect Xan hp 36")
    assert "12 + 2 = 14" in seat.log


def test_it_is_dropped_if_the_reaction_changes_the_dice():
    seat = burst(pilot(RIFLE, CANNON, foe="mech").type("31"), "15\n4\n12\n").press("1")
    assert seat.said == "The roll has changed, so 12 is dropped."
    assert seat.session.question.dice.sides == (20, 6)  # Bracing adds a difficulty.


def test_a_reaction_can_still_be_typed_ahead():
    seat = burst(pilot(RIFLE, foe="mech").type("21"), "15\n4\n1")
    seat.run("expect Xan hp 38")


def test_a_quick_typist_is_waited_for():
    seat = pilot(RIFLE, CANNON, foe="mech").type("3115\n4\n")
    seat.app.haste = 60
    seat._after(
        lambda: [
            seat.app.post_message(key_event("1")),
            seat.app.set_timer(
                0.05, lambda: [seat.app.post_message(key_event(k)) for k in ("2", "enter")]
            ),
        ]
    )
    assert "12 is kept" in seat.said


def test_spare_faces_end_with_their_attack():
    seat = magic().run("force turn Ann").type("11 1 1 6 6 5 4\n")
    assert seat.said == "Spare faces are dropped with their attack: 5, 4."
    seat.run("end", "turn Bob").type("11 ")
    assert isinstance(seat.session.question, Rolling)


def test_the_best_weapon_and_the_last_target_are_the_defaults():
    seat = pilot(PISTOL, CANNON)
    assert "Cannon" in seat.line("2 Skirmish")
    seat.type("221\n").run("do overcharge").type("2\n")
    assert seat.log.count("Skirmish at Yul with Cannon") == 2


def test_overwatch_is_quiet_until_asked_for_and_takes_the_best_weapon():
    seat = pilot(PISTOL, CANNON).run("end", "turn Xan").type("1\n")
    assert isinstance(seat.session.question, Acting)
    seat.press("r").line("Overwatch (Cannon)")
    assert "Overwatch at Xan with Cannon" in seat.press("1").log


def test_the_boost_key_takes_the_free_one_first():
    seat = pilot(RIFLE, free_actions=["boost"])
    seat.press("4").run("expect Ada quick 2").press("4").run("expect Ada quick 1")


def test_an_old_figure_is_corrected_from_the_log():
    seat = pilot(RIFLE).type("2115\n6\n").run("end", "turn Xan", "damage Yul 3")
    seat.press("l c").choose("Xan: HP -6").type("2\n")
    assert "HP 2, not 6" in seat.said
    seat.run("expect Xan hp 38", "expect Yul hp 37").press("u").run("expect Xan hp 34")
    assert seat.active == "Xan"
