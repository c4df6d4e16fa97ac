import pytest

from playing import enemy, offers, play, player

REX_UP = "turn Ada\nend\nturn Rex\n"


def reaction(*windows, **more):
    return {"actions": [{"name": "Answer", "type": "reaction", "windows": list(windows), **more}]}


def test_brace_halves_after_armor_and_costs_the_next_turn(duel):
    duel(
        REX_UP
        + """
        do skirmish
        refuse react Ada brace
        hit 8 kinetic
        react Ada brace
        expect Ada hp 6
        end
        turn Sid
        do move
        refuse react Ada overwatch because Braced
        end
        turn Ada
        refuse do protocol because Braced
        refuse do move because Braced
        refuse do overcharge because Braced
        refuse do barrage because Braced
        refuse do free boost because Braced
        do skirmish at Rex
        miss
        refuse do scan at Rex because one quick
        end
        expect Ada lacks braced
        turn Rex
        do move
        react Ada overwatch
        """,
        ada={"armor": 1, "free_actions": ["boost"]},
        others=[enemy("Sid")],
    )


def test_brace_covers_only_the_attack_that_set_it_off(duel):
    duel(
        REX_UP + "do barrage\nhit 4\nreact Ada brace\nexpect Ada hp 8\nhit 4\nexpect Ada hp 4",
        rex={"weapons": ["Left", "Right"]},
    )


def test_brace_comes_between_the_damage_roll_and_its_landing(duel):
    duel(
        REX_UP + "do skirmish\nroll 12 5\nexpect Ada hp 10\nreact Ada brace\nexpect Ada hp 5\n"
        "expect Ada burn 2\nexpect Ada heat 2",
        rex={"weapons": [{"name": "Flamer", "damage": "1d6 energy, 3 burn, 4 heat"}]},
        dice="typed",
    )


def test_brace_is_not_for_misses_rams_npcs_or_plain_damage(duel):
    duel("""
        damage Ada 2
        refuse react Ada brace
        turn Ada
        do skirmish
        hit 3
        refuse react Rex brace because not one of
        end
        turn Rex
        do skirmish
        miss
        refuse react Ada brace
        do ram
        hit
        refuse react Ada brace
    """)


def test_brace_against_an_invade_is_offered_quietly(duel):
    duel(REX_UP + "do invade\nhit\nexpect Ada heat 2\nreact Ada brace\nexpect Ada heat 1")


def test_a_bare_hit_still_offers_brace(duel):
    duel(REX_UP + "do skirmish\nhit\nreact Ada brace\nexpect Ada hp 10\nexpect Ada has braced")


def test_bracing_on_your_own_turn_costs_the_next_one(duel):
    duel("""
        turn Ada
        do move 1
        react Rex overwatch
        hit 2
        react Ada brace
        do barrage
        miss
        do move 1
        end
        turn Rex
        end
        turn Ada
        refuse do move because Braced
        do boost
        undo
        setting boost_after_brace no
        refuse do boost because Braced
    """)


def test_overwatch_resolves_before_the_move_and_can_stop_it(duel):
    session = duel(REX_UP + "do move\nreact Ada overwatch\nhit 40\nexpect Rex has destroyed")
    assert session.fight.result.startswith("Victory for players")


def test_overwatch_answers_each_start_of_a_hostile_move(duel):
    session = duel("turn Ada\ndo move 1", others=[player("Bo")])
    assert offers(session) == ["Rex overwatch"]
    play(session, "do skirmish\nrefuse react Rex overwatch\nmiss\ndo boost\nreact Rex overwatch")


@pytest.mark.parametrize(
    "lines", ["do disengage\ndo move", "do move 2 teleport", "pair Ada Rex range 2\ndo move"]
)
def test_some_moves_draw_no_overwatch(duel, lines):
    duel(f"turn Ada\n{lines}\nrefuse react Rex overwatch")


def test_overwatch_takes_the_weapon_with_the_longest_threat(duel):
    weapons = [
        "Rifle",
        {"name": "Pike", "threat": 3},
        {"name": "Gun", "threat": 5, "ordnance": True},
    ]
    session = duel(
        """
        pair Ada Rex range 3
        turn Ada
        do move
        refuse react Rex overwatch with Rifle because beyond Threat 1
        refuse react Rex overwatch with Gun because Ordnance
        react Rex overwatch
        """,
        rex={"weapons": weapons},
    )
    assert session.question.act.weapons == ["Pike"]


def test_one_reaction_a_turn_and_each_once_a_round(duel):
    duel(
        REX_UP
        + """
        do move 1
        react Ada overwatch
        miss
        do skirmish
        hit 2
        refuse react Ada brace because already reacted this turn
        end
        turn Sid
        do move
        refuse react Ada overwatch because already used this round
        do skirmish
        hit 2
        react Ada brace
        """,
        others=[enemy("Sid")],
    )


@pytest.mark.parametrize(("returns", "opening"), [("round", ""), ("own-turn", "refuse ")])
def test_when_uses_return_is_a_setting(duel, returns, opening):
    session = duel(
        """
        turn Ada
        end
        turn Rex
        end
        turn Ada
        end
        turn Rex
        do move
        react Ada overwatch
        miss
        add Bo side=players
        add Sid
        end
        turn Bo
        end
        remove Sid
        expect round 3
        turn Rex
        do move
        """,
        settings={"uses_return": returns},
    )
    play(session, f"{opening}react Ada overwatch")
    if opening:
        play(session, "add Tom\nend\nturn Ada\nend\nturn Tom\ndo move\nreact Ada overwatch")


