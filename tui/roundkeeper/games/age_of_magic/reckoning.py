"""An opponent's quick estimates of a blow. Harm is in hundredths of a fighter put out."""

from functools import lru_cache
from math import erfc, exp, sqrt
from typing import NamedTuple

import msgspec

from ...engine.effects import modifiers
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Fight
from . import arms, defences, rolls, strikes, wounds
from .shapes import carried

# Our own weights: being put out, a point of impairment, a stun, a stagger, and knock-back.
OUT, _IMPAIRED, _STUNNED, _STAGGERED, _KNOCKED = 100, 9, 25, 6, 2
# More dice are always a little better and the rules set no limit, so it keeps to its usual number
# unless even a hit would do less than _FEEBLE harm.
_FEEBLE, _GAMBLE = 8, 6
_DIE_MEAN, _DIE_VARIANCE = 3.5 - rolls.DIE_PRICE, 35 / 12
# Stats that change within a fight. What they do to rolls is added afterwards.
_PASSING = {"ap": 0, "initiative": 0, "tiebreak": 0, "tiredness": 0, "impairment": 0}
_FRESH = _PASSING | {"wounds": [], "struck_by": ""}
_encode = msgspec.json.Encoder().encode


class Strike(NamedTuple):
    attack: float
    damage: float
    type: str
    dice: int


class Figures:
    """The basic values of a fighter at its best, each worked out by the rules when first needed."""

    def __init__(self, rules: Rules, key: bytes) -> None:
        stats, weapons, actions, kind, settings = msgspec.json.decode(key)
        entry = {"name": "", "id": "c0", "kind": kind, "weapons": weapons, "actions": actions}
        self.who = who = msgspec.convert(entry | {"stats": stats}, Combatant)
        self.ref = ref = Referee(rules, Fight("", settings=settings, combatants=[who]))
        self.dice: int = stats["dice_count"]
        self.soak, self.pain = (rolls.build(Scope(ref, who), id).basic for id in ("soak", "pain"))
        body = wounds.resistance(ref, who, "").basic
        self.resists = {
            place: body - stats["armour"] + stats["armour_at"].get(place, stats["armour"])
            for place in rules.file.tables["aim_attack"]
        }
        soft = {at: rules.lookup("aim_damage", at) - value for at, value in self.resists.items()}
        self.weak_places = [at for at in soft if soft[at] > soft[wounds.USUAL_PLACE]]
        self._strikes: dict[tuple[str, str], Strike] = {}
        self._guards: dict[tuple[str, str], float] = {}
        self.unguarded = defences.roll(ref, who, None).basic
        held = [w["name"] for w in arms.in_hand(who) if not w["missile"]]
        self.dodge = self.guard("jump-back-dodge", "")
        self.block = max((self.guard("block", name) for name in held), default=self.unguarded)
        self.parry = max((self.guard("parry", name) for name in held), default=self.unguarded)

    def _act(self, action: str, weapon: str) -> Act:
        return Act(action, self.who.id, weapons=[weapon] if weapon else [])

    def strike(self, action: str, weapon: str) -> Strike:
        if (action, weapon) not in self._strikes:
            ref, act = self.ref, self._act(action, weapon)
            self._strikes[action, weapon] = Strike(
                strikes.attack_roll(ref, act).basic,
                strikes.damage_roll(ref, act, 0).basic,
                arms.wielded(ref, act)["type"],
                self.dice,
            )
        return self._strikes[action, weapon]

    def guard(self, action: str, weapon: str) -> float:
        if (action, weapon) not in self._guards:
            known = self.ref.rules.action(self.who, action)
            defence = self._act(action, weapon) if known else None
            self._guards[action, weapon] = defences.roll(self.ref, self.who, defence).basic
        return self._guards[action, weapon]


_figures = lru_cache(maxsize=1024)(Figures)


def figures(ref: Referee, who: Combatant) -> Figures:
    key = who.stats | _FRESH, carried(who), who.actions, who.kind, ref.fight.settings
    return _figures(ref.rules, _encode(key))


def penalty(ref: Referee, who: Combatant) -> float:
    """What wounds, pain and tiredness take off every roll now."""
    if not (who.effects or who.stats["impairment"] or who.stats["tiredness"]):
        return 0
    return modifiers.total(modifiers.applying(Scope(ref, who), "any"))


def _over(mean: float, dice: int, bound: float) -> float:
    """The chance that a roll comes to more than `bound`, by the normal curve."""
    return 0.5 * erfc((bound + 0.25 - mean) / sqrt(2 * (dice * _DIE_VARIANCE + 0.02)))


