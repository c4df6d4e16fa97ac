"""Along one row, hexes are as far apart as their letters."""

import pytest

from playing import enemy, fight, odds, offers, play, player, who
from roundkeeper.engine.state.questions import Choosing
from roundkeeper.storage import saves

RIFLE = {"name": "Rifle", "range": 10}


def mech(name, hex, *weapons, **stats):
    return player(name, hex=hex, weapons=list(weapons) or [RIFLE], **stats)


def npc(name, hex, *weapons, **stats):
    return enemy(name, kind="npc", hp=40, hex=hex, weapons=list(weapons) or [RIFLE], **stats)


def field(*combatants, paint="", **top):
    session = fight("lancer", *combatants, map={"size": "16x7"}, **top)
    play(session, f"{paint}\nturn {combatants[0]['name']}")
    return session


def aimed_at(session, action):
    return [one.label for one in odds(session, action)]


def test_range_and_sensors_are_measured():
    session = field(mech("Ada", "A3", sensors=9), npc("Rex", "L3"))
    play(
        session,
        """
        expect pair Ada Rex range 11
        refuse do skirmish because beyond reach 10
        do move to B3
        refuse do lock-on because beyond Sensors 9
        do skirmish
        miss
        do move to C3
        do lock-on
        refuse do move to F3 because only 2 move left
        do move to E3
        """,
    )


def test_distance_is_to_the_nearest_hex_of_a_large_mech():
    session = field(mech("Ada", "A3", size=2), npc("Rex", "C3"))
    play(session, "expect pair Ada Rex range 1\ndo ram")


def test_a_wall_stops_all_but_arcing_and_seeking():
    mortar, darts = (RIFLE | {"name": tag, tag: True} for tag in ("arcing", "seeking"))
    session = field(
        mech("Ada", "A3", RIFLE, mortar, darts),
        npc("Rex", "G3"),
        paint="paint wall D3\npaint hard cover F3",
    )
    play(session, "refuse do skirmish with Rifle because no line of sight")
    play(session, "refuse do invade because no line of sight")
    assert "Hard cover +2 difficulty" in odds(session, "skirmish with arcing")[0].modifiers
    assert not odds(session, "skirmish with seeking")[0].modifiers
    assert aimed_at(session, "skirmish") == ["arcing at Rex"]
    play(session, "force do skirmish with Rifle\nmiss")


@pytest.mark.parametrize(
    ("paint", "cover"),
    [
        ("soft cover G3", "soft"),
        ("soft cover D3", "soft"),
        ("hard cover F3", "hard"),
        ("hard cover D3", "soft"),  # Not adjacent to it.
        ("hard cover H3", "none"),  # Flanked.
        ("hard cover B3", "none"),  # The attacker's own.
    ],
)
def test_cover(paint, cover):
    session = field(mech("Ada", "A3"), npc("Rex", "G3"), paint=f"paint {paint}")
    play(session, f"expect pair Ada Rex cover {cover}")


def test_the_gms_word_on_cover_holds_until_someone_moves():
    session = field(mech("Ada", "A3"), npc("Rex", "G3"), paint="pair Ada Rex cover hard")
    assert odds(session, "skirmish")[0].modifiers == ["Hard cover +2 difficulty"]
    play(session, "do move to B3\nexpect pair Ada Rex cover none")


def test_difficult_terrain_and_crawling_cost_double_but_not_twice_over():
    marsh = "paint difficult " + " ".join(f"{c}{row}" for c in "BCD" for row in range(1, 8))
    for prone in ("", "effect Ada prone"):
        session = field(mech("Ada", "A3", speed=5), npc("Rex", "P7"), paint=f"{marsh}\n{prone}")
        play(session, "refuse do move to D3\ndo move to C3\nexpect Ada move 1")
    session = field(mech("Ada", "A3"), npc("Rex", "P7"), paint="effect Ada prone")
    play(session, "refuse do move to D3\ndo move to C3\nexpect Ada move 0")


def test_a_boost_can_be_split():
    session = field(mech("Ada", "A3"), npc("Rex", "P7"))
    play(session, "do move to E3\nrefuse do boost to J3\ndo boost to F3\ndo move to I3")
    play(session, "expect Ada hex I3\nexpect Ada move 0")


def test_a_teleport_crosses_walls_and_draws_no_overwatch():
    wall = "paint wall " + " ".join(f"C{row}" for row in range(1, 8))
    session = field(mech("Ada", "B3"), npc("Rex", "A3"), paint=wall)
    play(session, "refuse do move to D3\ndo move to D3 teleport\nexpect Ada hex D3")


