"""The sentences of a pack's prose that we know. One counts only if all of it fits."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from ....engine.base import dice
from ....engine.base.errors import Mistake
from ..gear import DAMAGE_TYPES
from .blows import LASTING, SKILLS, Blow, Effects, Harm, Status, condition_named
from .figures import Figures

Match = re.Match[str]
_END = re.compile(r"(?<=[.!?])\s+")
# A later sentence with one of these may take back what an earlier one said.
_QUALIFIES = re.compile(
    r"\b(instead|only|unless|except|however|otherwise|but|rather|lasts?|lose[st]?|no longer|cannot"
    r"|can't|not|doesn't|don't|succe\w+|pass\w*|fail\w*|once|1/\w+|these|choose|ignores?"
    r"|this(?! weapon)|ends)\b"
)
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}
_LONGEST = 400
N = r"(\d{1,2})"
_SKILL = f"({'|'.join(SKILLS)})"
_STATUS = r"(?:impaired|slowed|immobili[sz]ed|jammed|shredded|stunned|prone|exposed)"
_AND = r"(?:,? and |, )"
_THEM = (
    r"(?:the targets?|targets|each target|all targets|they|that character"
    r"|(?:any |a |each |all )?(?:characters?|targets?) (?:hit|struck)"
    r"(?: by this (?:weapon|attack))?)"
)
_ON_HIT = r"on (?:a )?(?:successful )?hit[,:]? "
_ON_CRIT = r"on (?:a )?crit(?:ical(?: hit)?)?[,:]? "
_SAVE = rf"must (?:succeed on|succeed|pass|make) an? {_SKILL} save,? or "
_PASSED = r"on (?:a )?(?:success|successful save),? (?:they|it|the target|targets) "
_UNTIL = r" until the (start|beginning|end) of (their|its|the target's|@'s) next turn"
_SIGHT = r"(?: and (?:in )?line of sight)?"
_WITHIN = rf"(?:with)?in (?:line of sight and )?(?:@'s |its )?(?:sensors|range {N}){_SIGHT}"
_ONE = r"(?:a|one) (?:hostile )?(?:character|target)"
_ALL = r"(?:all|each) (hostile )?characters?"
_ATTACKS = {
    "attacks": ["attack"],
    "melee attacks": ["melee"],
    "ranged attacks": ["ranged"],
    "tech attacks": ["tech"],
    "melee and ranged attacks": ["melee", "ranged"],
    "ranged and melee attacks": ["melee", "ranged"],
}
_ATTACK = f"(?:all )?({'|'.join(_ATTACKS)})"
_EDGE = rf"(?:gains?|gets?|has|have|receives?) (?:an additional )?\+?{N} (accuracy|difficulty)"
_IF = (
    rf"(?: against ({_STATUS}|flying) (?:targets|characters)"
    rf"| (?:against (?:targets|characters)(?: that are| with)?|if the target (?:is|has)) "
    rf"(?:({_STATUS}|lock on|flying)|within range {N}))?"
)


def plain(sentence: str, owners: Iterable[str]) -> str:
    """In small letters, with `@` for whoever has the item."""
    text = sentence.lower().replace("’", "'").replace("@", "at").rstrip(". ")
    names = [re.escape(name.lower()) for name in owners if name and name.lower() != "target"]
    ours = "|".join([*names, "npc", "mech"])
    text = re.sub(rf"\b(?:(?:the|this) (?:{ours})|your mech|this character|you)\b", "@", text)
    return re.sub(r"\byour\b", "@'s", text)


def _harm(found: Match, effects: Effects) -> bool:
    try:
        roll = str(dice.parse(found[1]))
    except Mistake:
        return False
    effects.harms.append(Harm(roll, found[3], bool(found[2] or found[4])))
    return True


def _statuses(found: Match, effects: Effects) -> bool:
    until = (
        "" if not found[2] else "end-of-next-turn" if found[2] == "end" else "start-of-next-turn"
    )
    ids = [condition_named(word) for word in re.findall(_STATUS, found[1])]
    for id in ids:
        # Prone ends on standing up, whatever else in the list runs out.
        own = "" if id == "prone" and ids[1:] else until
        effects.statuses.append(Status(id, own, bool(own) and found[3] == "@'s"))
    return bool(until) or all(id in LASTING for id in ids)


def _prone(found: Match, effects: Effects) -> bool:
    effects.statuses.append(Status("prone"))
    return True


def _locked(found: Match, effects: Effects) -> bool:
    effects.statuses.append(Status("lock-on"))
    return True


def _pushed(found: Match, effects: Effects) -> bool:
    effects.push += int(found[1]) if found[1] else -int(found[2])
    return True


_BE = r"(?:(?:be|is|are|becomes?) (?:also |only )?)?"
_CLAUSES: list[tuple[re.Pattern[str], Callable[[Match, Effects], bool]]] = [
    (re.compile(pattern), read)
    for pattern, read in (
        (
            r"(?:(?:takes?|suffers?) )?(\d{1,2}(?:d\d{1,2}(?:\+\d{1,2})?)?) (ap )?"
            rf"({'|'.join(DAMAGE_TYPES)})( ap)?(?: damage)?",
            _harm,
        ),
        (rf"{_BE}(?:knocked|falls?) prone", _prone),
        (rf"{_BE}({_STATUS}(?:{_AND}{_STATUS})*)(?:{_UNTIL})?", _statuses),
        (r"(?:gains?|receives?) (?:the )?lock on(?: condition)?", _locked),
        (
            rf"{_BE}(?:(?:knocked back|pushed(?: back)?) {N} spaces?"
            r"(?: (?:directly )?away(?: from @)?)?"
            rf"|pulled {N} spaces? (?:directly )?towards? @)",
            _pushed,
        ),
    )
]


def effects_in(text: str) -> Effects | None:
    """'take 2 heat and become impaired until…', if that is all that it says."""
    effects, text = Effects(), text.removeprefix("also ")
    while True:
        for pattern, read in _CLAUSES:
            if found := pattern.match(text):
                if not read(found, effects):
                    return None
                text = text[found.end() :]
                break
        else:
            return None
        if not text:
            return effects
        if not (joint := re.match(_AND, text)):
            return None
        text = text[joint.end() :]


@dataclass
class Prose:
    """Some text, read from its start for as long as each sentence is known."""

    sentences: list[str]
    owners: list[str] = field(default_factory=list)
    at: int = 0

    @classmethod
    def of(cls, text: str, owners: Iterable[str]) -> "Prose":
        return cls(list(filter(None, _END.split(text))), list(owners))

    @property
    def next(self) -> str:
        sentence = "".join(self.sentences[self.at : self.at + 1])
        return plain(sentence, self.owners) if len(sentence) <= _LONGEST else "?"

    @property
    def rest(self) -> str:
        return " ".join(self.sentences[self.at :])

    def fits(self, pattern: str) -> Match | None:
        return re.fullmatch(pattern, self.next)

    def take(self, pattern: str) -> Match | None:
        found = self.fits(pattern)
        self.at += found is not None
        return found

    def holds(self) -> bool:
        """Whether what has been read stands, whatever the rest says. If not, none of it counts."""
        if self.at and _QUALIFIES.search(plain(self.rest, self.owners)):
            self.at = 0
        return self.at > 0

    def blow(self, subject: str) -> Blow | None:
        """What happens to `subject`, a pattern, with a second sentence about passing its save."""
        found = self.fits(rf"{subject} (?:{_SAVE})?(?P<does>.+)")
        effects = found and effects_in(found["does"])
        if not (found and effects):
            return None
        blow, start = Blow(effects, found.groups()[-2] or ""), self.at
        self.at += 1
        if blow.save and self._passing(blow):
            self.at += 1
        elif blow.save and re.search(r"\b(is|are|takes|becomes|gains|suffers)\b", found["does"]):
            self.at = start  # "…or be knocked Prone and is Impaired": with the save, or without?
            return None
        return blow

    def _passing(self, blow: Blow) -> bool:
        half = r"(?:only )?takes? (?:only )?(?:half|1/2|½)(?: (?:the|that|as much))?(?: damage)?"
        spared = (
            rf"(?:,? and (?:is not|isn't|are not|aren't) (?:knocked )?({_STATUS}|back|pushed))?"
        )
        if found := self.fits(rf"{_PASSED}{half}( only| instead)?{spared}"):
            others = len(blow.effects.statuses) + bool(blow.effects.push)
            blow.half = bool(blow.effects.harms and (found[1] or others == bool(found[2])))
            return blow.half
        found = self.fits(rf"{_PASSED}(?:only )?(.+?)(?: instead)?")
        passed = found and re.search("only|instead", self.next) and effects_in(found[1])
        blow.passed = passed or Effects()
        return bool(passed)

    def blows(self, opening: str) -> list[Blow]:
        """Those that follow a hit. `opening` is a pattern for the words that must say so."""
        found: list[Blow] = []
        while blow := self.blow(f"{opening if not found else ''}{_THEM}"):
            found.append(blow)
        return found

    def on_hit(self, said: bool = False, critical: bool = False) -> list[Blow]:
        """`said`: the text is known to be about a hit, so it need not say so."""
        opening = _ON_CRIT if critical else _ON_HIT
        struck = "" if critical else r"|(?=[a-z ]{,14} (?:hit|struck) by this )"
        return self.blows(f"(?:{opening}{struck}){'?' * said}")

    def tech_attack(self) -> tuple[Figures, list[Blow]] | None:
        """Its reach, and what a hit does."""
        aim = self.take(rf"(?:@ makes?|make) a tech attack against {_ONE} {_WITHIN}")
        blows = self.blows(r"on (?:a )?(?:hit|success)[,:]? ")
        if not (aim or blows):
            return None
        return ({"range": int(aim[1])} if aim and aim[1] else {}), blows

    def forced(self) -> tuple[Figures, Blow] | None:
        """Whom an action affects with no attack roll, and how."""
        area = rf"(?:with)?in an? (burst|cone|line|blast) {N}(?: area)?(?: within range {N})?"
        if (found := re.match(rf"{_ONE} {_WITHIN}(?= )", self.next)) and (
            blow := self.blow(re.escape(found[0]))
        ):
            return ({"range": int(found[1])} if found[1] else {"sensors": True}), blow
        found = re.match(rf"{_ALL} {area}(?= )", self.next)
        if found and not found[1] and (found[2] == "blast") == bool(found[4]):
            reach = {found[2]: int(found[3])} | ({"range": int(found[4])} if found[4] else {})
            return (reach, blow) if (blow := self.blow(re.escape(found[0]))) else None
        near = rf"{_ALL} (?:adjacent to @|within (?:range|burst) {N}(?: of @)?)"
        found = re.match(
            rf"(?:{near}|(?:all|each) adjacent (hostile )?characters?)(?= )", self.next
        )
        if found and (blow := self.blow(re.escape(found[0]))):
            who = "foe" if found[1] or found[3] else "other"
            return {"select": {"who": who, "within": int(found[2] or 1)}}, blow
        return None

    def overshield(self) -> int:
        found = self.take(rf"@ gains? (?:{N} overshield|overshield {N})")
        return int(found[1] or found[2]) if found else 0

    def weapon_rule(self) -> tuple[Figures, list[Figures]] | None:
        """Figures and modifiers for the weapon that the text is on."""
        this = r"(?:attacks with )?this weapon"
        if found := self.take(rf"{this} {_EDGE}{_IF}"):
            return {}, [_edge(["attack"], *found.groups())]
        count = "|".join([*_NUMBERS, "[1-4]"])
        apart = r"(?:, targeting (?:either )?the same (?:character|target) or different ones)?"
        if found := self.take(rf"this weapon (?:can )?makes? ({count}) attacks at once{apart}"):
            return {"attacks": _NUMBERS.get(found[1]) or int(found[1])}, []
        if found := self.take(rf"{this} (?:has|have|gains?) knockback {N}"):
            return {"knockback": int(found[1])}, []
        friends = r"(?:allied characters|allies)(?: caught)? in its area(?: of effect)?"
        if self.take(rf"this weapon (?:does not attack|doesn't attack|ignores) {friends}"):
            spared = {"unit": "spared", "value": 1, "when": "not hostile(me, target)"}
            return {}, [{"rolls": ["aim"]} | spared]
        return None

    def standing_rule(self) -> tuple[str, list[Figures]] | None:
        """What is always so of its holder: a feature's `changes` or `modifiers`."""
        kinds = r"(?:has|have|gains?) (resistance|immunity) to (.+)"
        kinds += r"|(?:is|are) (resistant|immune) to (.+)"
        if found := self.fits(rf"@ (?:{kinds})"):
            resists = (found[1] or found[3]).startswith("r")
            change = guard(resists, re.split(_AND, found[2] or found[4]))
            self.at += change is not None
            return ("changes", [change]) if change else None
        if found := self.take(rf"@ {_EDGE} (?:on|to) {_ATTACK}{_IF}"):
            size, kind, attacks, *state = found.groups()
            return "modifiers", [_edge(_ATTACKS[attacks], size, kind, *state)]
        if found := self.take(rf"{_ATTACK} against @ {_EDGE}"):
            return "modifiers", [_edge(_ATTACKS[found[1]], found[2], found[3]) | {"by": "attacker"}]
        rolls = "(saves|checks and saves|saves and checks)"
        if found := self.take(rf"@ {_EDGE} (?:on|to) (?:all )?(?:{_SKILL} )?{rolls}"):
            edge = _edge(["save" if found[4] == "saves" else "check"], found[1], found[2])
            return "modifiers", [
                edge | ({"when": f"action.skill == '{found[3]}'"} if found[3] else {})
            ]
        if found := self.take(r"@'s (melee|ranged) attacks (?:gain|have) knockback (\d)"):
            test = f"weapon.type {'==' if found[1] == 'melee' else '!='} 'melee'"
            knock = {"rolls": ["damage"], "unit": "knockback", "value": int(found[2]), "when": test}
            return "modifiers", [knock]
        if self.take(r"adjacent allied characters (?:can|may) use @ (?:for|as) hard cover"):
            behind = "not mapped() or distance(target, holder) <= distance(target, me)"
            cover = {"rolls": ["cover"], "value": 2, "by": "ally", "within": 1}
            return "modifiers", [cover | {"when": behind}]
        moved = r"pushed, pulled, knocked prone,? or knocked back"
        if self.take(rf"@ (?:can't|cannot) be {moved} by smaller characters"):
            smaller, upright = "target and target.size < size", "'prone' in action.stakes"
            immunity = {"unit": "immunity", "value": 1, "when": f"{smaller} and {upright}"}
            return "modifiers", [
                {"rolls": ["anchored"], "value": 1, "when": smaller},
                {"rolls": ["condition"]} | immunity,
            ]
        return None

    def restates(self, bonuses: Container[tuple[str, float]]) -> bool:
        """Pass over a sentence that only says what the item's data has said."""
        found = self.fits(rf"@ (?:gains?|has|have|gets?) \+{N} ([a-z -]+?)(?: \(up to max \+?4\))?")
        stat = found and found[2].replace("e-defense", "edef").replace(" ", "_")
        said = found is not None and (stat, int(found[1])) in bonuses
        self.at += said
        return said