def _bands(rows: list[list[float]], mean: float, dice: int) -> list[float]:
    over = [1.0, *(_over(mean, dice, row[0]) for row in rows[:-1]), 0.0]
    return [over[index] - over[index + 1] for index in range(len(rows))]


@lru_cache(maxsize=4096)
def wound_worths(rules: Rules, pain: float, dice: int, impairment: float) -> tuple[float, ...]:
    """The harm of each level of wound, from none to fatal."""
    tables, found = rules.file.tables, [0.0]
    for _, level in tables["wound"][1:-1]:
        mean = pain + tables["pain_modifier"].get(level, 0) + dice * _DIE_MEAN
        out, stunned, staggered, *_ = _bands(tables["pain"], mean, dice)
        worse = max(0.1, impairment - tables["impairment"][level])
        found.append(
            OUT * out + _IMPAIRED * worse * (1 - out) + _STUNNED * stunned + _STAGGERED * staggered
        )
    return (*found, OUT)


@lru_cache(maxsize=4096)
def soaked(rules: Rules, worths: tuple[float, ...], soak: float, dice: int) -> tuple[float, ...]:
    """The same after a Soak."""
    rows = rules.file.tables["soak"]
    chances = list(zip(rows, _bands(rows, soak + dice * _DIE_MEAN, dice), strict=True))
    return tuple(
        sum(chance * worths[max(0, level - row[1])] for row, chance in chances)
        for level in range(len(worths))
    )


@lru_cache(maxsize=256)
def contest(lead: float, dice: int) -> tuple[float, float]:
    """The chance to hit with this mean lead, and the mean margin of a hit."""
    chance, spread = _over(lead, dice, 0), sqrt(dice * _DIE_VARIANCE + 0.02)
    if chance < 0.005:
        return 0, 0
    return chance, lead + spread * 0.4 * exp(-0.5 * ((lead - 0.25) / spread) ** 2) / chance


class Victim(NamedTuple):
    figures: Figures
    penalty: float
    impairment: float
    soaks: bool


@lru_cache(maxsize=16_384)
def _hurt(victim: Victim, pain: float, damage: float, dice: int) -> float:
    """Of a hit whose damage is on average this far over resistance."""
    own, rules = victim.figures, victim.figures.ref.rules
    worths = wound_worths(rules, own.pain + victim.penalty + pain, own.dice, victim.impairment)
    if victim.soaks:
        worths = soaked(rules, worths, own.soak + victim.penalty, own.dice)
    found = float(_KNOCKED)
    for index, row in enumerate(rules.file.tables["wound"][:-1]):
        if (chance := _over(damage, dice + 1, row[0])) < 0.005:
            break
        found += chance * (worths[index + 1] - worths[index])
    return found


@lru_cache(maxsize=16_384)
def blow(
    strike: Strike, penalty: float, edge: float, victim: Victim, aim: str
) -> tuple[float, float]:
    """A blow's harm and its chance. `edge` is all else that is added to it, less the defence."""
    own, tables = victim.figures, victim.figures.ref.rules.file.tables
    lead = strike.attack + penalty + edge + tables["aim_attack"][aim]
    chance, margin = contest(lead + (strike.dice - own.dice) * _DIE_MEAN, strike.dice + own.dice)
    if not chance:
        return 0, 0
    damage = strike.damage + penalty + tables["aim_damage"][aim] - own.resists[aim]
    damage += strike.dice * _DIE_MEAN + margin * tables["figures"]["damage_per_point"]
    pain = tables["pain_modifier"].get(strike.type, 0) + tables["pain_modifier"].get(aim, 0)
    return chance * _hurt(victim, pain, round(damage), strike.dice), chance


class Blow(NamedTuple):
    harm: float = 0
    chance: float = 0
    aim: str = wounds.USUAL_PLACE
    dice: int = 0


@lru_cache(maxsize=16_384)
def best_blow(strike: Strike, penalty: float, edge: float, victim: Victim) -> Blow:
    """The same with the best aim and dice. Another aim must be clearly better than the usual."""
    own, usual = victim.figures, wounds.USUAL_PLACE
    best = Blow(*blow(strike, penalty, edge, victim, usual), usual, strike.dice)
    bar = 1.05 * best.harm
    for aim in own.weak_places if best.chance > 0.3 else ():
        harm, chance = blow(strike, penalty, edge, victim, aim)
        if harm > bar:
            best, bar = Blow(harm, chance, aim, strike.dice), harm
    if best.harm < _FEEBLE * best.chance and strike.dice < _GAMBLE:
        return best_blow(strike._replace(dice=_GAMBLE), penalty, edge, victim)
    return best
