import pytest

from playing import ROOT, enemy, fight, offers, play, player

RELEASED = ROOT / "tests/storage/released/1/rulesets/my-lancer"
RIFLE = {"name": "Rifle", "damage": "1d6 kinetic", "range": 10}
BOMB = {"system": "Bomb", "damage": "4 explosive", "range": 5}
YEL = enemy("Yel", kind="npc")


def exposes(window, to="target"):
    do = [{"apply": "exposed", "to": to}]
    answer = {"name": "Flare", "type": "reaction", "windows": [window], "do": do}
    return {"weapons": [RIFLE | {"reliable": 3}], "actions": [answer | {"target": "enemy"}]}


def house(tmp_path, rules):
    path = tmp_path / "house.toml"
    path.write_text(f'extends = "lancer"\nname = "House"\n{rules}', encoding="utf-8")
    return path


@pytest.mark.parametrize(("timing", "times"), [("", 1), ("-before", 2)])
@pytest.mark.parametrize(
    ("window", "attacker", "outcome", "damage"),
    [
        ("i-hit", "Ada", "hit 6", 6),
        ("i-crit", "Ada", "hit 6 critical", 6),
        ("i-miss", "Ada", "miss", 3),
        ("ally-hits", "Bo", "hit 6", 6),
        ("ally-misses", "Bo", "miss", 3),
    ],
)
def test_a_reaction_follows_the_damage_unless_it_says_before(
    duel, window, attacker, outcome, damage, timing, times
):
    script = f"turn {attacker}\ndo skirmish\n{outcome}\nreact Ada flare\nend\n"
    duel(
        f"{script}expect Rex has exposed\nexpect Rex hp {40 - damage * times}",
        exposes(window + timing),
        others=[player("Bo", weapons=[RIFLE | {"reliable": 3}])],
    )


@pytest.mark.parametrize(
    ("window", "outcome", "hp"),
    [
        ("hit-after", "hit 4", 6),
        ("hit", "hit 4", 2),
        ("missed", "miss", 7),
        ("missed-before", "miss", 4),
    ],
)
def test_so_does_one_to_an_attack_on_its_owner(duel, window, outcome, hp):
    script = f"force turn Rex\ndo skirmish\n{outcome}\nreact Ada flare\nend\nexpect Ada hp {hp}"
    duel(script, exposes(window, to="me"), {"weapons": [RIFLE | {"reliable": 3}]})


def test_a_reaction_that_resists_a_tech_attack_comes_before_its_heat(duel):
    do = [{"set": "trigger.resisted", "value": "me"}]
    wall = {"name": "Wall", "type": "reaction", "windows": ["hit-by-tech"], "do": do}
    script = "force turn Rex\ndo invade\nhit\nreact Ada wall\nend\nexpect Ada heat 1"
    duel(script, {"actions": [wall]})


def test_a_hit_stated_over_the_dice_still_has_its_reactions(duel):
    script = "turn Ada\ndo skirmish\nforce hit 6\nexpect Rex hp 34"
    assert "Ada flare" in offers(duel(script, exposes("i-hit"), dice="typed"))


@pytest.mark.parametrize("ruleset", ["lancer", RELEASED], ids=["ours", "a released copy"])
def test_a_critical_is_stated_with_its_damage_as_rolled(ruleset):
    follow = {"name": "Follow", "type": "reaction", "windows": ["i-hit"]}
    follow["needs"] = [{"test": "trigger.critical", "reason": "no critical"}]
    ada = player("Ada", weapons=[RIFLE | {"attacks": 2}], actions=[follow])
    play(
        fight(ruleset, ada, enemy("Rex", kind="npc", hp=20)),
        """
        turn Ada
        do skirmish
        hit 2
        refuse react Ada follow
        hit 6 critical
        react Ada follow
        end
        expect Rex hp 12
        """,
    )


@pytest.mark.parametrize("line", ["do bomb", "react Rex save agility damage=4"])
@pytest.mark.parametrize(("face", "hp"), [(18, 1), (2, 0)])
def test_a_grunt_takes_nothing_from_what_it_saves_against(duel, line, face, hp):
    bomb = {"name": "Bomb", "type": "quick", "data": BOMB | {"save": "agility"}}
    script = f"turn Ada\n{line}\nroll {face}\nexpect Rex hp {hp}"
    duel(script, {"actions": [bomb]}, {"grunt": True, "hp": 1}, dice="typed")


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ("do boost 1", 4),
        ("do move 3\ndo boost 1", 1),
        ("do boost 1\ndo move 2", 4),
        ("do boost 1\ndo move 5", 2),
        ("do boost 1\ndo move 5\ndo free boost 1", 2),
    ],
)
@pytest.mark.parametrize("condition", ["slowed", "prone"])
def test_the_slowed_keep_only_their_standard_move(duel, moves, left, condition):
    script = f"turn Ada\n{moves}\npass\neffect Ada {condition}\nexpect Ada move {left}"
    duel(script, {"free_actions": ["boost"]})


def test_a_move_that_overwatch_slows_loses_its_share_of_the_boost(duel):
    session = duel(
        "turn Ada\ndo boost 1\ndo move 6\nreact Rex overwatch\nhit 1\npass\nexpect Ada move 0",
        rex={"weapons": [RIFLE | {"inflicts": "slowed"}]},
    )
    assert "can move only 4 of 6" in session.played


def test_a_pilot_on_foot_has_only_its_own_gear(duel):
    actions = [
        {"name": "Bomb", "type": "quick", "data": BOMB},
        {"name": "Vent", "type": "free"},
        {"name": "Frag", "type": "quick", "tags": ["afoot"], "data": {"damage": "2 explosive"}},
    ]
    script = "turn Ada\ndo eject\nrefuse do bomb because on foot\nrefuse do vent because on foot"
    duel(script + "\ndo frag\nhit 2\nexpect Rex hp 38", {"actions": actions})


def test_a_forced_second_target_is_not_dropped(duel):
    script = """
        turn Ada
        force do skirmish at Rex and Yel
        hit 3
        hit 4
        force do lock-on at Rex and Yel
        expect Rex hp 37
        expect Yel hp 6
        expect Rex has lock-on
        expect Yel has lock-on
    """
    duel(script, others=[YEL])


def test_prepare_names_what_is_used_up_and_stays_open_for_the_rest(duel):
    session = duel("turn Ada\ndo skirmish\nmiss\nrefuse do prepare skirmish because Skirmish")
    assert "Prepared (boost)" in play(session, "do prepare")


def test_a_forced_overwatch_is_aimed_at_the_mover(duel):
    script = """
        force turn Rex
        do move 1
        react Ada overwatch
        miss
        do move 1
        force react Ada overwatch
        hit 5
        expect Rex hp 35
    """
    duel(script, others=[YEL])


def test_a_rulesets_action_is_completed_from_its_data(tmp_path):
    rules = """
        [actions.stomp]
        type = "quick"
        data = { type = "melee", damage = "3 kinetic" }
        [actions.scald]
        type = "quick"
        attack = "weapon"
        data = { damage = "3 energy", range = 5, heat_self = 2, limited = 1 }
    """
    rex = enemy("Rex", kind="npc", hp=20)
    play(
        fight(house(tmp_path, rules), player("Ada"), rex, dice="typed"),
        """
        turn Ada
        do stomp
        roll 12
        do scald
        roll 12
        expect Rex hp 14
        expect Ada heat 2
        do overcharge
        refuse do scald because no uses left
        """,
    )
