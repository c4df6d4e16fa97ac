"""What a turn's plan will leave, and the weapons of a volley, in games that tell of these."""

from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.registry import SheetLine
from ..state.fight import Act, Combatant
from ..state.questions import WeaponLine
from . import choices
from .prospects import Prospect


def outcome(ref: Referee, who: Combatant, act: Act | None = None) -> list[SheetLine]:
    """Short items, such as its heat. `act` is one that is being considered."""
    tell = registry.plan.get(ref.rules.file.procedures.module)
    return tell(ref, who, act) if tell else []


def weapons(one: Prospect) -> dict[str, WeaponLine]:
    """For each weapon that the act may use. Nothing, unless it is a volley at one target."""
    ref = one.scope.ref
    attack = ref.rules.file.attacks.get(one.rule.spec.attack)
    tell = registry.weapon_lines.get(attack.step) if attack else None
    if tell is None or len(set(one.act.targets)) != 1 or not ref.find(one.act.target):
        return {}
    return tell(ref, one.act, [name for name, why in choices.weapons(one).items() if not why])


def groups(lines: dict[str, WeaponLine]) -> dict[str, list[str]]:
    """The sets that one key picks, each of weapons that have a shot."""
    able = {name: line for name, line in lines.items() if not line.held}
    found = {"all": list(able)} if able else {}
    for name, line in able.items():
        for group in line.groups:
            found.setdefault(group, []).append(name)
    return found
