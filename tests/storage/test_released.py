"""A user's folder as each released format wrote it. Every later version must open all of it.

The files in released/ are never regenerated: if a test here fails, write a migration.

Release 1 is commit bf7903f, and its code wrote the saves, encounters, parties, library and pack.
rulesets/my-* are copies of its bundled rulesets, and the imports came from invented files. For
saves/pending/, it played its own tests, short scripts and random fights, and saved after every
command. Those kept hold, between them, each step and each key of a step's data that was ever
pending. A save is named for the step that asks, and `--over-` names one that waits under it.
rulesets/house* make steps wait that the bundled rules never do. moved/ holds a GM's folder and
the user's folder, written on Linux and with a Windows Python, for test_moving.py.
"""

import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

from playing import enemy, fight, offers, play, who
from random_player import RandomPlayer
from roundkeeper.engine.editing import enlist
from roundkeeper.engine.formulas.calls import FUNCTIONS
from roundkeeper.engine.runtime import registry
from roundkeeper.engine.runtime.referee import RUNNERS
from roundkeeper.engine.session import Session
from roundkeeper.engine.state.fight import decode_fight
from roundkeeper.engine.state.questions import (
    Acting,
    Choosing,
    HitOrMiss,
    Opening,
    Reacting,
    Rolling,
    WhoGoes,
)
from roundkeeper.importers import compcon
from roundkeeper.solo import oracle
from roundkeeper.storage import library, rulesets, saves, settings


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


RELEASED = Path(__file__).with_name("released")
QUESTIONS = read(RELEASED / "1" / "questions.toml")
FIGURES = read(Path(__file__).with_name("released_figures.toml"))
COPIES = sorted(path.name for path in (RELEASED / "1" / "rulesets").glob("my-*"))
# What the log says of a save that has not opened as it was left.
COMPLAINTS = ("edited outside the app", "no step called", "no longer has")

# How each save goes on from where it stopped.
GOES_ON = {
    # 9, less 1 armor, halved.
    "lancer": "react Ada brace\nexpect Ada hp 12\nexpect Ada heat 1\nexpect Drone has smoking",
    # A parry is 2 AP, an attack 3 and a block 1.
    "age-of-magic": "react Urla block\nexpect Cog ap 3\nexpect Urla ap 4",
    "mwii": "do run\nend\ndo walk\ndo fire at High\nmiss\nend\nexpect round 2",
    "solo": "expect Ada hex A2\ntable Drone\ndo move to D1\nexpect Drone move 3",
    "fifth-edition": "roll 1\nend\nturn Gob\nexpect Gob hp 9",
    "three-action": "expect Gob hp 14\ndo strike at Gob\nmiss\nexpect Gob has frightened",
    "neutral": "expect Gob hp 6\nturn Gob\nend\nexpect round 2",
}