def test_a_use_spent_before_the_first_turn_returns_only_on_the_second(duel):
    duel(
        """
        turn Bo
        end
        turn Rex
        do move
        react Ada overwatch
        miss
        end
        turn Ada
        end
        turn Sid
        do move
        refuse react Ada overwatch because already used
        """,
        others=[player("Bo"), enemy("Sid")],
        settings={"uses_return": "own-turn"},
    )


@pytest.mark.parametrize(("rank", "second"), [("ultra", ""), ("elite", "refuse ")])
def test_only_an_ultra_overwatches_without_a_round_limit(duel, rank, second):
    duel(
        "turn Ada\ndo move\nreact Rex overwatch\nmiss\nend\nturn Rex\nend\n"
        f"turn Bo\ndo move\n{second}react Rex overwatch",
        rex={rank: True},
        others=[player("Bo")],
    )


def test_a_prepared_action_fires_after_its_trigger(duel):
    duel("""
        turn Ada
        do prepare skirmish "when Rex moves"
        refuse do move because Prepared
        refuse do prepare scan because Prepared
        end
        turn Rex
        do move
        refuse react Ada overwatch because Prepared
        refuse react Ada scan
        react Ada skirmish
        hit 5
        expect Rex hp 35
        expect Ada lacks prepared
        expect Ada reaction 0
    """)


def test_preparing_counts_as_the_action_and_lapses(duel):
    duel("""
        turn Ada
        do lock-on
        refuse do prepare lock-on because already used
        do prepare
        end
        turn Rex
        end
        turn Ada
        expect Ada lacks prepared
    """)


def test_a_prepared_action_can_be_dropped_to_brace(duel):
    duel("""
        turn Ada
        do prepare
        end
        turn Rex
        do skirmish
        hit 6
        refuse react Ada brace because Prepared
        react Ada drop-prepared
        react Ada brace
        expect Ada hp 7
    """)


@pytest.mark.parametrize(("first", "then"), [("do protocol", ""), ("do move 1", "refuse ")])
def test_ordnance_must_be_prepared_before_anything_else(duel, first, then):
    duel(
        f"turn Ada\n{first}\ndo prepare\nend\nturn Rex\ndo scan\n{then}react Ada skirmish",
        ada={"weapons": [{"name": "Gun", "ordnance": True}]},
    )


@pytest.mark.parametrize(
    ("window", "lines"),
    [
        ("targeted", REX_UP + "do skirmish at Ada"),
        ("targeted-by-tech", REX_UP + "do lock-on at Ada"),
        ("hit", REX_UP + "do ram at Ada\nhit"),
        ("missed", REX_UP + "do skirmish at Ada\nmiss"),
        ("damaged", "damage Ada 1"),
        ("structure-lost", "damage Ada 10"),
        ("overheated", "damage Ada 7 heat"),
        ("ally-attacked", REX_UP + "do skirmish at Bo"),
        ("ally-hit", REX_UP + "do skirmish at Bo\nhit 1"),
        ("ally-damaged", "damage Bo 1"),
        ("ally-hits", "turn Bo\ndo skirmish\nhit 1"),
        ("ally-moved", "turn Bo\ndo move\npass"),
        ("hostile-moves", REX_UP + "do boost"),
        ("hostile-moved", REX_UP + "do boost\npass"),
        ("hostile-attacks", REX_UP + "do skirmish at Bo"),
        ("hostile-attacked", REX_UP + "do skirmish at Bo\nmiss"),
        ("hostile-acts", REX_UP + "do hide"),
        ("i-hit", "turn Ada\ndo skirmish\nhit 1"),
        ("i-crit", "dice typed\nturn Ada\ndo skirmish\nroll 20 1 1"),
        ("i-miss", "turn Ada\ndo skirmish\nmiss"),
        ("destroyed", "damage Rex 40"),
        ("my-turn-starts", "turn Ada"),
        ("my-turn-ends", "turn Ada\nend"),
        ("turn-starts", "turn Bo"),
        ("turn-ends", "turn Bo\nend"),
    ],
)
def test_an_own_reaction_is_offered_in_its_window(duel, window, lines):
    session = duel("refuse react Ada answer", ada=reaction(window), others=[player("Bo")])
    assert session.rules.file.windows[window].name
    play(session, lines)
    assert "Ada answer" in offers(session)
    play(session, "react Ada answer")


def test_a_reaction_before_the_roll_can_stop_the_attack(duel):
    jam = reaction("targeted", target="enemy", do=[{"apply": "stunned", "to": "target"}])
    session = duel(REX_UP + "do skirmish\nreact Ada answer\nrefuse hit 3 because no attack", jam)
    assert "goes no further: Stunned" in session.played


def test_a_reaction_to_an_allys_hit_is_aimed_at_the_same_target(duel):
    paint = reaction("ally-hits", target="enemy", do=[{"apply": "lock-on", "to": "target"}])
    duel(
        """
        turn Bo
        do skirmish
        hit 1
        react Ada answer
        expect Rex has lock-on
        expect Bo lacks lock-on
        """,
        paint,
        others=[player("Bo")],
    )


def test_a_forced_brace_halves_an_open_attack_and_says_when_it_is_too_late(duel):
    start = "effect Ada jammed\nturn Ada\nend\nturn Rex\ndo skirmish at Ada\n"
    early = duel(start + "force react Ada brace\nhit 8\nexpect Ada hp 6")
    late = duel(start + "hit 8\nforce react Ada brace\nexpect Ada hp 2")
    assert "nothing is halved" in late.played
    assert "nothing is halved" not in early.played


def test_a_skirmish_takes_a_main_weapon_before_an_auxiliary(duel):
    weapons = [{"name": "Pistol", "size": "auxiliary"}, {"name": "Rifle"}]
    assert "with Rifle" in duel("turn Ada\ndo skirmish", ada={"weapons": weapons}).played
