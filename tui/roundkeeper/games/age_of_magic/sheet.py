"""A character's record sheet: what weighs on it first, then its figures as they stand now."""

from ...engine.base.text import show, signed
from ...engine.combat.rolls import in_words
from ...engine.effects import modifiers
from ...engine.formulas.calls import function
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import SheetLine
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from . import defences, resisting, rolls, strikes
from .shapes import Weapon, carried

_OPENING = {"Init": "initiative", "AP": "ap"}
_ROLLS = {"Soak": "soak", "Pain": "pain", "Knock": "knock_back"}
_DODGES = {"Side-step": "side-step-dodge", "Jump back": "jump-back-dodge"}
_SCORES = ("st", "co", "pe", "wp", "combat")
_COLUMNS = ("AP", "Att", "Blk", "Par", "Dmg")
_CELL = 5


@registry.sheet("age-of-magic.sheet")
def _sheet(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    stats, scope = who.stats, Scope(ref, who)
    hurt = [
        (level, "warn" if level in ("scratch", "light") else "bad") for level in stats["wounds"]
    ]
    basics = {name: modifiers.total(modifiers.applying(scope, id)) for name, id in _OPENING.items()}
    basics |= {name: rolls.build(scope, kind).basic for name, kind in _ROLLS.items()}
    if stats["casting"]:
        basics["Cast"] = rolls.build(scope, "cast").basic
    guards = {"Standing": defences.roll(ref, who, None).basic} | {
        name: defences.roll(ref, who, Act(id, who.id)).basic for name, id in _DODGES.items()
    }
    resists = {place: resisting.of(ref, who, place).resists for place in stats["armour_at"]}
    body = {"elsewhere" if resists else "all over": resisting.of(ref, who, "").resists}
    load = ref.rules.lookup("load", stats["load"])
    scores = {ref.rules.stat_name(id): stats[id] for id in _SCORES} | stats["skills"]
    return [
        *_flow("Wounds", hurt or [("none", "good")], width),
        *(_flow("Rolls", weighing, width) if (weighing := _weighing(scope, who)) else ()),
        *(_flow("Load", [(f"{signed(load)} on CO rolls", "plain")], width) if load else ()),
        *_flow("Defend", _figures(guards), width),
        *_flow("Resist", _figures(resists | body), width),
        *_weapons(ref, who, width),
        *_flow("Basic", _figures(basics | {"Dice": stats["dice_count"]}), width),
        *_flow("Scores", [(text, "dim") for text, _ in _figures(scores)], width),
    ]


def _weighing(scope: Scope, who: Combatant) -> SheetLine:
    """What is on every roll and why. The figures below include it."""
    applied, found = modifiers.applying(scope, "any"), SheetLine()
    if total := modifiers.total(applied):
        found.append((f"{signed(total)} on all:", "bad" if total < 0 else "good"))
    found += [(in_words(one), "plain") for one in applied]
    return found


@function("on_every_roll")
def _on_every_roll(scope: Scope) -> float:
    return modifiers.total(modifiers.applying(scope, "any"))


def _figures(values: dict[str, float]) -> SheetLine:
    return [(f"{name} {show(value)}", "plain") for name, value in values.items()]


def _flow(heading: str, pieces: SheetLine, width: int) -> list[SheetLine]:
    indent = 7
    lines: list[SheetLine] = [[(heading.ljust(indent), "title")]]
    for text, tone in pieces:
        if len(lines[-1]) > 1:
            if sum(len(piece) for piece, _ in lines[-1]) + 2 + len(text) > width:
                lines.append([(" " * indent, "plain")])
            else:
                lines[-1].append(("  ", "plain"))
        lines[-1].append((text, tone))
    return lines


def _weapons(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    longest = max((len(weapon["name"]) for weapon in carried(who)), default=0)
    room = max(6, min(longest, 20, width - _CELL * len(_COLUMNS) + 2))
    lines: list[SheetLine] = [[("Weapon".ljust(room), "title"), (_cells(_COLUMNS), "dim")]]
    for weapon in carried(who):
        state = "lodged" if weapon["lodged_in"] else "" if weapon["ready"] else "not ready"
        name = weapon["name"] if len(weapon["name"]) <= room else weapon["name"][: room - 1] + "…"
        row = name.ljust(room) + _cells(_values(ref, who, weapon))
        lines.append([(row, "dim" if state else "plain")])
        about = "shield" if weapon["shield"] else weapon["type"]
        about += f" ↔{weapon['range']}" * bool(weapon["range"])
        if len(row) + len(f"  {about}  {state}") <= width:
            lines[-1] += [(f"  {about}", "dim"), (f"  {state}".rstrip(), "warn")]
        elif state:
            lines.append([(f"  {state}", "warn")])
    return lines


def _cells(texts: tuple[str, ...]) -> str:
    return "".join(text.rjust(_CELL) for text in texts)[2:]


def _values(ref: Referee, who: Combatant, weapon: Weapon) -> tuple[str, ...]:
    def use(action: str) -> Act:
        return Act(action, who.id, weapons=[weapon["name"]])

    ap = attack = damage = block = parry = "-"
    if not weapon["shield"]:
        strike = use("stand-and-attack")
        ap, attack = show(weapon["ap"]), show(strikes.attack_roll(ref, strike).basic)
        damage = show(strikes.damage_roll(ref, strike, 0).basic)
    if not (weapon["unarmed"] or weapon["missile"]):
        block, parry = (show(defences.roll(ref, who, use(id)).basic) for id in ("block", "parry"))
    return ap, attack, block, parry, damage
