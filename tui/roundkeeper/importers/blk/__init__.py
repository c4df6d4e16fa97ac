"""MegaMek's .blk files, as MWII vehicles and platoons."""

from ...engine.base.errors import Mistake
from ...engine.base.text import fold, printable
from ...engine.ruleset.rules import Rules
from ..found import Found, Unsupported
from ..mtf import RULESET
from . import platoons, vehicles
from .blocks import Blocks

_READERS = {"tank": vehicles.read, "infantry": platoons.read}


def name_in(text: str) -> str:
    return Blocks(text).name


def unit_of(text: str, rules: Rules) -> Found:
    blocks = Blocks(text)
    name = blocks.name
    type = blocks.needed("UnitType")[0]
    if type.lower() not in _READERS:
        raise Unsupported(name, type)
    blocks.check_whole()
    if "small_arms" not in rules.file.tables:
        raise Mistake(
            f"your copy of the ruleset has no record sheet for {name};"
            " have it extend the bundled mwii, or rename it"
        )
    entry, warnings = _READERS[type.lower()](blocks, rules)
    entry["notes"] = printable(entry["notes"])
    return Found(RULESET, entry, f"blk:{fold(name)}", list(map(printable, warnings)))
