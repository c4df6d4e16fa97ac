"""Checks a twist that a file or the oracle gives, and sets it to happen."""

from ..base import bounds
from ..base.errors import Mistake, Mistakes
from ..base.text import clean, clean_name, fold, whole
from ..grid import hexes
from ..maps import hazards, routes
from ..runtime.referee import Referee
from ..schema.features import Feature
from ..schema.instructions import Instruction
from ..schema.traits import Trigger
from ..schema.twists import Twist
from . import enlist, map_edits

MOST = 50
_WIDEST = 12
_LONGEST = 1000


def check(ref: Referee, twist: Twist) -> None:
    """Put it in our spelling. The `Mistake` that it raises has a line for each thing wrong."""
    mistakes = Mistakes()
    with mistakes:
        twist.text = clean(twist.text, "text", 500)
        twist.name = clean_name(twist.name or "Twist", "its name")
        twist.side = twist.side and fold(clean_name(twist.side, "the side"))
    for key, least, most in (
        ("round", 1, _LONGEST),
        ("lasts", 0, _LONGEST),
        ("time_left", 0, _LONGEST),
        ("spreads", 0, _WIDEST),
        ("within", 0, _WIDEST),
    ):
        with mistakes:
            whole(getattr(twist, key) or 0, key, least, most)
    with mistakes:
        twist.hex = twist.hex and hexes.name(routes.on_map(ref, twist.hex))
    with mistakes:
        twist.terrain = twist.terrain and map_edits.terrain_named(ref, twist.terrain)
        twist.over = [map_edits.terrain_named(ref, word) for word in twist.over]
        twist.leaves = {
            map_edits.terrain_named(ref, was): map_edits.terrain_named(ref, then)
            for was, then in twist.leaves.items()
        }
    mistakes.add(*_idle_keys(twist), *_faults_in_rules(ref, twist))
    with mistakes.at("joins"):
        if len(twist.joins) > bounds.COMBATANTS:
            raise Mistake(f"a fight holds at most {bounds.COMBATANTS} combatants; list fewer")
        for entry in twist.joins:
            enlist.build(ref, entry)
    mistakes.refuse()


def _idle_keys(twist: Twist) -> list[str]:
    """Keys that would do nothing, for want of another."""
    placed = twist.hex or (twist.who == "one" and twist.within is not None)
    wants = (
        (("over", "spreads", "terrain", "leaves"), placed, 'an area; add a line like hex = "C4"'),
        (("do", "rules"), placed or twist.who, 'someone to catch; add a hex, or who = "everyone"'),
        (("spreads", "terrain", "rules"), twist.lasts, "time; add a line like lasts = 2"),
        (("joins",), twist.side, 'a side; add a line like side = "weaker"'),
    )
    found = [
        f"{key} needs {what}"
        for keys, given, what in wants
        for key in keys
        if getattr(twist, key) and not given
    ]
    if not twist.lasts and set(twist.strikes) - {"start"}:
        found.append("strikes needs time; add a line like lasts = 2")
    if twist.hex and twist.who:
        found.append("it has both a hex and a who; take one of them out")
    return found


def _faults_in_rules(ref: Referee, twist: Twist) -> list[str]:
    from ..checking import audit  # Most launches have nothing to check.

    found, id = [], hazards.lent(twist).id
    if twist.rules:
        twist.rules.name = twist.rules.name or twist.name
        if twist.rules.conditions:
            return ["rules: only a ruleset has conditions; move them to one"]
        found += audit.feature(ref.rules, "rules", twist.rules, id)
    if twist.do or twist.when is not True:
        do = twist.do or [Instruction(say=twist.name)]
        rule = Feature(triggers=[Trigger(on="round-end", when=twist.when, do=do)])
        said = audit.feature(ref.rules, "", rule, id)
        found += [line.replace("triggers[1].", "").lstrip(".") for line in said]
    return found


def add(ref: Referee, twist: Twist) -> None:
    if len(ref.fight.twists) >= MOST:
        raise Mistake(f"a fight holds at most {MOST} twists at once; end some of their zones")
    check(ref, twist)
    ref.fight.twists.append(twist)
