"""Each line of the fixed script language."""

import pytest

from written import encounter, shown


@pytest.fixture
def lancer(cli):
    return encounter(
        "lancer",
        Ada={"hp": 16, "armor": 1, "free_actions": ["boost"]},
        **{"Drone 1": {"kind": "npc", "hp": 8}, "Bo": {}, "Drone": {"kind": "npc"}},
    )


@pytest.fixture
def magic(cli):
    return encounter(
        "age-of-magic", Ann={"initiative": 12, "ap": 10}, Bor={"initiative": 7, "ap": 10}
    )


@pytest.fixture
def mechs(cli):
    return encounter("mwii", A={"initiative": 3}, B={"initiative": 9})


@pytest.mark.parametrize(
    "line",
    [
        "damage Drone 1 3",
        'DAMAGE "drone 1" 3 KINETIC',
        "\t damage  'Drone 1'  3   # it's a comment, with \" in it",
        "damage “Drone 1” 3#no space",
        "damage ‘Drone 1’ 3",
    ],
)
def test_names_ignore_case_and_may_be_quoted(runs, lancer, line):
    runs(lancer, f"{line}\nexpect drone 1 HP 5\nexpect Drone hp 10")


def test_turns_follow_the_order_and_only_turn_starts_one(runs, lancer):
    runs(
        lancer,
        """
        expect round 1
        refuse do boost
        refuse end
        turn Ada
        refuse turn Drone 1
        end
        refuse turn Bo
        turn Drone 1
        end
        turn Bo
        end
        refuse do boost
        turn Drone
        expect round 1
        end
        expect round 2
        """,
    )


@pytest.mark.parametrize("edit", ["remove Drone 1", "damage Drone 1 50"])
def test_losing_the_active_combatant_ends_its_turn_for_its_side(runs, lancer, edit):
    runs(lancer, f"turn Ada\nend\nturn Drone 1\n{edit}\nrefuse turn Drone\nturn Bo")


def test_free_actions_and_overcharge(runs, lancer):
    runs(
        lancer,
        """
        turn Ada
        do boost
        refuse do boost
        do free boost
        refuse do free scan at Drone
        do scan at Drone
        refuse do lock-on at Drone
        do overcharge
        expect Ada heat 1
        do boost
        refuse do lock-on at Drone
        force do lock-on at Drone
        expect Drone has lock-on
        """,
    )


def test_a_hit_is_the_damage_as_rolled(runs, lancer):
    attack = "turn Bo\nend\nturn Drone\ndo skirmish at Ada\n"
    runs(lancer, attack + "refuse end\nhit 7 energy\npass\nexpect Ada hp 10")
    runs(lancer, attack + "hit 7\nreact Ada brace\nexpect Ada hp 13")
    runs(lancer, attack + "hit 7\nend\nexpect Ada hp 10")
    runs(lancer, attack + "hit\nreact Ada brace\nexpect Ada hp 16")
    runs(lancer, attack + "miss\nrefuse react Ada brace\nrefuse hit 3\nexpect Ada hp 16")


def test_expect_and_refuse_leave_an_offer_open(runs, lancer):
    script = "turn Bo\nend\nturn Drone\ndo skirmish at Ada\nhit 7\n"
    runs(lancer, script + "expect round 1\nrefuse turn Drone\nrefuse do barrage\nreact Ada brace")


def test_faces_serve_in_order_and_the_rest_wait(runs, cli):
    fight = encounter("lancer", top='dice = "typed"', Ada={}, Bo={"kind": "npc", "evasion": 10})
    runs(fight, "turn Ada\ndo skirmish at Bo\nrefuse roll 21\nroll 10 4\nexpect Bo hp 6")
    runs(fight, "turn Ada\ndo skirmish at Bo\nroll 9\nrefuse hit 3\nend\nexpect Bo hp 10")
    lock = "turn Ada\ndo lock-on at Bo\ndo skirmish at Bo\n"
    runs(fight, lock + "roll 8 2 5\nexpect Bo hp 5")


def test_damage_types_and_edits(runs, lancer):
    runs(
        lancer,
        """
        damage Ada 3 heat
        expect Ada heat 3
        damage Ada 2 burn
        expect Ada burn 2
        expect Ada hp 14
        set Ada hp 5
        remove Bo
        undo
        expect Bo hp 10
        undo
        expect Ada hp 14
        redo
        expect Ada hp 5
        """,
    )


@pytest.mark.parametrize("until", ["end-of-next-turn", "End of next turn"])
def test_an_effect_lasts_to_the_end_of_its_bearers_next_turn(runs, lancer, until):
    runs(
        lancer,
        f"""
        turn Ada
        effect Drone impaired until {until}
        effect Drone On fire
        end
        turn Drone 1
        end
        turn Bo
        end
        turn Drone
        expect Drone has Impaired
        end
        expect Drone lacks impaired
        expect Drone has on fire
        """,
    )


