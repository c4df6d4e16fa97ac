"""Facing, reach and steps on a hex map.

Round E5 lie F5 (east), E6, D6, D5 (west), D4 and E4. Round F5 lie G5, F6, E6, E5, E4 and F4.
"""

import pytest

from playing import enemy, fight, odds, offers, play, player, who
from roundkeeper.engine.actions import acts
from roundkeeper.engine.state.commands import Part
from roundkeeper.engine.views import foresight

DEFENCES = ["block", "parry", "side-step-dodge", "jump-back-dodge"]


def field(script="", ann=None, bor=None, others=(), **top):
    """Ann is phasing in E5, face to face with Bor in F5."""
    plain = {"ap": 20, "dice_count": 0}
    session = fight(
        "age-of-magic",
        player("Ann", **plain | {"initiative": 5, "hex": "E5", "facing": "e"} | (ann or {})),
        enemy("Bor", **plain | {"initiative": 1, "hex": "F5", "facing": "w"} | (bor or {})),
        *others,
        map={"size": "12x10"},
        **top,
    )
    play(session, f"turn Ann\n{script}")
    return session


def cai(hex, facing, **stats):
    return [enemy("Cai", initiative=2, hex=hex, facing=facing, **stats)]


def place(session, name):
    return f"{who(session, name).hex} {who(session, name).facing}"


def stops(session, action, *targets):
    ref = session.ref
    act, scope, _ = acts.consider(ref, ref.active, Part(action, [*targets]))
    return set(foresight.stops(scope, ref.rule(act), act))


@pytest.mark.parametrize(
    ("hex", "side"),
    [
        *[(hex, "front") for hex in ("E5", "E4", "E6", "F3", "F7")],
        *[("F4", "flank"), ("F6", "flank"), ("G5", "behind"), ("J5", "behind")],
    ],
)
def test_a_figure_has_three_front_hexes_and_what_lies_beyond_them(hex, side):
    field(f"expect pair Ann Bor facing {side}", ann={"hex": hex})


def test_move_goes_two_hexes_forward_or_one_back_and_keeps_its_facing():
    session = field(bor={"hex": "K5"})
    forward = {"F5", "E4", "E6", "G5", "F4", "F6", "F3", "F7"}
    assert stops(session, "move") == forward | {"D5", "D4", "D6"}
    play(session, "refuse do move to H5 because out of reach\nrefuse do move to C5")
    play(session, "refuse do move to F5 facing w\ndo move to F3\nexpect Ann ap 19")
    assert place(session, "Ann") == "F3 e"


@pytest.mark.parametrize(("words", "hex"), [("", "G5"), ("1", "F5"), ("back", "D5")])
def test_a_move_that_names_no_hex_goes_straight(words, hex):
    field(f"do move {words}\nexpect Ann hex {hex}", bor={"hex": "K5"})


def test_rough_ground_takes_a_whole_move_and_nobody_is_passed_through():
    field("paint rough F5\nrefuse do move to G5\ndo move\nexpect Ann hex F5", bor={"hex": "K5"})
    field("refuse do move to G5", bor={"side": "players"}, others=cai("K5", "w"))


@pytest.mark.parametrize(("words", "facing"), [("facing nw", "nw"), ("180", "w"), ("", "sw")])
def test_turn_costs_one_however_far_and_by_default_faces_the_nearest_foe(words, facing):
    session = field(f"do turn {words}\nexpect Ann ap 19", bor={"hex": "D6"})
    assert place(session, "Ann") == f"E5 {facing}"


@pytest.mark.parametrize(
    ("facing", "after"), [("e", "e"), ("ne", "ne"), ("nw", "ne"), ("sw", "se")]
)
def test_an_attack_pivots_one_hexside_if_it_must(facing, after):
    session = field("do stand-and-attack at Bor\nexpect Ann ap 17", ann={"facing": facing})
    assert place(session, "Ann") == f"E5 {after}"


