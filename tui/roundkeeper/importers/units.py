"""A MegaMek unit file of either kind."""

from ..engine.ruleset.rules import Rules
from ..storage import files
from . import blk, mtf
from .found import Found
from .sources import Source


def is_mech(source: Source) -> bool:
    return source.path.suffix.lower() == ".mtf"


def name_in(source: Source) -> str:
    with files.blaming(source.path):
        return (mtf.name_in if is_mech(source) else blk.name_in)(source.text())


def read(source: Source, rules: Rules) -> Found:
    with files.blaming(source.path):
        found = (mtf.unit_of if is_mech(source) else blk.unit_of)(source.text(), rules)
    if "\ufffd" in found.entry["name"]:
        found.warnings.append("its name has letters that cannot be read; save the file as UTF-8")
    return found
