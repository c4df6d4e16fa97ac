"""The game's types against its ruleset and its steps."""

from typing import get_type_hints

from playing import fight, player
from roundkeeper.engine.runtime import registry
from roundkeeper.engine.runtime.payloads import Called
from roundkeeper.games.age_of_magic.shapes import Marks, Weapon

FILE = fight("age-of-magic", player("Ann")).rules.file


def test_a_weapon_has_the_keys_and_types_of_the_rulesets_weapon_stats():
    stats = {id: float if s.halves else type(s.default) for id, s in FILE.weapon_stats.items()}
    assert get_type_hints(Weapon) == {"name": str, **stats}


def test_every_mark_of_the_ruleset_has_a_type():
    assert set(FILE.marks) <= get_type_hints(Marks).keys()


def test_every_procedure_that_the_ruleset_calls_takes_what_a_call_gives():
    lists = [one.do for part in (FILE.windows, FILE.rests, FILE.triggers) for one in part.values()]
    lists += [one.do + one.on_announce for one in FILE.actions.values()]
    lists += [one.on_apply for one in FILE.conditions.values()]
    called = {do.call for listed in lists for do in listed if do.call}
    assert {registry.STEPS[name].payload for name in called} == {Called}