def _edge(
    rolls: list[str], size: str, kind: str, state: str = "", also: str = "", within: str = ""
) -> Figures:
    rule = {"rolls": rolls, "unit": "accuracy", "value": int(size) * (-1) ** (kind != "accuracy")}
    if state or also:
        rule["when"] = f"has(target, '{condition_named(state or also) or 'flying'}')"
    return rule | ({"within": int(within)} if within else {})


def guard(resists: bool, words: Iterable[object]) -> Figures | None:
    """The change that gives resistance or immunity to all of these, if each is one that we have."""
    found: list[str] = []
    for word in words:
        bare = re.sub(r"^(the|being( knocked)?) | (damage|conditions?)$", "", str(word).lower())
        condition = "" if resists or bare == "exposed" else condition_named(bare)
        if bare in ("all", "damage"):
            found += [kind for kind in DAMAGE_TYPES if kind != "heat"]
        elif bare in DAMAGE_TYPES or condition:
            found.append(condition or bare)
        else:
            return None
    return {"stat": "resist" if resists else "immune", "add": list(dict.fromkeys(found))}


_AN_ATTACK = r"(?:an|a (?P<how>melee|ranged)) attack"
_ALLY = r"(?:an ally|an allied character)"
_TRIGGERS = {
    rf"@ (?:is|are) hit(?: by {_AN_ATTACK})?": "hit-after",
    r"@ (?:is|are) hit by a tech attack": "hit-by-tech",
    rf"@ (?:is|are) missed by {_AN_ATTACK}": "missed",
    rf"{_AN_ATTACK} misses @": "missed",
    rf"@ (?:is|are) (?:targeted by {_AN_ATTACK}|attacked)": "targeted",
    r"@ (?:is|are) targeted by a tech (?:action|attack)": "targeted-by-tech-after",
    r"@ takes? damage": "damaged",
    r"@ (?:takes? structure damage|loses? (?:a point of )?structure)": "structure-lost",
    rf"@ hits? with {_AN_ATTACK}": "i-hit",
    rf"@ miss(?:es)? with {_AN_ATTACK}": "i-miss",
    rf"{_ALLY}(?: {_WITHIN})? is hit(?: by {_AN_ATTACK})?": "ally-hit-after",
    rf"{_ALLY}(?: {_WITHIN})? takes damage": "ally-damaged",
    rf"a hostile character(?: {_WITHIN})? moves": "hostile-moved",
    rf"a hostile character(?: {_WITHIN})? (?:attacks|makes {_AN_ATTACK})": "hostile-attacked",
    r"a turn (?:begins|starts)": "turn-starts",
}


