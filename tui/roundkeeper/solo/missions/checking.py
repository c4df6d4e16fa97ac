"""Finds the mistakes in a file of missions before a mission is asked for."""

from pathlib import Path

from ...engine.base.errors import Mistakes
from ...storage import files, rulesets
from ...storage.drafts import Draft
from . import tables, troops


def check(path: Path) -> bool:
    """False if no game reads the file as its missions."""
    readers = [game for game in rulesets.available() if tables.is_read(game, path)]
    for game in readers:
        known, ref, mistakes = tables.load(game), Draft(game).ref, Mistakes()
        for id, force in known.forces.items():
            for unit in [*force.leaders, *force.units]:
                with mistakes.at(f"forces.{id}, in {game}"):
                    troops.troop(ref, troops.entry_of(ref, unit))
        for ward in known.wards:
            with mistakes.at(f"wards, in {game}"):
                troops.troop(ref, troops.entry_of(ref, ward))
        with files.blaming(path):
            mistakes.refuse()
    return bool(readers)
