import math
import random
import re
import tomllib
from concurrent.futures import Future
from contextlib import nullcontext
from itertools import pairwise
from types import SimpleNamespace

import pytest

from playing import ROOT
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.grid import hexes, paths
from roundkeeper.engine.maps import board
from roundkeeper.engine.runtime.referee import Referee
from roundkeeper.engine.views import readout
from roundkeeper.opponents import driver
from roundkeeper.solo import crew, missions
from roundkeeper.solo.missions import measuring
from roundkeeper.solo.missions.ladder import Post
from roundkeeper.solo.missions.sketch import Sketch
from roundkeeper.solo.missions.trials import Trial
from roundkeeper.storage import library, saves
from roundkeeper.storage.drafts import Draft

PARTIES = {
    "lancer": ("Drayhorse", "Kestrel", "Bell Tower"),
    "age-of-magic": ("Shield warden", "Duellist", "Robber knight"),
    "mwii": ("Tollkeeper", "Lamplighter", "Drystone Tank"),
    "fifth-edition": ("Gate Warden", "Roof Runner"),
    "three-action": ("Ford Knight", "Fen Tracker"),
    "neutral": ("Fighter", "Shooter"),
}
GAMES = list(PARTIES)[:3]
KINDS = ("hold", "break-through", "escort", "extract", "hunt", "survive")


def request(game, **more):
    members = [library.load(library.find(game, name)) for name in PARTIES[game]]
    return missions.Request(game, members, **more)


def of_size(sketch, count):
    last = [one for one in sketch.rungs if len(one) == count][-1]
    return sketch.draft(tuple(post._replace(rank=0) for post in last))


def own(home, name, text):
    (path := home / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_a_sound_encounter_that_scores_itself(game, kind, tmp_path):
    sketch = Sketch(request(game, kind=kind, seed=KINDS.index(kind)))
    (path := tmp_path / "m.toml").write_text(of_size(sketch, 4).text(), encoding="utf-8")
    session, _, warnings = saves.open_fight(path)
    ref, fight = session.ref, session.fight
    assert not warnings
    assert "{" not in sketch.briefing(sketch.rungs[20]) + fight.name
    foes = [who for who in fight.combatants if who.side == "enemies"]
    assert {who.run_by for who in foes} == {"app"} and any(who.arrives for who in foes)
    assert len(fight.twists) == 1
    for who in (who for who in fight.combatants if who.side == "players"):
        costs, size = board.terrain_costs(ref, who), board.size(ref, who)
        walk = paths.walk_from(ref.field, costs, size, hexes.named(who.hex))
        assert all(hexes.named(one.hex) in walk for one in fight.objectives if one.hex)
    assert driver.play_out(Referee(session.rules, fight))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["hold", "break-through", "escort", "extract"])
def test_the_app_goes_for_the_objective_when_nobody_is_in_the_way(game, kind):
    """The only enemy never arrives, so nothing but the objective can win it."""
    draft = of_size(Sketch(request(game, kind=kind, seed=3)), 1)
    draft.combatants[-1]["arrives"] = 50
    del draft.data["twist"]
    driver.play_out(ref := Referee(*draft.read()))
    assert ref.fight.winners == ["players"], ref.fight.result


@pytest.mark.parametrize("game", GAMES)
def test_every_force_can_be_fielded_at_every_rank(game):
    for force in missions.forces(game):
        sketch = Sketch(request(game, force=force, finale=True))
        assert sketch.force_id == force and sketch.kind_id == "hunt"
        for rung in sketch.rungs[0], sketch.rungs[-1]:
            assert len(sketch.draft(rung).read()[1].combatants) == len(rung) + 3


@pytest.mark.parametrize("game", list(PARTIES)[3:])
def test_another_ruleset_gets_plain_missions(game):
    assert list(missions.kinds(game)) == [kind for kind in KINDS if kind != "escort"]
    mission = missions.make(request(game, seed=2), fights=2)
    ready = tuple(one.name for one in library.listing(game))
    foes = [one for one in mission.draft().combatants if one["side"] == "enemies"]
    assert foes[0]["name"] == mission.leader.name
    assert all(one["name"].startswith(ready) for one in foes[1:])


@pytest.mark.parametrize("seed", range(12))
def test_a_river_runs_the_whole_way_but_for_its_crossings(home, seed):
    own(home, "missions.toml", 'kinds.hunt.grounds = ["river"]')
    stage = Sketch(request("neutral", kind="hunt", seed=seed)).stage
    dry = [n for n, row in enumerate(stage.rows) if "~" not in row]
    assert 4 <= len(dry) <= 6  # Two crossings, each wide enough for a big token.
    assert [hexes.column_row(way)[1] in dry for way in stage.survey.ways] == [True, True]


def test_a_promotion_is_one_step_of_the_games_own_figures():
    sketch = Sketch(request("mwii", force="guards"))
    for rank, better in ((-1, -1), (0, 0), (2, 2)):
        rung = Post(0, rank, 0), Post(1, rank, 0)
        who = sketch.draft(rung).read()[1].combatants[-1]
        assert who.stats["gunnery"] == sketch.troops[1].who.stats["gunnery"] - better


