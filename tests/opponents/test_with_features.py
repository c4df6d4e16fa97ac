"""Opponents see what features do, and use them."""

from playing import ROOT, enemy, fight, play, player, who

FEATURED = ROOT / "tests" / "featured.toml"
BOW = [{"name": "Bow", "range": 30}]


def ambush(*features, ruleset=FEATURED, others=(), weapons=BOW):
    orc = enemy("Orc", features=list(features), weapons=weapons, initiative=9, run_by="app")
    return fight(ruleset, orc, player("Ada", hp=40, initiative=2), *others)


def test_it_picks_the_target_that_a_feature_lets_it_harm_most():
    bane = {"rolls": ["damage"], "value": 10, "when": "has(target, 'prone')"}
    for features, chosen in [([], "Ada"), ([{"name": "Bane", "modifiers": [bane]}], "Bo")]:
        bo = player("Bo", hp=40, initiative=1, effects=[{"name": "prone"}])
        assert f"Orc: Attack at {chosen}" in play(ambush(*features, others=[bo]), "go")


def test_it_takes_the_free_action_that_a_feature_gives_and_then_the_paid_one():
    log = play(ambush("Quick"), "go")
    assert log.count("Orc (free): Attack at Ada") == log.count("Orc: Attack at Ada.") == 1


def test_a_feature_s_action_goes_by_its_tags_and_its_attack_needs_no_tactic(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text("""extends = "neutral"
        actions.other.tags = ["rally"]
        tactics.actions = { other = { worth = 0 }, rally = { worth = 5, stage = 1 } }""")
    roar = {"tags": ["rally"], "limit": {"fight": 1}, "do": [{"say": "Roar!"}]}
    volley = {"cost": {"action": 1}, "target": "enemy", "weapons": 1, "attack": "weapon"}
    session = ambush({"name": "Chief", "actions": {"roar": roar, "volley": volley}}, ruleset=rules)
    log = play(session, "go")
    assert "Roar!" in log and "Orc: Volley at Ada" in log


def test_it_takes_an_optional_trigger_and_suggests_one():
    thorns = {"on": "missed", "by": "attacker", "optional": True}
    thorns["do"] = [{"damage": "3", "to": "target"}]
    session = ambush(
        {"name": "Thorns", "triggers": [thorns]}, weapons=[{"name": "Fist", "range": 0}]
    )
    play(session, "go\nturn Ada\ndo attack at Orc distance=1\nmiss\nexpect Ada hp 37")
    play(session, "table Orc\nfeature Orc riposte\nforce do attack at Orc\nmiss")
    assert "Suggestion: Riposte" in play(session, "suggest")


def test_it_wastes_no_attack_on_an_object():
    crate = {"summon": {"combatant": {"name": "Crate", "hp": 1}, "object": True}}
    bo = player(
        "Bo",
        hp=40,
        initiative=20,
        features=[{"name": "Porter", "actions": {"drop": {"do": [crate]}}}],
    )
    session = ambush(others=[bo])
    log = play(session, "turn Bo\ndo drop\nend\ngo")
    assert who(session, "Crate") and "Orc: Attack at" in log and "at Crate" not in log
