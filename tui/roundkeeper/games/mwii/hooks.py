"""The points at which MWII asks for modifiers or raises events, and sums made at them."""

import math
from collections.abc import Sequence

import msgspec

from ...engine.combat import rolls
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.ruleset.hooks import GAMES, TIMES, Declared, Hook, Reads
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act

_SCALED = ("", TIMES)


def _roll(about: str, own_action: bool = False) -> Hook:
    return Hook(about, rolled=True, own_action=own_action)


def _sum(about: str, own_action: bool = False) -> Hook:
    return Hook(about, _SCALED, own_action=own_action)


HOOKS = {
    "volley": _roll("The number that every weapon of `me` needs to hit `target`", True),
    "weapon": _roll("The number that `weapon` needs to hit `target`", True),
    "physical": _roll("The number that a physical attack needs to hit `target`", True),
    "range": Hook("Hexes added to each range band of `weapon`", own_action=True),
    "cluster": _roll("The roll for how many missiles of `weapon` hit `target`", True),
    "location": Hook("The roll for where `me` hits `target`", (), rolled=True),
    "damage": _sum("The damage of `weapon`, or of each of its missiles", True),
    "physical-damage": _sum("The damage of a physical attack", True),
    "taken": _sum("Each hit that `me` takes from `target`"),
    "transfer": _sum("Damage that passes inward from a location as `me` loses it"),
    "critical": _roll("The roll for the criticals that `me` does to `target`"),
    "critical-taken": Hook("The roll for criticals on `me`, whatever the cause"),
    "weapon-heat": _sum("The heat of a shot from `weapon`", True),
    "move-heat": _sum("The heat of a round's movement"),
    "engine-heat": _sum("The heat of a round's engine damage"),
    "heat": Hook("Any other heat that `me` makes in a round"),
    "cooling": _sum("The heat that the sinks shed in a round"),
    "walk": _sum("Walking points, before heat takes its share", True),
    "run": _sum("Running points", True),
    "jump": _sum("Jumping points", True),
    "piloting": _roll("The number that a Piloting roll needs"),
    "landing": _roll("The same, for the landing after an ejection alone"),
    "consciousness": _roll("The number needed to stay conscious or to wake"),
    "shutdown": _roll("The number needed to avoid a shutdown or to restart"),
    "hot-ammo": _roll("The number needed to keep hot ammo from exploding"),
    "feedback": _roll("The number needed to avoid PPC feedback"),
    "leadership": _roll("The number that a Leadership roll needs"),
}
EVENTS = {
    "critical-hit": "A slot of the unit's is hit, by `target`; `effect.note` is what it holds",
    "deadly-hit": "A hit is about to kill the unit's pilot",
    "mid-move": "The unit is part of the way through a move",
}
_BY_KIND = {"hp": "armor and structure", "sinks": "", "double_sinks": "", "troops": ""}
_FEATURES = (
    *("case", "clan-case", "case-ii", "ecm", "artemis-iv", "artemis-v"),
    *("xl-engine", "clan-xl-engine", "light-engine", "compact-engine", "xl-gyro", "compact-gyro"),
)
GAMES["mwii"] = Declared(HOOKS, EVENTS, Reads(features=_FEATURES, by_kind=_BY_KIND))


class Sum(msgspec.Struct, frozen=True):
    amount: int
    applied: list[Applied]

    @property
    def working(self) -> str:
        return rolls.working(self.applied)


def heard(ref: Referee, hook: str) -> bool:
    """Whether anything in this fight has a rule there. If not, asking can be skipped."""
    return hook in ref.hooked or hook in ref.rules.modifiers


def at(scope: Scope, hook: str, after: Sequence[Applied] = ()) -> list[Applied]:
    return modifiers.applying(scope, hook, after=after) if heard(scope.ref, hook) else []


def adjust(
    scope: Scope, hook: str, amount: int, types: Sequence[str] = (), after: Sequence[Applied] = ()
) -> Sum:
    """First what adds, then what multiplies, rounding up. Rules see `action.amount` and `types`."""
    if not heard(scope.ref, hook):
        return Sum(amount, [])
    act, seen = scope.act or Act("", ""), scope.holding(scope.weapon)
    marks = act.values | {"amount": amount, "types": list(types)}
    seen.act = msgspec.structs.replace(act, values=marks)
    applied = modifiers.applying(seen, hook, after=after)
    factor = math.prod(one.value for one in applied if one.unit == TIMES)
    exact = max(0, amount + modifiers.total(applied)) * max(0, factor)
    return Sum(math.ceil(round(exact, 6)), applied)


def pay(ref: Referee, applied: Sequence[Applied]) -> None:
    """What follows from the uses comes after any step that is pushed later."""
    if ref.hooked:
        ref.push(*modifiers.use(ref, applied))