@pytest.mark.parametrize("opening", ["", "turn Ada\n"])
@pytest.mark.parametrize(
    "line",
    [
        "expect Ada hp 15",
        "expect Ada hp lots",
        "expect Ada hpp 16",
        "expect Ada has prone",
        "effect Ada prone\nexpect Ada lacks prone",
        "expect round 2",
        "expect Nobody hp 1",
        "refuse damage Ada 1",
        "refuse pass",
        "refuse",
        "refuse dance",
        "refuse do dance",
        "refuse do skirmish at Nobody",
        "refuse declare dance",
        "refuse turn Nobody",
        "refuse react Ada dance",
        "refuse react Nobody brace",
        "refuse hit 3 psychic",
        "refuse set Ada hpp 3",
        "refuse end now",
        "force do dance",
        'turn "Ada',
    ],
)
def test_these_lines_fail(cli, lancer, opening, line):
    ran = cli("run", lancer, script=opening + line)
    assert ran.status == 1
    assert f"line {(opening + line).count(chr(10)) + 1}: " in ran.err


def test_pass_is_harmless_when_nothing_is_offered(runs, lancer):
    runs(lancer, "pass\nturn Ada\npass\npass\nundo\nrefuse undo\nturn Bo")


def test_a_declared_turn(runs, mechs):
    log = runs(
        mechs,
        """
        refuse turn B
        turn A
        refuse declare walk, run
        declare walk, fire at B
        refuse do punch at B
        do walk
        end
        turn B
        do walk
        do fire at A
        miss
        refuse do run
        end
        expect round 2
        expect A initiative 3
        """,
    )
    assert "A cancels Fire" in log


# Age of Magic's ids, at the costs in its rules.


@pytest.mark.parametrize(
    ("action", "cost"),
    [
        ("move", 1),
        ("turn", 1),
        ("speak", 1),
        ("cast", 3),
        ("ready-weapon", 3),
        ("stand-and-attack at Bor", 3),
        ("advance-and-attack at Bor", 3),
    ],
)
def test_a_maneuver_is_paid_for_when_announced(runs, magic, action, cost):
    runs(magic, f"turn Ann\ndo {action}\nexpect Ann ap {10 - cost}")


@pytest.mark.parametrize(
    ("reaction", "cost"),
    [
        ("block", 1),
        ("parry", 2),
        ("side-step-dodge", 1),
        ("jump-back-dodge", 1),
        ("speak", 1),
        ("turn", 1),
        ("ready-weapon", 3),
    ],
)
def test_each_answer_to_an_attack(runs, magic, reaction, cost):
    script = f"turn Ann\ndo stand-and-attack at Bor\nreact Bor {reaction}\n"
    runs(magic, script + f"expect Bor ap {10 - cost}\nmiss\nend")


def test_follow_ons_default_to_whoever_set_them_off(runs, magic):
    log = runs(
        magic,
        """
        turn Ann
        refuse do block
        refuse react Bor soak
        do stand-and-attack at Bor
        react Bor block
        miss
        react Bor stand-and-attack
        hit
        react Ann soak
        expect Ann ap 6
        expect Bor ap 6
        end
        """,
    )
    assert "Stand and attack at Ann with Weapon" in log and "Shield" in log


def test_those_above_wait_and_each_round_has_the_same_values(runs, magic):
    runs(
        magic,
        """
        turn Bor
        do cast
        end
        expect round 1
        turn Ann
        do move
        end
        expect round 2
        expect Bor ap 10
        expect Ann initiative 12
        set Ann ap 4
        turn Ann
        end
        turn Bor
        end
        expect round 3
        expect Ann ap 4
        """,
    )


def test_a_script_may_end_mid_prompt_and_go_on_from_its_save(cli, runs, magic):
    runs(magic, "turn Ann\ndo stand-and-attack at Bor", "--save", "out.toml")
    assert shown(cli, "out.toml")["combatants"]["Ann"]["ap"] == 7
    assert "Bor Parry" in cli("show", "out.toml").out
    runs("out.toml", "react Bor parry\nmiss\nreact Bor advance-and-attack\nexpect Bor ap 5")


def test_a_quiet_offer_outlasts_a_save(runs, magic):
    runs(magic, "turn Ann\ndo move", "--save", "out.toml")
    runs("out.toml", "react Bor speak\nexpect Bor ap 9")


@pytest.mark.parametrize("text", ["HP=5 at 1,000 feet", "x = 2, or so", "red, green,blue"])
def test_a_note_is_logged_as_it_was_typed(runs, lancer, text):
    assert runs(lancer, f"note {text}").splitlines()[-1] == text


def test_because_may_be_in_any_case_and_its_text_must_fit(runs, cli, lancer):
    twice = "turn Ada\ndo boost\npass\nrefuse do boost "
    runs(lancer, twice + "BECAUSE already used")
    assert "for another reason" in cli("run", lancer, script=twice + "Because of rain").err
