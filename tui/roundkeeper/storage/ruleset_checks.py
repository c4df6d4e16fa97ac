"""Checks a ruleset whole before anyone plays it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from .. import games
from ..engine.base.errors import BadFile, unknown
from ..engine.base.loading import salvage
from ..engine.base.text import match, slug
from ..engine.checking import audit
from ..engine.checking.findings import Finding
from ..engine.checking.places import spoken
from ..engine.editing import enlist
from ..engine.ruleset.catalogue import contents, set_aside, weapons_among
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import RulesetFile
from ..engine.state.fight import Fight
from . import places
from .files import read_toml
from .layers import Tables, lines
from .ruleset_files import COMBATANTS, ROLES, USUAL_ROLES, is_ours, read

_NAMING = ("action", "feature", "prefers")


def checked(tables: Tables, chain: list[tuple[str, Path]]) -> Rules:
    file, problems = salvage(tables.data, RulesetFile)
    module = file.procedures.module if file else ""
    if module and not match(module, games.MODULES):
        problems.append(f"procedures.module: {unknown('module', module, games.MODULES)}")
    elif file:
        file.procedures.module = match(module, games.MODULES) or ""
        games.load(file.procedures.module)
        # Our catalogue's entries need no check, but for those that house rules have changed.
        ours = places.bundled("rulesets")
        sound = {key for key, at in tables.catalogued.items() if ours in at.parents}
        sound = set() if is_ours(chain[0][1]) else sound
        own = contents(file, tables.catalogued.keys() - sound)
        catalogue = set_aside(file, contents(file, sound))
        catalogue.weapons = weapons_among(sound)
        rules, found, findings = audit.ruleset(file, catalogue)
        # A key that could not be read is not then reported as wrong in some other way.
        unread = {problem.partition(": ")[0] for problem in problems if ": must be" in problem}
        unread |= {key for key in ("name", "kinds") if key not in tables.data and problems}
        problems += [one for one in found if one.partition(": ")[0] not in unread]
        if not problems:
            whole = msgspec.structs.replace(file)
            rules.open_catalogue()
            problems += enlist.summoned(Referee(rules, Fight("")), whole, "")
            file.features = whole.features
        catalogue.weapons = weapons_among(tables.catalogued)
        if own and not problems:
            rules = Rules(file, set_aside(file, own, catalogue))
        for one in _standing(findings, problems, tables, chain, file.procedures.module):
            origin = tables.origin(str(one))
            (tables.problems if one.refuses else tables.warnings).append((origin, str(one)))
            rules.unless_named[f"{origin}: {one}"] = one.unless_named
        rules.warnings = lines(tables.warnings)
    for problem in problems:
        tables.blame(problem)
    tables.refuse_if_wrong()
    return rules


def _standing(
    findings: list[Finding],
    problems: list[str],
    tables: Tables,
    chain: list[tuple[str, Path]],
    module: str,
) -> list[Finding]:
    """Those that are the author's to mend, and that no other file or mistake explains."""
    ours, told = places.bundled("rulesets"), slug("\n".join(problems))
    wrong = [problem.partition(": ")[0] for problem in problems if ": must be" in problem]
    wrong = [place.rpartition(".")[0] for place in wrong]
    our_own = is_ours(chain[0][1])
    findings = [
        one
        for one in findings
        if (our_own or ours not in tables.origin(str(one)).resolve().parents)
        and not (one.unless_named and f"'{one.unless_named}'" in told)
        and not any(f"{one.place}.".startswith(f"{place}.") for place in wrong)
    ]
    if not any(one.unless_named for one in findings):
        return findings
    named = _named_beside(chain)
    # What a game's own ruleset has, its procedures may read.
    usual = read([("", ours / module.replace("_", "-"))]) if module else Tables(ours)
    words = spoken(usual.data)

    def is_read(one: Finding) -> bool:
        keys = tuple(map(slug, one.place.split(".")))
        by_game = (
            keys in usual.origins if keys[-1] == one.unless_named else one.unless_named in words
        )
        return by_game or (one.unless_named in named and not (keys[0] == "tables" and keys[2:]))

    return [one for one in findings if not (one.unless_named and is_read(one))]


def _named_beside(chain: list[tuple[str, Path]]) -> set[str]:
    """The words in the rules of its ready-made combatants, and the tags that roles prefer."""
    found: list[object] = []
    for file in (*(path / COMBATANTS for _, path in chain), USUAL_ROLES, places.home() / ROLES):
        with suppress(BadFile):
            data = read_toml(file)
            listed = data.get("combatant")
            for table in listed if isinstance(listed, list) else data.values():
                keys = table.items() if isinstance(table, dict) else ()
                found += [one for key, one in keys if slug(key).startswith(_NAMING)]
    return spoken(found)