def test_no_pivot_reaches_a_foe_directly_behind():
    field("refuse do stand-and-attack at Bor because not in front", ann={"facing": "w"})
    field("force do stand-and-attack at Bor\nhit light", ann={"facing": "w"})


def test_only_a_polearm_reaches_the_hexes_beyond_and_never_through_a_wall():
    field("refuse do stand-and-attack at Bor because out of reach", bor={"hex": "G5"})
    armed = {"ann": {"weapons": ["Axe", "Spear"]}, "bor": {"hex": "G5"}}
    assert "with Spear" in play(field(**armed), "do stand-and-attack at Bor")
    field("paint wall F5\nrefuse do stand-and-attack at Bor because line of sight", **armed)
    field("place Bor H5\nrefuse do stand-and-attack at Bor because out of reach", **armed)


def test_an_advance_steps_one_hex_and_must_end_in_reach():
    session = field(bor={"hex": "G5"})
    assert stops(session, "advance-and-attack", who(session, "Bor").id) == {"F5"}
    play(session, "do advance-and-attack at Bor\nexpect Ann hex F5\nexpect Ann ap 17")
    field("refuse do advance-and-attack at Bor because reach", bor={"hex": "H5"})
    field("paint wall F5\nrefuse do advance-and-attack at Bor", bor={"hex": "G5"})


def test_an_advance_from_alongside_goes_round_to_the_flank():
    session = field("place Bor facing nw")
    assert stops(session, "advance-and-attack", who(session, "Bor").id) == {"E4", "E6"}
    play(
        session, "do advance-and-attack at Bor\nexpect Ann hex E6\nexpect pair Ann Bor facing flank"
    )


@pytest.mark.parametrize(
    ("defence", "usual", "allowed"),
    [
        ("block", {"F5"}, {"F5"}),
        ("parry", {"G5"}, {"G5", "F4", "F6"}),
        ("jump-back-dodge", {"G5"}, {"G5", "F4", "F6"}),
        ("side-step-dodge", {"E4", "E6"}, {"E4", "E6"}),
    ],
)
def test_each_defence_has_its_own_step(defence, usual, allowed):
    session = field("do stand-and-attack at Bor")
    for hex in ("F5", "G5", "F4", "F6", "E4", "E6", "E5", "H5"):
        line = f"react Bor {defence} to {hex}"
        play(session, f"{line}\nexpect Bor hex {hex}\nundo" if hex in allowed else f"refuse {line}")
    play(session, f"react Bor {defence}\nexpect pair Ann Bor facing front")
    assert who(session, "Bor").hex in usual


@pytest.mark.parametrize(
    ("walls", "left"),
    [
        ("G5 F4", DEFENCES),
        ("G5 F4 F6", ["block", "side-step-dodge"]),
        ("E4 E6", ["block", "parry", "jump-back-dodge"]),
        ("G5 F4 F6 E4 E6", ["block"]),
    ],
)
def test_no_room_no_dodge(walls, left):
    session = field(f"paint wall {walls}\ndo stand-and-attack at Bor")
    assert offers(session, "ask") == [f"Bor {id}" for id in left]


def test_a_figure_takes_up_room_but_rough_ground_does_not():
    session = field("paint wall F4 F6\ndo stand-and-attack at Bor", others=cai("G5", "w"))
    play(session, "refuse react Bor jump-back-dodge")
    field("paint rough G5 F4 F6\ndo stand-and-attack at Bor\nreact Bor parry\nexpect Bor hex G5")


@pytest.mark.parametrize(
    ("facing", "answer", "attack"),
    [
        ("w", "pass", 10),
        ("ne", "pass", 12),
        ("ne", "react Bor block", 10),
        ("ne", "react Bor side-step-dodge", 10),
        ("ne", "react Bor side-step-dodge to E4 facing nw", 12),
        ("e", "pass", 12),
        ("e", "react Bor turn\npass", 10),
    ],
)
def test_the_rear_bonus_is_judged_after_the_reaction(facing, answer, attack):
    session = field("do stand-and-attack at Bor", bor={"facing": facing}, dice="auto")
    assert f"Ann, attack {attack}:" in play(session, answer)


