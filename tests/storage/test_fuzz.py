"""Seeded nonsense for each reader: it must work, or give one of our own errors."""

import copy
import os
import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w

from playing import ROOT
from random_player import NAMES, RULESETS, RandomPlayer
from roundkeeper.engine.base import dice
from roundkeeper.engine.base.errors import Mistake, RoundkeeperError
from roundkeeper.engine.formulas.calls import FUNCTIONS
from roundkeeper.engine.runtime.scope import Scope
from roundkeeper.engine.session import Session
from roundkeeper.engine.views import readout
from roundkeeper.script.completion import completions, usages
from roundkeeper.script.runner import run_line
from roundkeeper.script.words import quote
from roundkeeper.storage import encounters, saves

ROUNDS = int(os.environ.get("FUZZ", "1"))
ODD_WORDS = ["0", "1", "3", "-2", "0.5", "1000000", "9" * 400, "nan", "2d6", "C2", "a.b", "max."]
ODD_WORDS += ['"', '""', "'", ",", "=", "#", "\x1b[2J", "\ud800", "²", "{", "{hp}", "\\", "龍"]
ODD_VALUES = [0, -1, 2.5, 10**6, 10**30, True, "", "x", "2d6", "{", [], [1], ["x"], [[]], [{}], {}]
ODD_VALUES += [{"x": 1}, {"x": {}}, float("nan"), tomllib.loads("a = 2020-01-01")["a"]]


def test_dice():
    luck, good = random.Random(1), 0
    pieces = ["d", "D", "k", "kh", "kl", "+", "-", " ", "%", ".", "0", "1", "2", "6", "99", "²"]
    for _ in range(20_000 * ROUNDS):
        with suppress(Mistake):
            parsed = dice.parse("".join(luck.choices(pieces, k=luck.randint(1, 6))))
            assert dice.parse(str(parsed)) == parsed
            good += 1
    assert good > 500


@pytest.mark.parametrize("ruleset", RULESETS)
def test_expressions(ruleset, tmp_path):
    player = RandomPlayer(ruleset, "off", 1, tmp_path)
    luck, ref = player.luck, player.session.ref
    atoms = ["me", "target", "action", "weapon", "pair", "1", "0", "-2.5", "'x'", "[]", "me.name"]
    atoms += [*list(ref.rules.file.stats)[:5], *map(repr, list(ref.rules.file.conditions)[:3])]
    signs = ["+", "-", "*", "/", "//", "%", "<", "==", "in", "and", "or", "if 1 else", "**", "."]

    def expression(depth):
        shape = luck.randrange(3) if depth else 0
        if shape == 1:
            return f"({expression(depth - 1)} {luck.choice(signs)} {expression(depth - 1)})"
        if shape == 2:
            given = [expression(depth - 1) for _ in range(luck.randrange(4))]
            return f"{luck.choice(sorted(FUNCTIONS))}({', '.join(given)})"
        return luck.choice(atoms)

    good = 0
    for _ in range(3000 * ROUNDS):
        with suppress(RoundkeeperError):
            Scope(ref, *ref.fight.combatants[:2])(expression(3))
            good += 1
    assert good > 500


@pytest.mark.parametrize("ruleset", RULESETS)
def test_script_lines(ruleset, tmp_path):
    good = 0
    for seed in range(4 * ROUNDS):
        player = RandomPlayer(ruleset, ("off", "typed", "auto")[seed % 3], seed, tmp_path)
        luck, file = player.luck, player.session.rules.file
        keywords = sorted({*re.findall(r"[a-z-]+=?", " ".join(u for u, _ in usages().values()))})
        ids = [*file.actions, *file.stats, *file.conditions, *(f"{id}=" for id in file.facts)]
        for _ in range(500):
            if luck.random() < 0.1:
                player.step()
            kinds = luck.choices([ODD_WORDS, keywords, ids, list(map(quote, NAMES))], k=3)
            words = [luck.choice(list(usages())), *map(luck.choice, kinds[: luck.randrange(4)])]
            if luck.random() < 0.5 and player.session.fight.combatants:
                words = luck.choice([player.any_play, player.any_edit])().split()
                words[luck.randrange(len(words))] = luck.choice(kinds[0])
            line = " ".join(words)
            try:
                completions(player.session.ref, line)
                run_line(player.session, line)
                good += 1
            except RoundkeeperError:
                pass
            except Exception as error:
                pytest.fail(f"{line[:200]!r} (seed {seed}): {error!r}")
        player.save.write_text(saves.dump(player.session.history), encoding="utf-8")
        assert saves.open_fight(player.save).session.question == player.session.question
    assert good > 100


def places_in(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


def spoiled(data, luck):
    data = copy.deepcopy(data)
    holder, key = luck.choice(list(places_in(data)))
    holder[key] = copy.deepcopy(luck.choice(ODD_VALUES))
    return data, f"{key} = {holder[key]!r}"


def look_at(session):
    session.options()
    for who in session.fight.combatants:
        (
            readout.sheet(session.ref, who, 76),
            readout.gauge(session.ref, who),
            readout.notes(session.ref, who),
        )
    saves.dump(session.history)


@pytest.mark.parametrize("example", sorted(path.name for path in (ROOT / "saves").glob("*.toml")))
def test_encounters_with_one_odd_value(example):
    data = tomllib.loads((ROOT / "saves" / example).read_text(encoding="utf-8"))
    luck, refused = random.Random(1), 0
    for _ in range(60 * ROUNDS):
        some = data | {"combatant": luck.sample(data["combatant"], 2)}
        odd, what = spoiled(some, luck)
        try:
            look_at(Session(*encounters.read(Path("odd.toml"), odd)))
        except RoundkeeperError:
            refused += 1
        except Exception as error:
            pytest.fail(f"{what}: {error!r}")
    assert refused


@pytest.mark.parametrize("ruleset", RULESETS)
def test_saves_with_one_odd_value(ruleset, tmp_path):
    player, refused = RandomPlayer(ruleset, "typed", 3, tmp_path), 0
    for _ in range(40 * ROUNDS):
        player.step()
        odd, what = spoiled(tomllib.loads(saves.dump(player.session.history)), player.luck)
        (path := tmp_path / "odd.toml").write_text(tomli_w.dumps(odd), encoding="utf-8")
        try:
            look_at(saves.open_fight(path).session)
        except RoundkeeperError:
            refused += 1
        except Exception as error:
            pytest.fail(f"{what}: {error!r}")
    assert refused
