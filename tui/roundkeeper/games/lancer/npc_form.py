"""Registers the NPC builder, with the choices that its form offers."""

from collections.abc import Mapping
from typing import Any

from ...engine.ruleset.rules import Rules
from ...engine.runtime.builders import BUILDERS, Build, Builder, Entry, Field


# A fight with no built NPC in it does not wait for the reader of packs to load.
def _make(rules: Rules, build: Build, stats: Mapping[str, Any]) -> Entry:
    from . import npc_builds

    return npc_builds.make(rules, build, stats)


def _fields(rules: Rules, build: Build) -> list[Field]:
    from . import npc_choices

    return npc_choices.fields(rules, build)


BUILDERS["lancer.npc"] = Builder("class", "NPC from a class", _make, _fields, for_enemies=True)