def test_a_blow_from_behind_asks_for_a_turn_before_any_defence():
    session = field("do stand-and-attack at Bor", bor={"facing": "e"})
    assert offers(session, "ask") == ["Bor turn"]
    play(session, "react Bor turn")
    assert place(session, "Bor") == "F5 w"
    assert offers(session, "ask") == [f"Bor {id}" for id in DEFENCES]


def test_a_combatants_own_defence_pivots_too():
    duck = {"name": "Duck", "type": "defence", "windows": ["defend"]}
    session = field(
        "do stand-and-attack at Bor\nreact Bor duck", bor={"facing": "ne", "actions": [duck]}
    )
    assert place(session, "Bor") == "F5 nw"


def test_the_odds_list_only_the_defences_that_there_is_room_for():
    session = field("paint wall H5 G4 G6", bor={"hex": "G5"}, dice="typed")
    labels = [row.label for row in odds(session, "advance-and-attack at Bor")]
    assert labels == ["No reaction", "Block", "Side-step dodge"]


def test_a_riposte_follows_the_parry_back_in():
    session = field(
        "do stand-and-attack at Bor\nreact Bor parry\nmiss\nreact Bor advance-and-attack"
    )
    assert place(session, "Bor") == "F5 w"


def test_a_foe_who_steps_into_reach_is_open_to_one_attack_from_each_who_can_strike():
    session = field("do move to G5", bor={"hex": "H5"}, others=cai("K5", "w"))
    assert offers(session, "ask") == ["Bor stand-and-attack"]
    play(session, "react Bor stand-and-attack\npass\nmiss\nexpect Bor ap 17")
    assert "Bor stand-and-attack" not in offers(session)


def test_a_move_can_be_struck_half_way_and_ends_there_if_that_fells_the_mover():
    session = field("do move to G5", bor={"hex": "E4", "facing": "se", "weapons": ["Axe"]})
    assert offers(session, "ask") == []  # It began adjacent.
    session = field("do move to G5", bor={"hex": "F4", "facing": "sw"})
    assert (offers(session, "ask"), who(session, "Ann").hex) == (["Bor stand-and-attack"], "F5")
    play(session, "react Bor stand-and-attack\nhit fatal\npass\nexpect Ann hex F5")


@pytest.mark.parametrize(
    ("bor", "asked"),
    [
        ({"hex": "H5", "facing": "ne"}, True),
        ({"hex": "H5", "facing": "e"}, False),
        ({"hex": "I5"}, False),
        ({"hex": "I5", "weapons": ["Spear"]}, True),
        ({"hex": "H5", "ap": 2}, False),
    ],
)
def test_the_reaction_attack_needs_a_hex_that_can_be_struck(bor, asked):
    assert ("Bor stand-and-attack" in offers(field("do move to G5", bor=bor))) == asked


def test_a_dodge_into_a_bystanders_reach_is_an_opening():
    dee = [player("Dee", initiative=2, hex="H5", facing="w")]
    session = field("do stand-and-attack at Bor\nreact Bor jump-back-dodge to G5", others=dee)
    assert offers(session, "ask") == ["Dee stand-and-attack"]
    session = field("do stand-and-attack at Bor\nreact Bor jump-back-dodge", others=dee)
    assert offers(session, "ask") == []  # The usual hex keeps out of her way.


@pytest.mark.parametrize(("hex", "met"), [("G5", True), ("F5", False)])
def test_only_an_advance_from_farther_off_can_be_met_with_an_attack(hex, met):
    session = field("do advance-and-attack at Bor", bor={"hex": hex})
    assert ("Bor stand-and-attack" in offers(session)) == met


