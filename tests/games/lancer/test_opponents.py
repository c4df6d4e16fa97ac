import tomllib

import pytest

from playing import ROOT, enemy, fight, offers, play, player, who
from roundkeeper.engine.actions.parts import named
from roundkeeper.engine.maps import routes
from roundkeeper.games.lancer import recall
from roundkeeper.opponents import driver, playbook
from roundkeeper.storage import saves

SOLO = ROOT / "saves" / "lancer-solo-salt-works.toml"
READY = tomllib.loads((ROOT / "rulesets/lancer/combatants.toml").read_text())["combatant"]
OPEN = {"size": "16x7"}
GUN = {"name": "Gun", "damage": "6 kinetic", "range": 10}
BLADE = {"name": "Blade", "damage": "6 kinetic", "type": "melee"}


def scene(*weapons, others=(), ada=None, at="F3", **rex):
    """The app runs Rex, against Ada. With `at` empty there is no map."""
    rex = {"kind": "npc", "hp": 20, "run_by": "app", "weapons": list(weapons)} | rex
    ada = {"hp": 60, "dice": "auto", "prompts": {"brace": "never", "overwatch": "never"}} | (
        ada or {}
    )
    if not at:
        return fight("lancer", player("Ada", **ada), enemy("Rex", **rex), *others)
    pair = player("Ada", hex="A3", **ada), enemy("Rex", hex=at, **rex)
    return fight("lancer", *pair, *others, map=OPEN)


def turn(session, before=""):
    """What Rex does in one turn."""
    play(session, f"{before}\nforce turn Rex")
    lines = []
    while session.ref.active is who(session, "Rex"):
        lines += driver.step(session)
    return [line.text.partition(": ")[2] for line in lines if line.kind == "act"]


def did(deeds, words):
    return any(words in deed for deed in deeds)


def test_two_guns_make_a_barrage():
    assert did(turn(scene(GUN, GUN | {"name": "Other"})), "Barrage at Ada")


def test_one_mount_makes_a_skirmish():
    pistol = GUN | {"name": "Pistol", "size": "auxiliary", "mount": "arm"}
    deeds = turn(scene(GUN | {"mount": "arm"}, pistol))
    assert did(deeds, "Skirmish at Ada with Gun and Pistol")


@pytest.mark.parametrize(("role", "hacks"), [("brawler", 0), ("skirmisher", 2), ("support", 3)])
def test_how_often_it_falls_back_on_plain_tech_depends_on_its_role(role, hacks):
    session = scene(GUN, ada={"hp": 500, "heat_cap": 99}, role=role)
    deeds = [deed for _ in range(6) for deed in turn(session)]
    assert sum("Skirmish" in deed for deed in deeds) == 6
    assert sum("Invade" in deed or "Lock On" in deed for deed in deeds) == hacks


def test_anyone_invades_a_mech_that_would_overheat():
    assert did(turn(scene(GUN, role="brawler", ada={"heat_cap": 6, "heat": 5})), "Invade")


def test_artillery_backs_away_from_a_blade_and_still_fires():
    session = scene(GUN | {"range": 20}, ada={"weapons": [BLADE]}, at="D3")
    assert did(turn(session), "Skirmish")
    assert routes.apart(session.ref, who(session, "Rex"), who(session, "Ada")) > 5


def test_artillery_with_nothing_to_fire_is_not_idle():
    session = scene(
        GUN | {"range": 20, "recharge": 6}, ada={"hp": 500, "heat_cap": 99}, at="J3", sensors=20
    )
    assert all(turn(session) for _ in range(6))


def test_a_sniper_that_is_recharging_hides_in_cover():
    rex = enemy("Rex", hex="L1", kind="npc", run_by="app")
    rex["weapons"] = [GUN | {"range": 20, "recharge": 6}]
    ada = player("Ada", hex="A1", weapons=[GUN], kind="npc", hp=99, dice="auto")
    session = fight("lancer", ada, rex, map={"terrain": ". " * 11 + "T"})
    assert did(turn(session), "Skirmish")
    assert did(turn(session), "Hide")


