"""Selectors, choices, auras, zones and summons, with a map and without."""
# ruff: noqa: E501 (TOML cannot break an inline table)

from playing import play, who
from roundkeeper.engine import Acting
from roundkeeper.storage import party

NOVA = """
[features.nova.actions.nova]
do = [{ dice = "2d6", do = [{ select = { within = 2 }, do = [
    { roll = "dodge", to = "target", then.failed = [{ damage = "{rolled}", to = "target" }], then.passed = [{ damage = "{rolled // 2}", to = "target" }] },
] }] }]
"""
ROUND = "end\nturn Bo\nend\nturn Orc\nend\nturn Imp\nend\nturn Ada\n"


def test_each_foe_in_reach_faces_one_roll(ground):
    session = ground(NOVA, ["nova"], hexes="A1 B1 C1 B2")
    play(session, "do nova\nroll 3 4 9 10\nexpect Orc hp 3\nexpect Imp hp 7\nexpect Bo hp 10")
    far = ground(NOVA, ["nova"], hexes="A1 B1 D1 B2")
    play(far, "do nova\nroll 3 4 9\nexpect Orc hp 10\nexpect Imp hp 3")


def test_with_no_map_it_asks_only_about_those_whose_range_is_not_known(ground):
    session = ground(NOVA, ["nova"])
    play(session, "do nova\nroll 3 4")
    assert [option.label for option in session.question.options] == ["Nobody", "Orc", "Imp"]
    play(session, "choose Imp\npass\nroll 1\nexpect Imp hp 3\nexpect Orc hp 10")
    play(
        session,
        "pair Ada Orc distance 2\ndo nova\nroll 1 1\nroll 1\nexpect Orc hp 8\nexpect Imp hp 3",
    )


def test_with_dice_off_the_table_gives_the_amount_and_the_results(ground):
    session = ground(NOVA, ["nova"], dice="off", hexes="A1 B1 C1 B2")
    play(
        session, "do nova\ntotal 8\nchoose failed\nchoose passed\nexpect Orc hp 2\nexpect Imp hp 6"
    )


def test_one_is_picked_and_a_choice_is_made(ground):
    rules = """
    [features.bully.actions.bully]
    do = [{ select = { most = 1, within = 1 }, do = [{ choose = [
        { name = "Trip", when = "not has(target, 'prone')", do = [{ apply = "prone", to = "target" }] },
        { name = "Shove", do = [{ push = "1", to = "target" }] },
    ] }] }]
    """
    session = ground(rules, ["bully"], hexes="B1 A4 C1 B2")
    play(session, "do bully\nchoose Imp\nchoose Trip\nexpect Imp has prone\nexpect Orc lacks prone")
    play(session, "do bully\npass\nchoose Shove\nexpect Orc hex D1")
    play(session, "do bully\nexpect Imp hex C3")
    assert isinstance(session.question, Acting)


AURA = """
[conditions.guarded]
name = "Guarded"
changes = [{ stat = "defence", add = 2 }]
[features.banner]
auras = [{ apply = "guarded", within = 2 }]
"""


def test_an_aura_follows_its_holder(ground):
    session = ground(AURA, ["banner"], hexes="A1 C1 B2 J4")
    play(session, "expect Bo defence 13\nexpect Orc defence 11\nexpect Ada defence 11")
    play(session, "do move to A4\nexpect Bo defence 11\nplace Bo B4\nexpect Bo has guarded")
    play(session, "clear Bo guarded\ndo attack at Orc distance=1\nroll 1\nexpect Bo lacks guarded")
    play(session, "place Bo J1\nplace Bo B4\nexpect Bo has guarded\nout Ada\nexpect Bo defence 11")


def test_with_no_map_an_aura_goes_by_the_distances_given(ground):
    session = ground(AURA, ["banner"])
    play(session, "expect Bo defence 11\npair Bo Ada distance 2\nexpect Bo defence 13")
    play(session, "pair Bo Ada distance 3\nexpect Bo defence 11")