def test_the_library_is_a_force_once_it_has_someone_in_it():
    assert "library" not in missions.forces("neutral")
    library.keep("neutral", library.load(library.find("neutral", "Brute")) | {"name": "Troll"})
    draft = of_size(Sketch(request("neutral", force="library")), 3)
    assert [one["name"] for one in draft.combatants[-2:]] == ["Troll 1", "Troll 2"]


def test_a_leader_who_returns_keeps_name_and_habit():
    first = Sketch(request("age-of-magic", seed=1)).leader
    again = Sketch(request("age-of-magic", seed=2, leader=first))
    assert again.leader == first and first.habit in again.briefing(again.rungs[0])


def searched(monkeypatch, chance_at, wanted, seed=1, turns=40):
    """On a ladder whose true chances are known. Gives that of the rung found, and what is said."""
    worths, dice = [0.3 * 1.04**n for n in range(60)], random.Random(seed)

    def begin(rung, lane):
        won, future = dice.random() < chance_at(worths[rung]), Future()
        future.set_result(Trial(rung, won, [] if won else ["Ada"], turns))
        return future

    monkeypatch.setattr(measuring, "Trials", lambda *_: nullcontext(SimpleNamespace(begin=begin)))
    search = measuring.Search(list(map(math.log, worths)), 1, wanted)
    odds = search.run(None, seed, 80, float)
    return chance_at(worths[search.best]), odds


@pytest.mark.parametrize("wanted", missions.DIFFICULTIES.values())
@pytest.mark.parametrize("even", [0.6, 1.0, 1.8])
def test_the_search_finds_the_chance_on_a_known_curve(monkeypatch, wanted, even):
    chance, odds = searched(monkeypatch, lambda worth: 1 / (1 + (worth / even) ** 6), wanted)
    assert chance == pytest.approx(wanted, abs=0.15)
    assert odds.risks.get("Ada", 0) == pytest.approx(1 - chance, abs=0.2)


def test_the_chance_that_is_told_is_as_near_as_it_says(monkeypatch):
    found = [searched(monkeypatch, lambda worth: 1 / (1 + worth**3), 0.5, n) for n in range(20)]
    assert sum(abs(chance - odds.chance) > odds.doubt for chance, odds in found) <= 2


@pytest.mark.parametrize(("always", "wanted"), [(0, 0.9), (1, 0.3)])
def test_a_chance_that_no_rung_gives_is_not_claimed(monkeypatch, always, wanted):
    _, odds = searched(monkeypatch, lambda worth: always, wanted)
    assert odds.chance == pytest.approx(always, abs=0.1)


def test_long_fights_are_fewer_but_never_few(monkeypatch):
    def count(turns):
        return searched(monkeypatch, lambda worth: 1 / (1 + worth**6), 0.5, turns=turns)[1].fights

    assert [count(40), count(50), count(400)] == [80, 64, 56]


def test_a_seed_gives_the_same_mission_on_any_number_of_cores(monkeypatch):
    made, alone = [], request("lancer").party[:1]
    for cores in 1, 4:
        monkeypatch.setattr(crew, "cores", lambda cores=cores: cores)
        made.append(missions.make(missions.Request("lancer", alone, seed=3), fights=6))
    assert made[0] == made[1]


@pytest.mark.parametrize("game", GAMES)
def test_each_rung_has_all_that_the_one_below_has_and_more(game):
    for below, above in pairwise(Sketch(request(game)).rungs):
        kept = zip(below, above, strict=False)
        assert above != below and len(above) >= len(below)
        assert all(a.rank <= b.rank and a.arrives >= b.arrives for a, b in kept)


def test_a_lancer_rank_above_tier_3_is_one_more_structure():
    sketch = Sketch(request("lancer", force="wreckers"))
    for rank, structure in (2, 1), (3, 2), (4, 3):
        who = sketch.draft((Post(0, 0, 0), Post(1, rank, 0))).read()[1].combatants[-1]
        assert (who.built["tier"], who.stats["structure"]) == (3, structure)


def test_generate_prints_the_same_mission_for_a_seed_with_the_partys_damage(cli, runs, home):
    own(home, "missions.toml", "fights = 4")
    runs(ROOT / "saves" / "neutral-back-alley.toml", "", "--save", "s.toml")
    name = tomllib.loads(cli("generate", "s.toml", "--seed", 5).out)["combatant"][0]["name"]
    runs("s.toml", f'set "{name}" hp 3', "--save", "s.toml")
    first, again, other = (cli("generate", "s.toml", "--seed", seed) for seed in (5, 5, 6))
    assert (first.status, first.err) == (0, "") and first == again != other
    assert tomllib.loads(first.out)["combatant"][0]["hp"] == 3
    said = r"# Made to be fair, from seed 5. The party's chance is about \d+%, give or take \d\d, "
    assert re.match(said + r"judged from \d fights", first.out)