def test_an_advance_that_is_knocked_back_out_of_reach_goes_no_further():
    session = field("do advance-and-attack at Bor", bor={"hex": "G5"}, others=cai("F4", "sw"))
    play(session, "react Cai stand-and-attack\nhit light\neffect Ann pushed")
    assert "goes no further" in play(session, "pass\npass")
    play(session, "expect Ann hex E6\nexpect Bor ap 20")


def test_only_a_neighbour_may_follow_the_phasing_character():
    session = field("do move back", others=cai("G5", "w"))
    assert [offer for offer in offers(session) if "move" in offer] == ["Bor move"]
    play(
        session, "refuse react Bor move to G4\nreact Bor move\nexpect Bor hex E5\nexpect Bor ap 19"
    )
    assert "Bor move" not in offers(field("do move to E4"))


def test_knock_back_pushes_a_hex_straight_away_from_the_blow():
    strike = "do stand-and-attack at Bor\npass\npass"
    tough = {"armour": 20, "facing": "nw"}
    # Damage 10 + 1 for the margin, against Athletics 5: short by 6.
    field(f"{strike}\nexpect Bor hex G5", bor=tough, dice="auto")
    field(f"{strike}\nexpect Bor hex F5", bor=tough | {"athletics": 8}, dice="auto")
    field(f"paint wall G5\n{strike}\nexpect Bor hex F5", bor=tough, dice="auto")


def test_with_dice_off_the_gms_push_moves_the_token():
    hit = "do stand-and-attack at Bor\nhit light\npass"
    field(f"{hit}\neffect Bor floored\nexpect Bor hex G5", bor={"facing": "nw"})
    field("effect Bor pushed\nexpect Bor hex F6", bor={"facing": "nw"})


def test_a_shot_needs_range_and_a_line_of_sight_and_cover_hinders_it():
    archer = {"weapons": [{"name": "Bow", "range": 6}]}
    session = field("paint brush K5", ann=archer, bor={"hex": "K5"}, dice="typed")
    assert "cover -2" in odds(session, "snapshot-fire at Bor")[0].modifiers
    play(session, "place Bor L5\nrefuse do snapshot-fire at Bor because out of range")
    play(
        session, "place Bor K5\npaint wall H5\nrefuse do snapshot-fire at Bor because line of sight"
    )
    play(session, "pair Ann Bor sight yes\ndo snapshot-fire at Bor")


def test_the_gm_can_overrule_the_map():
    session = field("pair Ann Bor facing behind\ndo stand-and-attack at Bor")
    assert offers(session, "ask") == ["Bor turn"]
    field("do stand-and-attack at Bor range=1\nhit light", bor={"hex": "H5"})


def test_a_grapple_and_a_combatants_own_attacks_have_a_reach_too():
    own = {"type": "attack", "target": "enemy", "attack": "blow"}
    bolt, gore = (
        own | {"name": "Bolt", "data": {"range": 4}},
        own | {"name": "Gore", "tags": ["melee"]},
    )
    session = field(ann={"grants": ["grapple"], "actions": [bolt, gore]}, bor={"hex": "J5"})
    play(session, "refuse do bolt at Bor because out of reach\nplace Bor G5")
    play(session, "refuse do grapple at Bor because reach\nrefuse do gore at Bor because reach")
    play(session, "place Ann facing w\nrefuse do bolt at Bor because not in front")
    play(session, "place Ann facing e\ndo bolt at Bor")


def test_the_attack_after_a_free_draw_needs_a_foe_in_reach():
    quick = {"sleight_of_hand": 12, "weapons": [{"name": "Dagger", "ready": False}]}
    session = field(
        "do ready-weapon fast", ann=quick, bor={"hex": "G5"}, others=cai("K5", "w"), dice="auto"
    )
    assert offers(session, "ask") == ["Ann advance-and-attack", "Ann throw-weapon"]
    assert "goes for Bor" in play(session, "react Ann advance-and-attack\nexpect Ann hex F5")