@pytest.mark.parametrize("at", ["D3", ""])
def test_it_takes_a_move_that_gear_grants(at):
    hop = {"take": "free-move", "values": {"spaces": "2"}}
    jets = {"name": "Jets", "triggers": [{"on": "turn-start", "do": [hop]}]}
    session = scene(BLADE, at=at, features=[jets])
    before = routes.apart(session.ref, who(session, "Rex"), who(session, "Ada"))
    play(session, "force turn Rex")
    assert routes.apart(session.ref, who(session, "Rex"), who(session, "Ada")) == before - 2


def test_it_uses_gear_whose_only_gift_is_a_teleport():
    blink = {"name": "Blink", "type": "free", "do": [{"teleport": "any", "within": "12"}]}
    session = scene(
        BLADE, at="M3", speed=1, features=[{"name": "Blink", "actions": {"blink": blink}}]
    )
    assert did(turn(session), "Skirmish at Ada")


def test_a_foe_that_it_may_slide_goes_where_it_can_do_least():
    shove = {
        "on": "turn-start",
        "do": [{"select": {"who": "foe"}, "do": [{"slide": "3", "to": "target"}]}],
    }
    session = scene(
        GUN, at="B3", ada={"weapons": [BLADE]}, features=[{"name": "Gust", "triggers": [shove]}]
    )
    play(session, "force turn Rex")
    assert routes.apart(session.ref, who(session, "Rex"), who(session, "Ada")) > 1


@pytest.mark.parametrize("at", ["J3", ""])
def test_it_boosts_into_reach(at):
    session = scene(BLADE, at=at)
    deeds = turn(session, "" if at else "pair Ada Rex range 9")
    assert [deed.split()[0].rstrip(".") for deed in deeds] == ["Move", "Boost", "Skirmish"]
    play(session, "expect pair Ada Rex range 1\nexpect Ada has engaged")


def test_a_free_boost_is_taken_once():
    deeds = turn(scene(BLADE, at="P3", speed=2, free_actions=["boost"]))
    assert sum(deed.startswith("Boost") for deed in deeds) == 1


def test_ordnance_fires_before_any_move():
    assert turn(scene(GUN | {"ordnance": True}, at="D3"))[0] == "Skirmish at Ada."


def test_it_reloads_and_stands_up():
    session = scene(GUN | {"loading": True, "loaded": False})
    deeds = turn(session, "effect Rex prone")
    assert deeds[0] == "Stand Up."
    play(session, "expect Rex Gun.loaded yes")


def test_a_mech_repairs_when_nearly_out_of_hp():
    session = scene(GUN, kind="mech")
    turn(session, "damage Rex 19")
    play(session, "expect Rex hp 20\nexpect Rex repairs 4")


@pytest.mark.parametrize(("heat", "wanted"), [(0, True), (6, False)])
def test_it_overcharges_only_with_heat_to_spare(heat, wanted):
    assert did(turn(scene(GUN, kind="mech", heat=heat)), "Overcharge") == wanted


def test_it_locks_on_for_a_friend_with_a_heavy_gun():
    friend = enemy("Sid", hex="P1", weapons=[GUN | {"damage": "14 kinetic"}])
    assert did(turn(scene(GUN, others=[friend])), "Lock On at Ada")


@pytest.mark.parametrize(("friend", "fires"), [("B3", False), ("P1", True)])
def test_an_area_spares_friends(friend, fires):
    session = scene(GUN | {"blast": 1}, others=[enemy("Sid", hex=friend)])
    assert did(turn(session), "Skirmish") == fires


def test_its_own_attacks_and_shields_are_used():
    bomb = {"damage": "9 explosive", "save": "agility", "range": 10, "recharge": 6}
    shield = {"name": "Screen", "type": "protocol", "data": {"overshield": 9}}
    session = scene(GUN, actions=[{"name": "Bomb", "type": "quick", "data": bomb}, shield])
    deeds = turn(session, "damage Rex 8")
    assert did(deeds, "Bomb at Ada")
    assert did(deeds, "Screen")


def test_the_disarmed_improvise_and_the_hidden_are_searched_for():
    session = scene(GUN | {"destroyed": True}, at="B3", tier=3)
    assert did(turn(session), "Improvised Attack")
    assert did(turn(scene(GUN), "effect Ada invisible\neffect Ada hidden"), "Search at Ada")