def test_overwatch_is_for_those_in_whose_threat_a_move_starts():
    pistol = {"name": "Pistol", "range": 5, "threat": 3, "seeking": True}
    session = field(
        mech("Ada", "E3"),
        npc("Near", "H3", pistol),
        npc("Short", "E5"),
        npc("Walled", "B3", pistol),
        paint="paint wall C3",
    )
    play(session, "do move to F3")
    assert offers(session) == ["Near overwatch"]
    play(session, "expect Ada hex E3\npass\nexpect Ada hex F3")


def test_entering_threat_is_no_trigger_but_moving_on_inside_it_is():
    session = field(mech("Ada", "A3"), npc("Rex", "F3", RIFLE | {"threat": 3}))
    play(session, "do move to D3")
    assert not offers(session)
    play(session, "do move to C3")
    assert offers(session) == ["Rex overwatch"]


def test_engagement_comes_and_goes_with_adjacency():
    session = field(mech("Ada", "A3"), npc("Rex", "D3"))
    play(session, "expect Ada lacks engaged\ndo move to C3\nexpect Rex has engaged")
    assert odds(session, "skirmish")[0].modifiers == ["Engaged +1 difficulty"]
    play(session, "expect Ada move 0\ndo boost to A3\npass\nexpect Ada lacks engaged")


def corridor(**rex):
    """Rex stands in an alcove, beside the only way through."""
    tokens = mech("Ada", "A1", speed=6), npc("Rex", "C2", **rex)
    session = fight("lancer", *tokens, map={"terrain": ".......\n##.####"})
    play(session, "turn Ada")
    return session


def test_only_an_equal_or_larger_foe_ends_a_move():
    play(corridor(), "refuse do move to G1\nrefuse do boost to G1")
    play(corridor(), "do boost to C1\nexpect Ada move 6")
    play(corridor(size=0.5), "do move to G1\nexpect Ada hex G1")


@pytest.mark.parametrize("line", ["do disengage", "effect Rex hidden"])
def test_disengage_and_hidden_foes_let_a_move_go_on(line):
    session = corridor()
    play(session, f"effect Rex invisible\n{line}\ndo move to G1\nexpect Ada hex G1")


def test_melee_and_help_need_adjacency():
    kit = {"name": "Kit", "type": "quick", "target": "ally", "data": {"overshield": 2, "range": 1}}
    session = field(mech("Ada", "A3", actions=[kit]), mech("Bo", "C3"), npc("Rex", "A5"))
    play(
        session,
        """
        effect Bo impaired
        refuse do ram because beyond reach 1
        refuse do grapple because beyond reach 1
        refuse do improvised-attack because beyond reach 1
        refuse do kit at Bo because beyond reach 1
        refuse do stabilize cool impaired ally=Bo because not adjacent
        do move to B3
        do stabilize cool impaired ally=Bo
        expect Bo lacks impaired
        """,
    )


def test_hiding_needs_cover_and_ends_when_it_is_flanked():
    session = field(mech("Ada", "C3"), npc("Rex", "G3", speed=8), paint="paint hard cover E3")
    play(
        session,
        """
        refuse do hide because in plain sight of Rex
        do move to D3
        do hide
        end
        turn Rex
        refuse do skirmish because Hidden
        do move to F3
        expect Ada has hidden
        do move to C5
        expect Ada lacks hidden
        """,
    )


@pytest.mark.parametrize("line", ["paint wall D3", "paint soft cover A3", "effect Ada invisible"])
def test_other_ways_to_hide(line):
    play(field(mech("Ada", "A3"), npc("Rex", "G3"), paint=line), "do hide\nexpect Ada has hidden")


@pytest.mark.parametrize(("choice", "hex"), [("push", "C3"), ("leave", "B3")])
def test_ram_may_push(choice, hex):
    session = field(mech("Ada", "A3"), npc("Rex", "B3"))
    play(session, f"do ram\nhit\nchoose {choice}\nexpect Rex hex {hex}\nexpect Rex has prone")


def test_knockback_stacks_stops_at_a_wall_and_draws_no_overwatch(tmp_path):
    hammers = [{"name": name, "type": "melee", "knockback": 2} for name in ("Left", "Right")]
    session = field(mech("Ada", "A3", *hammers), npc("Rex", "B3"), paint="paint wall F3")
    play(session, "do barrage\nhit 1")
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    session = saves.open_fight(path).session
    play(session, "hit 1")
    assert isinstance(session.question, Choosing)
    assert session.question.options[0].label == "Push 4"
    play(session, "choose push\nexpect Rex hex E3")
    assert not offers(session)