@pytest.fixture(scope="module", params=sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def unpacked(request, tmp_path_factory):
    """One copy for all, so that each of the user's rulesets is checked once. Change none of it."""
    return Path(shutil.copytree(request.param, tmp_path_factory.mktemp("released") / "home"))


@pytest.fixture
def folder(unpacked, home, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(unpacked))
    return unpacked


@pytest.fixture(params=["as-written", "retyped"])
def open_whole(request, folder, tmp_path):
    """Opens a save, by its stored state or by its readable part, and checks that all is there."""

    def opened(name):
        path = folder / "saves" / f"{name}.toml"
        stored = read(path)
        if request.param == "retyped":
            text, path = path.read_text(encoding="utf-8"), tmp_path / path.name
            path.write_text(f"# Touched, so that it is read the long way.\n{text}", "utf-8")
        session = saves.open_fight(path).session
        everyone = [enlist.entry_of(msgspec.to_builtins(one)) for one in session.fight.combatants]
        assert holds(everyone, stored["combatant"])
        assert session.history.position >= stored["history"]["position"]
        assert not complaints(session)
        assert [at.kind for at in session.fight.stack] == [
            at["kind"] for at in stored["state"]["stack"]
        ]
        return session

    return opened


def holds(now, stored):
    """Whether all that was stored is still there. Later versions may add to it."""
    if isinstance(stored, dict):
        now = {"at": "turn-start"} | now  # A recurring effect's default, not always written.
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def complaints(session):
    return [line.text for line in session.history.log() if any(c in line.text for c in COMPLAINTS)]


def asked(session):
    """The open question, as questions.toml has it."""
    question = session.question
    found = {"asks": type(question).__name__, "title": question.title}
    if question.who:
        found["who"] = session.ref.name(question.who)
    if isinstance(question, Rolling):
        found["dice"] = list(question.dice.sides)
    elif isinstance(question, Choosing | WhoGoes):
        found["options"] = [option.id for option in question.options]
    elif isinstance(question, Reacting):
        acts = [offer.act for offer in question.offers]
        found["options"] = [f"{session.ref.name(act.who)} {act.action}" for act in acts]
    return found


def answer(question):
    """A legal line for any question. Of a choice it takes the last, which passing would not."""
    if isinstance(question, Choosing):
        return f'choose "{[option.id for option in question.options if not option.reason][-1]}"'
    if isinstance(question, HitOrMiss):
        return "hit" if question.harmless else "hit 3"
    lines = {Rolling: "auto", Opening: "auto rest", Reacting: "pass", WhoGoes: "next"}
    return "end" if isinstance(question, Acting) else lines[type(question)]


def play_until(session, done):
    for _ in range(300):
        if done():
            return
        play(session, answer(session.question))
    pytest.fail(f"the fight does not get past {session.question.title!r}")


def undo_and_redo(session):
    """Goes back to the start and returns. Gives the number of steps each way."""
    log, question, steps = session.history.log(), asked(session), 0
    state = session.history.state
    while session.history.input_before(session.history.position):
        play(session, "undo")
        steps += 1
    assert not any(one.turns_begun for one in session.fight.combatants)
    play(session, "redo\n" * steps)
    assert (session.history.log(), asked(session)) == (log, question)
    assert not session.history.changes_to(state)
    return steps


def steps_in(data):
    """The kind of every step in a stored stack, those in another's data too."""
    if isinstance(data, dict):
        if "kind" in data and data.keys() <= {"kind", "who", "target", "act", "data"}:
            yield data["kind"]
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from steps_in(item)


# Saves


@pytest.mark.parametrize("name", GOES_ON)
def test_a_save_opens_whole_and_goes_on(open_whole, name):
    play(open_whole(name), GOES_ON[name])


@pytest.mark.parametrize("name", GOES_ON)
def test_its_history_reaches_back_to_the_start(folder, name):
    assert undo_and_redo(saves.open_fight(folder / "saves" / f"{name}.toml").session) >= 3


def test_new_stats_are_no_step_for_undo_or_back(folder):
    path = folder / "saves" / "lancer.toml"
    assert "new stats" not in play(saves.open_fight(path).session, "undo")
    session = saves.open_fight(path).session
    play(session, "undo\nredo\npass\nback")
    assert "Ada brace" in offers(session)


def test_new_stats_do_not_cost_a_save_its_redo(folder):
    opened = saves.open_fight(folder / "saves" / "lancer.toml").session
    history = opened.history.copy()
    history.undo()
    history.entries.pop()  # As the release left it after an undo, with none of today's stats.
    session = Session(opened.rules, decode_fight(history.state), history)
    play(session, "redo\n" + GOES_ON["lancer"])


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_pending_step_asks_the_same_and_plays_on(open_whole, name):
    session = open_whole(f"pending/{name}")
    assert asked(session) == QUESTIONS[name]
    undo_and_redo(session)
    fight_round = session.fight.round

    def next_round():
        return session.fight.round > fight_round

    play_until(session, lambda: next_round() or isinstance(session.question, Acting | WhoGoes))
    play(session, "\n".join(f"expect {figure}" for figure in FIGURES.get(name, ())))
    play_until(session, next_round)
    assert not complaints(session)


def test_the_saves_hold_every_step_that_can_be_pending(folder):
    found = {path.stem: read(path)["state"]["stack"] for path in folder.glob("saves/pending/*")}
    assert found.keys() == QUESTIONS.keys() >= FIGURES.keys()
    held = set(steps_in(list(found.values())))
    never = [id for one in read(folder / "never-pending.toml")["never"] for id in one["steps"]]
    assert sorted([*held, *never]) == sorted((folder / "steps.txt").read_text("utf-8").split())
    asking = {stack[-1]["kind"] for stack in found.values()}
    assert asking == set((folder / "asking.txt").read_text("utf-8").split())


# The user's copies of the bundled rulesets


@pytest.mark.parametrize("name", COPIES)
def test_a_save_on_a_copied_ruleset_plays_on(open_whole, name):
    session = open_whole(name)
    undo_and_redo(session)
    goal = session.fight.round + 1
    play_until(session, lambda: session.fight.round >= goal)
    assert not complaints(session)


@pytest.mark.parametrize("ground", ["", "map 8x6 seed 3"], ids=["no-map", "map"])
@pytest.mark.parametrize("name", COPIES)
def test_the_app_plays_a_whole_fight_on_a_copied_ruleset(folder, name, ground):
    session = saves.open_fight(folder / "encounters" / f"{name}.toml").session
    ready_made = read(folder / "rulesets" / name / "combatants.toml")["combatant"]
    play(session, f"dice auto\nadd {ready_made[2]['name']} side=players\nadd Veteran\n{ground}")
    play(session, "app side players\napp side enemies\ngo")
    assert session.fight.result
    assert session.fight.last_harm


@pytest.mark.parametrize("name", COPIES)
def test_random_play_on_a_copied_ruleset_breaks_nothing(folder, name, tmp_path):
    player = RandomPlayer(name, "typed", 1, tmp_path)
    player.session = saves.open_fight(folder / "saves" / f"{name}.toml").session
    assert player.play(60)["accepted"] > 20


@pytest.mark.parametrize("name", COPIES)
def test_a_party_on_a_copied_ruleset_keeps_its_figures(folder, name):
    kept = read(folder / "parties" / f"{name}.toml")["combatant"]
    session = fight(name, enemy("Imp"), party=True)
    for entry in kept:
        assert holds(
            enlist.entry_of(msgspec.to_builtins(who(session, entry["name"]))), filled(entry)
        )


def filled(entry):
    """An empty list in a file says no more than leaving it out."""
    return {key: value for key, value in entry.items() if value != []}


def test_every_name_that_a_ruleset_could_use_is_still_known(folder):
    for name in COPIES:
        rulesets.named(name)
    known = {"function": FUNCTIONS, "step": RUNNERS, "odds": registry.odds}
    known |= {"prepare": registry.prepare, "sheet": registry.sheet}
    for listed in read(folder / "names.toml").values():
        for kind, names in listed.items():
            assert not [name for name in names if name not in known[kind]]


# The rest of the folder


@pytest.mark.parametrize("name", [*COPIES, *(name.removeprefix("my-") for name in COPIES)])
def test_every_library_entry_joins_a_fight_whole(folder, name):
    listing = library.listing(name)
    own = [listed for listed in listing if listed.path.is_relative_to(folder)]
    assert own
    assert {listed.path for listed in own} >= set(folder.glob(f"library/{name}/*.toml"))
    for listed in own:
        entry = library.load(listed)
        (joined,) = fight(name, entry).fight.combatants
        rolled = ("initiative", "tiebreak", "ap")  # As the round opens.
        figures = {k: v for k, v in entry.items() if type(v) is int and k not in rolled}
        assert holds(enlist.entry_of(msgspec.to_builtins(joined)), figures)
        assert len(joined.weapons) >= len(entry.get("weapons", ()))


def test_a_kept_content_pack_is_still_read(folder):
    assert compcon.Packs([]).find("npc_features", "gun")["name"] == "Twin Lance"


def test_an_encounter_opens_with_its_house_rule_map_and_role(folder):
    session = saves.open_fight(folder / "encounters" / "ambush.toml").session
    play(session, "turn Ada\ndo scan at Imp\nexpect Ada quick 2\nexpect Imp hex D2")
    assert session.fight.map == [".t#.", "..~."]
    assert session.rules.file.roles[who(session, "Imp").role].caution == 2


def test_the_library_and_the_party_join_a_new_fight(folder):
    session = fight("lancer", enemy("Imp"), party=True)
    play(session, "expect Ada heat 1\nadd Picket\nturn Ada\ndo skirmish at Picket\nhit 1")
    assert "Picket flare" in offers(session)
    unit = library.load(library.find("mwii", "Lamplighter LMP-1"))
    play(fight("mwii", unit), "expect Lamplighter LMP-1 armor.ct 20")


def test_settings_and_oracle_tables_are_read(folder):
    chosen = settings.load()
    assert (chosen.theme, chosen.keys["undo"]) == ("light", ["u", "ctrl+z"])
    assert oracle.load().tables["loot"].rows[0].weight == 3


def test_every_step_that_a_save_may_hold_is_still_known(folder):
    for ruleset in rulesets.available().values():
        rulesets.load(ruleset)
    assert set((folder / "steps.txt").read_text(encoding="utf-8").split()) <= RUNNERS.keys()
