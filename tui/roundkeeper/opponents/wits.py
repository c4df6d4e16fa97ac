"""How green and veteran opponents differ from regular ones. The weights are ours."""

from msgspec.structs import replace

from ..engine.runtime.referee import Referee
from ..engine.runtime.scope import Scope
from ..engine.schema.tactics import Focus, Role
from ..engine.state.fight import Combatant
from . import strength

# The manners in which a veteran may play a turn. Another names the foe that it goes for.
USUAL, WARY, BOLD = "usual", "wary", "bold"
_AT = "at "
# It leaves the wounded and the dangerous alone, for whoever is big and near.
_GREEN = Focus(near=3, weak=-0.5, dangerous=0)
_SINGLED_OUT, _BEATEN = 100, 0.1


def by_wits(who: Combatant | None, green: float, regular: float, veteran: float) -> float:
    level = who.wits if who else "regular"
    return regular if level == "regular" else green if level == "green" else veteran


def at(foe: Combatant) -> str:
    return _AT + foe.id


def _manner(ref: Referee, who: Combatant) -> str:
    return turn.manner if (turn := ref.turn) and turn.who == who.id else ""


def in_words(ref: Referee, manner: str) -> str:
    if manner.startswith(_AT):
        return f"looks ahead, and goes for {ref.name(manner.removeprefix(_AT))}"
    return {WARY: "looks ahead, and takes care", BOLD: "looks ahead, and presses on"}.get(
        manner, ""
    )


def _marked(ref: Referee, who: Combatant, friends: list[Combatant]) -> float:
    """How many times its fair share of the foes' attacks it is likely to draw."""
    lures = [
        ((strength.arms(ref, one).power + 0.5) / strength.toughness(ref, one)) ** 3
        for one in (who, *friends)
    ]
    return len(lures) * lures[0] / sum(lures)


def tempered(ref: Referee, who: Combatant, role: Role, friends: list[Combatant]) -> Role:
    if who.wits == "green":
        return replace(role, caution=0, guard=0, focus=_GREEN)
    scope, veteran, manner = Scope(ref, who), ref.rules.file.tactics.veteran, _manner(ref, who)
    caution = (role.caution + scope(veteran.caution)) * _marked(ref, who, friends)
    press = role.press * scope(veteran.press)
    if manner == WARY:
        caution, press = 3 * caution + 1, press / 3
    elif manner == BOLD:
        caution, press = 0, press * 2
    return replace(role, caution=caution, press=press, guard=role.guard + scope(veteran.guard))


def draw(ref: Referee, who: Combatant, foe: Combatant) -> float:
    """Scales how much a veteran wants this target."""
    if _manner(ref, who) == at(foe):
        return _SINGLED_OUT
    wanted = max(_BEATEN, float(Scope(ref, who, foe)(ref.rules.file.tactics.veteran.target)))
    quarry = any(one.defeat == foe.id for one in ref.fight.objectives)
    return wanted * _BEATEN if strength.flight(foe) and not quarry else wanted
