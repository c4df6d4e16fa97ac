"""What could come next on a line that is being typed."""

import re

from ..engine import DURATIONS, FACINGS, WITS, BadFile, Referee, fold, slug
from .grammar import VERBS
from .runner import OTHERS
from .words import quote

_PREFIX = re.compile(r"\s*((force|refuse)\s+)*", re.IGNORECASE)
_NAMES_OF_THINGS = ("zone", "objective", "scenario", "setting")


def usages() -> dict[str, tuple[str, str]]:
    return {name: (verb.usage, verb.about) for name, verb in VERBS.items()} | OTHERS


def usage(line: str) -> str:
    found = usages().get(slug(next(iter(_PREFIX.sub("", line, count=1).split()), "")))
    return " · ".join(found) if found else ""


def _starts_with_a_name(verb: str) -> bool:
    return usage(verb).startswith(f"{verb} NAME") and verb not in _NAMES_OF_THINGS


def _of_the_oracle(verb: str) -> list[str]:
    from ..solo import oracle

    try:
        known = oracle.load()
    except BadFile:
        return []  # Entering the line says what is wrong with the file.
    return list(known.odds if verb == "ask" else known.tables)


def _wanted(ref: Referee, before: str) -> list[str]:
    """The words that may follow `before`, which holds only whole words."""
    file = ref.rules.file
    verb, _, rest = fold(before).partition(" ")
    names = [who.name for who in ref.fight.combatants]
    last = fold(before).rpartition(" ")[2]
    named = [
        who for who in ref.fight.combatants if rest.replace('"', "").startswith(fold(who.name))
    ]
    who = max(named, key=lambda one: len(one.name), default=ref.active)
    just_named = who is not None and rest.replace('"', "") == fold(who.name)
    known = ref.rules.actions_of(who) if who else {}
    if not verb:
        return list(usages())
    if last == "with" or (last == "and" and " with " in before):
        return [weapon["name"] for weapon in who.weapons] if who else []
    if last in ("at", "and", "of", "from", "toward") or (_starts_with_a_name(verb) and not rest):
        return names
    if last == "facing":
        return list(FACINGS)
    if last == "side" and verb in ("app", "table"):
        return [who.side for who in ref.fight.combatants]
    if last == "until":
        return list(DURATIONS)
    if verb in ("do", "declare", "plan", "cancel") and (rest in ("", "free") or last.endswith(",")):
        return [id for id, rule in known.items() if rule.on_turn]
    if last in ("has", "lacks") or (verb == "effect" and just_named):
        return [id for id, condition in file.conditions.items() if condition.listed]
    if just_named and who:
        return {
            "react": [id for id, rule in known.items() if rule.windows or not rule.on_turn],
            "prompt": [id for id, rule in known.items() if rule.windows or rule.offers],
            "feature": [*(one.id for one in who.features), *file.features],
            "clear": [effect.name for effect in who.effects],
            "set": [
                *file.stats,
                *ref.rules.pools_of(who),
                "name",
                "side",
                "notes",
                "hidden",
                "arrives",
            ],
            "expect": ["has", "lacks", *file.stats, *ref.rules.pools_of(who)],
            "rest": list(file.rests),
            "pair": names,
            "role": [*file.roles, "usual"],
            "wits": list(map(str, WITS)),
        }.get(verb, [])
    if verb in ("damage", "hit", "heal") and last[-1:].isdigit():
        critical = verb == "hit" and "critical" in file.marks
        return [*file.damage.types, *["critical"] * critical]
    if verb in ("ask", "draw") and not rest:
        return _of_the_oracle(verb)
    lone = {
        "dice": ["off", "typed", "auto", "players"],
        "paint": [*ref.rules.terrain],
        "setting": [*file.settings],
        "scenario": [*file.scenarios],
    }
    return lone.get(verb, []) if not rest else []


def completions(ref: Referee, line: str) -> list[tuple[str, str]]:
    """Each word that fits, with the line as it would be once that word is finished."""
    prefix = _PREFIX.match(line)
    start = prefix.end() if prefix else 0
    later = [found.end() for found in re.finditer(r"\s+", line) if found.end() > start]
    # A name may hold spaces, so the unfinished part can begin at any word: the longest wins.
    for at in [start, *later][-8:]:
        typed = fold(line[at:].lstrip('"')) + " " * (line[at:].endswith(" "))
        fitting = [
            word
            for word in dict.fromkeys(_wanted(ref, line[start:at]))
            if fold(word).startswith(typed)
        ]
        if fitting:
            return [(word, f"{line[:at]}{quote(word)} ") for word in fitting]
    return []