def test_the_smaller_in_a_grapple_is_dragged_and_separation_ends_it():
    session = field(mech("Ada", "C3"), npc("Rex", "B3", size=0.5))
    play(session, "do grapple\nhit\ndo move to G3\nexpect Rex hex F3\nexpect Rex has grappled")
    play(session, "place Rex A3\nexpect Rex lacks grappled\nexpect Ada lacks grappling")


@pytest.mark.parametrize(
    ("area", "aim", "caught"),
    [
        ({"line": 5}, "Near", ["Near", "Bo", "Mid"]),
        ({"cone": 2}, "Near", ["Near"]),
        ({"burst": 2}, "Near", ["Near", "Behind"]),
        ({"range": 10, "blast": 1}, "Mid", ["Mid", "Bo", "Far"]),
    ],
)
def test_an_area_picks_its_own_targets(area, aim, caught):
    session = field(
        mech("Ada", "C3", {"name": "Gun", "damage": "2 energy"} | area),
        mech("Bo", "G3"),
        *(npc(*at) for at in [("Near", "E3"), ("Mid", "H3"), ("Far", "I3"), ("Behind", "A3")]),
    )
    assert aimed_at(session, f"skirmish at {aim}") == [f"Gun at {name}" for name in caught]
    play(
        session,
        f"refuse do skirmish at {aim} and {'Far' if aim == 'Near' else 'Near'} because outside",
    )


def test_each_weapon_of_a_barrage_has_its_own_area():
    guns = {"name": "Beam", "line": 4}, {"name": "Shell", "range": 10, "blast": 1}
    others = [("Near", "C3"), ("Mid", "E3"), ("Far", "J3"), ("Last", "K3")]
    session = field(mech("Ada", "A3", *guns), *(npc(*at) for at in others))
    barrage = "barrage at Near and Far with Beam and Shell"
    shots = ["Beam at Near", "Beam at Mid", "Shell at Far", "Shell at Last"]
    assert aimed_at(session, barrage) == shots
    play(session, f"do {barrage}\nhit 1\nhit 2\nhit 3\nhit 4")
    assert [who(session, name).stats["hp"] for name, _ in others] == [39, 38, 37, 36]


def test_cover_from_a_blast_is_traced_from_its_centre():
    session = field(
        mech("Ada", "A3", {"name": "Shell", "range": 6, "blast": 2}),
        npc("Rex", "G3"),
        npc("Sid", "I3"),
        paint="paint hard cover F3 H3",
    )
    assert [o.modifiers for o in odds(session, "skirmish at Rex")] == [
        [],
        ["Hard cover +2 difficulty"],
    ]
    play(session, "refuse do skirmish at Sid because beyond reach 6")


def test_a_grenade_makes_everyone_in_its_blast_save():
    data = {"damage": "4 explosive", "save": "agility", "range": 5, "blast": 1}
    ada = mech("Ada", "A3", actions=[{"name": "Grenade", "type": "quick", "data": data}])
    session = field(ada, npc("Rex", "E3"), npc("Sid", "F3"), npc("Tom", "G3"), dice="typed")
    play(session, "do grenade at Rex\nroll 1\nroll 20")
    play(session, "expect Rex hp 36\nexpect Sid hp 38\nexpect Tom hp 40")


def test_a_meltdown_bursts_two_hexes_but_not_through_walls():
    others = npc("Rex", "G3"), npc("Far", "H3"), npc("Walled", "C3")
    session = field(mech("Ada", "E3"), *others, paint="paint wall D3", dice="typed")
    play(session, "effect Ada meltdown until end-of-turn\nend\nroll 3 3 3 3\nroll 1")
    play(session, "expect Rex hp 28\nexpect Far hp 40\nexpect Walled hp 40")


def test_own_reactions_are_offered_only_to_those_placed_for_them():
    guard = {"name": "Guard", "type": "reaction", "windows": ["ally-hit"], "data": {"range": 2}}
    follow = {"name": "Follow", "type": "reaction", "windows": ["ally-hits"], "weapons": 1}
    pistol = {"name": "Pistol", "range": 3}
    session = field(
        mech("Ada", "A3"),
        mech("By Ada", "B5", pistol, actions=[follow]),
        mech("By Rex", "J5", pistol, actions=[follow]),
        npc("Rex", "J3"),
        npc("Close", "L3", actions=[guard]),
        npc("Far", "M3", actions=[guard]),
    )
    play(session, "do skirmish at Rex\nhit 1")
    assert offers(session) == ["Close guard"]
    play(session, "pass")
    assert offers(session) == ["By Rex follow"]