def test_generate_names_what_it_cannot_do(cli, tmp_path):
    (tmp_path / "e.toml").write_text(
        'ruleset = "neutral"\ncombatant = [{name = "A", out = "dead"}]'
    )
    assert "nobody on the players' side can fight" in cli("generate", "e.toml").err
    alley = ROOT / "saves" / "neutral-back-alley.toml"
    assert "did you mean 'deadly'" in cli("generate", alley, "--difficulty", "dedly").err.lower()
    assert "kind of mission" in cli("generate", alley, "--kind", "picnic").err


def test_the_manuals_example_adds_a_kind_and_a_force(cli, home):
    manual = (ROOT / "docs" / "solo-reference.md").read_text(encoding="utf-8")
    manual = manual.split("## Mission tables")[1]
    path = own(home, "missions/lancer.toml", re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert "a good file of missions" in cli("check", path).out
    sketch = Sketch(request("lancer", kind="raid", force="customs"))
    _, fight = of_size(sketch, 4).read()
    assert [(one.name, one.goal) for one in fight.objectives] == [("Charges set", 2)]
    assert "Excise Gun" in [who.name for who in fight.combatants]
    assert {"Kettle", "Anvil"} < set(sketch.known.words["landmark"])
    assert "raid" not in missions.kinds("mwii")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('kinds.hold.aim = "Go to {nowhere}"', "kinds.hold: unknown blank 'nowhere'"),
        ('kinds.hunt.grounds = ["moon"]', "unknown ground 'moon'"),
        ("kinds.hunt.players = [2, 0]", "from 0 to 1"),
        ('kinds.hunt.objectives = [{name = "Win"}]', "nothing scores 'Win'"),
        ('forces.x = {name = "X", units = ["Nobody"]}', "unknown combatant 'Nobody'"),
        ('size = "3x3"', "its width"),
        ("words.new = []", "it is empty"),
    ],
)
def test_check_names_a_mistake_in_the_users_file(cli, home, text, said):
    ran = cli("check", own(home, "missions/neutral.toml", text))
    assert ran.status == 1 and said in ran.err and "neutral.toml" in ran.err


def test_words_that_never_end_are_refused(home):
    own(home, "missions.toml", 'words.loop = ["{loop}"]\nkinds.hunt.titles = ["{loop}"]')
    with pytest.raises(RoundkeeperError, match="keep leading to more"):
        Sketch(request("neutral", kind="hunt"))


def written(players, enemies):
    draft = Draft("neutral")
    draft.add_names(players, "players")
    draft.add_names(enemies, "enemies")
    return draft


def test_balancing_a_walkover_adds_copies_of_the_gms_own_enemies():
    draft = written("4 Fighter", "Shooter")
    found = missions.balance(draft, "hard", 1, fights=24)
    assert len(draft.combatants) == 5 < len(found.combatants)
    assert all(one["name"].startswith("Shooter") for one in found.combatants[4:])
    assert found.changes[0].startswith("Shooter 2 joins")


def test_balancing_a_massacre_keeps_whoever_an_objective_names():
    draft = written("2 Fighter", "6 Brute, Shooter")
    draft.data["objective"] = [{"name": "Get him", "defeat": "Shooter"}]
    found = missions.balance(draft, "easy", 1, fights=24)
    assert found.combatants[-1]["name"] == "Shooter" and len(found.combatants) < 6
    assert "Brute 6 is left out." in found.changes


def test_a_leader_who_outweighs_the_whole_party_sends_a_deputy():
    def chiefs(*names):
        party = [library.load(library.find("mwii", name)) for name in names]
        asked = (missions.Request("mwii", party, seed=seed, force="guards") for seed in range(4))
        return {Sketch(one).troops[0].who.stats["tonnage"] for one in asked}

    own = library.load(library.find("mwii", "Woodreeve"))["tonnage"]
    assert max(chiefs("Woodreeve")) < own < min(chiefs(*PARTIES["mwii"]))


def test_a_leader_with_nobody_to_come_is_not_briefed_as_a_force():
    sketch = Sketch(request("mwii", force="guards"))
    alone, later = (next(one for one in sketch.rungs if len(one) == n) for n in (1, 2))
    assert "is here, alone." in sketch.briefing(alone)
    assert "battle lance" not in sketch.briefing(alone)
    assert "battle lance" in sketch.briefing(later) and "alone so far" in sketch.briefing(later)


def test_a_missions_places_are_held_only_by_those_who_can_act():
    _, fight = of_size(Sketch(request("mwii", kind="extract")), 3).read()
    assert [one.able for one in fight.objectives] == [True, True]


def test_a_place_that_can_no_longer_be_held_long_enough_says_so():
    ref = Referee(*of_size(Sketch(request("lancer", kind="hold")), 3).read())
    ref.fight.objectives[0].count = 1  # Of 6, in 7 rounds.
    for ref.fight.round, lost in (3, False), (4, True):
        assert ("out of reach" in readout.objectives(ref)) == lost


@pytest.mark.parametrize("game", GAMES)
def test_a_pair_that_faces_three_finds_two_of_them_on_the_field(game):
    asked = request(game)
    asked.party.pop()
    threes = [rung for rung in Sketch(asked).rungs if len(rung) == 3]
    assert {sum(not post.arrives for post in rung) for rung in threes} == {2}