@pytest.mark.parametrize(("damage", "braces"), [(3, False), (24, True)])
def test_it_braces_against_a_heavy_hit_only(damage, braces):
    log = play(scene(GUN, kind="mech", ada={"dice": "off"}), f"turn Ada\ndo skirmish\nhit {damage}")
    assert ("Rex (reaction): Brace" in log) == braces


@pytest.mark.parametrize(("at", "fires"), [("C3", True), ("E3", False)])
def test_it_takes_overwatch_inside_its_threat(at, fires):
    log = play(scene(GUN | {"threat": 3}, at=at), "turn Ada\ndo move to A5")
    assert ("Overwatch at Ada" in log) == fires


def test_a_players_overwatch_stops_the_app():
    session = scene(GUN, at="B3", ada={"prompts": {}, "weapons": [BLADE | {"damage": "1"}]})
    play(session, "force turn Rex\ngo")
    assert offers(session, "ask") == ["Ada overwatch"]


def test_a_remembered_distance_survives_a_players_move():
    session = scene(GUN, at="")
    play(session, "pair Ada Rex range 7\nturn Ada\ndo move 1\nexpect pair Ada Rex range 7")
    play(session, "do move toward Rex\nexpect pair Ada Rex range 4")


def test_every_ready_made_ability_has_a_tactic():
    session = fight("lancer", *READY)
    for one in session.fight.combatants:
        unused = {rule.name for rule in playbook.unused(session.rules, one)}
        assert unused.isdisjoint(action.name for action in one.actions)


@pytest.mark.parametrize("top", [{}, {"map": {"size": "14x9", "seed": 2}}])
@pytest.mark.parametrize("kind", ["mech", "npc"])
def test_combatants_with_only_names_come_to_a_result(kind, top):
    four = [side(f"{side.__name__} {n}", kind=kind) for side in (player, enemy) for n in (1, 2)]
    assert driver.play_out(fight("lancer", *four, **top).copy())


@pytest.mark.parametrize("top", [{}, {"map": {"size": "18x12", "seed": 5}}])
def test_the_ready_made_combatants_come_to_a_result(top):
    sides = [one | {"side": "enemies" if "kind" in one else "players"} for one in READY]
    assert driver.play_out(fight("lancer", *sides, **top).copy())


def test_the_solo_scenario_is_played_to_its_end():
    session = saves.open_fight(SOLO, 3).session
    play(session, "app side players\ngo")
    ref = session.ref
    assert ref.fight.result
    assert (ref.fight.winners == ["players"]) == bool(named(ref, "Foreman").out)


@pytest.mark.parametrize(
    "guard",
    [
        {"rolls": ["attack"], "unit": "defence", "value": 20, "by": "attacker"},
        {"rolls": ["taken"], "unit": "immunity", "value": 1},
    ],
)
@pytest.mark.parametrize(("guarded", "other"), [("Ada", "Bo"), ("Bo", "Ada")])
def test_an_opponent_sees_what_features_do_to_its_odds(guard, guarded, other):
    ward = {"name": "Ward", "modifiers": [guard]}
    mechs = [player(name, features=[ward] * (name == guarded)) for name in ("Ada", "Bo")]
    gun = {"name": "Gun", "damage": "8 kinetic", "range": 20}
    session = fight("lancer", *mechs, enemy("Rex", kind="npc", weapons=[gun], speed=0, sensors=0))
    play(session, "force turn Rex\napp Rex")
    decided = driver.decide(session.ref).command.part
    assert (decided.action, decided.targets) == ("skirmish", [who(session, other).id])


@pytest.mark.parametrize("map", [{}, {"map": {"size": "16x7"}}], ids=["no map", "a map"])
def test_keeping_odds_changes_no_decision(monkeypatch, map):
    def played():
        sides = [one | {"side": "ab"[n % 2], "run_by": "app"} for n, one in enumerate(READY)]
        ref = fight("lancer", *sides, dice="auto", rounds=3, **map).ref
        driver.play_out(ref)
        return [(one.stats, one.hex) for one in ref.fight.combatants]

    assert recall.book(fight("lancer", player("Ada")).ref) is not None
    kept = played()
    monkeypatch.setattr(recall, "book", lambda ref: None)
    assert played() == kept