def window(trigger: str, owners: Iterable[str]) -> tuple[Figures, bool]:
    """The keys that offer a reaction at its trigger, and whether they test all of it."""
    text = plain(trigger[:_LONGEST], owners).removeprefix("when ")
    for pattern, id in _TRIGGERS.items():
        if found := re.fullmatch(pattern, text):
            keys: Figures = {"windows": [id]}
            if how := found.groupdict().get("how"):
                test = f"trigger.weapon.type {'==' if how == 'melee' else '!='} 'melee'"
                test += " and not tagged(trigger, 'tech')"
                keys["needs"] = [{"test": test, "reason": f"only against a {how} attack"}]
            return keys, not re.search(_WITHIN, text)
    return {}, False


_MOMENTS = {
    r"at the (?:start|beginning) of (?:each of )?(?:@'s|its|their) turns?,": "turn-start",
    r"at the end of (?:each of )?(?:@'s|its|their) turns?,": "turn-end",
    r"(?:when|whenever|if) @ (?:is|are) destroyed,": "out",
    r"(?:when|whenever|if) @ takes? damage,": "harmed",
    r"(?:when|whenever|if) @ hits?\b": "after-hit",
}


def moment(sentence: str) -> str:
    """The event at which to show a rule that we cannot carry out, if it opens by naming one."""
    return next((event for opening, event in _MOMENTS.items() if re.match(opening, sentence)), "")