FIRE = """
[conditions.burning]
name = "Burning"
on_apply = [{ damage = "2", type = "fire" }]
[features.torch.actions.torch]
parameters.spot = { type = "text" }
do = [{ zone = "burning", place = "{action.spot}", within = 1, until = "start-of-next-turn" }]
[features.torch.actions.blink]
parameters.spot = { type = "text" }
needs = [{ test = "distance(me, action.spot) <= 4", reason = "too far" }]
do = [{ teleport = "{action.spot}" }]
"""


def test_a_zone_stays_on_its_hexes_until_its_time_is_up(ground):
    session = ground(FIRE, ["torch"], hexes="A1 A4 E1 J4")
    play(session, "do torch F1\nexpect Orc hp 8\nexpect Imp hp 10\nplace Imp G1\nexpect Imp hp 8")
    play(session, "place Orc C1\nexpect Orc lacks burning\nrefuse do blink F1 because too far")
    play(
        session, f"do blink E1\nexpect Ada hex E1\nexpect Ada hp 8\n{ROUND}expect Imp lacks burning"
    )
    play(session, "place Orc F1\nexpect Orc hp 8")


def test_with_no_map_a_zone_takes_those_said_to_be_in_it(ground):
    session = ground(FIRE, ["torch"])
    play(session, f"do torch\nchoose Imp\npass\nexpect Imp hp 8\n{ROUND}expect Imp lacks burning")


TURRETS = """
[features.turrets.actions.deploy]
do = [{ summon = { combatant = { name = "Turret" }, stats = { hp = "speed - 1" }, most = 2 } }]
[features.turrets.actions.command]
target = "enemy"
do = [{ take = "attack", to = "summon('Turret')" }]
[features.turrets.actions.call-wolf]
do = [{ summon = { combatant = { name = "Wolf", initiative = 1 }, turns = true }, until = "start-of-next-turn" }]
[features.turrets.actions.lay-mine]
do = [{ summon = { combatant = { name = "Mine", features = ["mine"] }, object = true }, place = "D1" }]
[features.mine]
triggers = [{ on = "entered", by = "foe", within = 1, do = [{ damage = "{owner.speed}", to = "target" }, { dismiss = true }] }]
"""


def names(session):
    return [one.name for one in session.fight.combatants[4:]]


def test_a_summon_has_no_turn_and_acts_through_its_owner(ground):
    session = ground(TURRETS, ["turrets"], dice="off")
    play(
        session,
        "do deploy\nexpect Turret hp 5\nexpect Turret side players\ndo command at Orc\nhit 3",
    )
    assert who(session, "Turret").tally["dealt"] == 3
    play(session, f"{ROUND}expect round 2\ndo deploy\ndo deploy")
    assert len(names(session)) == 2
    assert party.keep(session.ref) == ["Ada", "Bo"]


def test_summons_go_with_their_owner_and_never_hold_the_field(ground):
    session = ground(TURRETS, ["turrets"], dice="off")
    play(session, "do deploy\nout Bo\nout Ada\nexpect winner enemies")
    assert names(session) == []
    play(session, "undo\nexpect Turret hp 5")


def test_one_with_turns_takes_them_until_its_time_is_up(ground):
    session = ground(TURRETS, ["turrets"], dice="off")
    play(
        session,
        "do call-wolf\n" + ROUND.replace("turn Ada", "turn Wolf\nend\nexpect Wolf hp 10\nturn Ada"),
    )
    assert names(session) == []


def test_a_mine_goes_off_beside_the_first_foe_to_pass(ground):
    session = ground(TURRETS, ["turrets"], dice="off", hexes="A1 A4 H1 J4")
    play(session, "do deploy\ndo lay-mine\nexpect Mine hex D1\nend\nturn Bo\nend\nturn Orc")
    play(session, "do move to F1\nexpect Orc hp 10\nforce do move to D2\nexpect Orc hp 4")
    assert names(session) == ["Turret"]
