"""The hooks at which Lancer asks for modifiers, and its events. docs/lancer-hooks.md lists them."""

from ...engine.ruleset.hooks import A_DIE, DEFENCE, GAMES, Declared, Hook, Reads
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Step

_TO_HIT: tuple[str, ...] = ("", "accuracy", DEFENCE, "hit", "miss", "invisible")
_TO_HIT += ("critical", "no-difficulty", "fumble", "flag", "face")
_SIGHTS: tuple[str, ...] = (
    "barred",
    "spared",
    "ignore-cover",
    "ignore-engaged",
    "ignore-hidden",
    "ignore-sight",
)
_SIGHTS += ("seeking", "arcing", "smart", "reaches", "full-range", "origin", "pierces")
_DAMAGE: tuple[str, ...] = (
    "",
    A_DIE,
    "base",
    "base-d6",
    "no-base",
    "no-bonus",
    "becomes",
    "bonus-becomes",
)
_DAMAGE += ("maximum", "average", "reliable", "overkill", "overkill-d6", "knockback")
_TO_PASS = ("", "accuracy", "pass", "fail", "face")
_GUARDS = ("", "resistance", "immunity", "cap", "half")
# The sorts of item that the catalogue has, each a tag of its features.
CLASSES = (
    *("trait", "core-passive", "core-power", "talent", "system", "weapon", "mod", "core-bonus"),
    *("pilot-gear", "reserve"),
)
# Each is also a word that the damage carries to its target.
RIDERS = ("ap", "half", "irreducible")


def _attack(which: str) -> Hook:
    return Hook(f"{which} attack roll by `me` at `target`", _TO_HIT, rolled=True, own_action=True)


GAMES["lancer"] = Declared(
    hooks={
        "attack": _attack("Any"),
        "melee": _attack("A melee"),
        "ranged": _attack("A ranged"),
        "tech": _attack("A tech"),
        "wield": Hook("Whether `me` may use `weapon`", ("barred", "allowed"), own_action=True),
        "aim": Hook("How `me` aims `weapon` at `target`", _SIGHTS, own_action=True),
        "cover": Hook("The cover of `me` from a ranged attack by `target`"),
        "range": Hook("The Range of `weapon`, from `me` to `target`", own_action=True),
        "threat": Hook("The Threat of `weapon`, from `me` to `target`", own_action=True),
        "damage": Hook(
            "The damage of a melee or ranged hit by `me` on `target`",
            (*_DAMAGE, *RIDERS),
            rolled=True,
            own_action=True,
        ),
        "tech-damage": Hook(
            "The heat or damage of a tech hit by `me` on `target`",
            ("", A_DIE, *RIDERS),
            own_action=True,
        ),
        "condition": Hook("A condition that `me` is given by `target`", ("immunity",)),
        "cascade": Hook("How many of the AIs of `me` can cascade to no effect"),
        "own-blast": Hook("Above 0, the meltdown of `me` leaves the blast to a rule of its own"),
        "last-structure": Hook("Above 0, `me` fights on with no Structure"),
        "taken": Hook("Damage or burn that `me` takes from `target`", _GUARDS),
        "heat": Hook("Heat that `me` takes from `target`", _GUARDS),
        "check": Hook("Any check, save or contest of `me` against `target`", _TO_PASS, rolled=True),
        "save": Hook("A save of `me` that `target` forces", _TO_PASS, rolled=True),
        "save-target": Hook("The Save Target of `me` against `target`", own_action=True),
        "structure": Hook("A Structure check of `me`", (), rolled=True),
        "overheating": Hook("An overheating check of `me`", (), rolled=True),
        "speed": Hook("The standard move and Boosts of `me`"),
        "boost": Hook("A Boost by `me`", own_action=True),
    },
    events={
        "firing": "The attacker, before a weapon makes its attacks",
        "spared": "The attacker, in place of an attack roll",
        "rolled": "The attacker, after each attack roll and before the damage roll",
        "incoming": "Whoever is about to take damage or heat",
        "breaking": "Whoever is at 0 HP, and about to lose Structure",
        "overheating": "Whoever is past its Heat Cap, and about to lose Stress",
        "forcing-save": "Whoever forces a save, before it is rolled",
        "checking": "Whoever is about to roll a check, a save or a contest",
        "core-spent": "Whoever spent core power",
        "provoked": "Whoever a rule exposes to Overwatch",
        "attacking": "The attacker, before each attack roll",
        "lock-on-used": "The attacker, once it has used up the target's Lock On",
        "after-hit": "The attacker, once a hit has had all its effects",
        "after-miss": "The attacker, after a miss and any Reliable damage",
        "fired": "The attacker, once a weapon has made all its attacks",
        "damaged": "Whoever dealt damage, even if none got through",
        "harmed": "Whoever took damage",
        "healed": "Whoever regained HP",
        "heated": "Whoever took heat",
        "cooled": "Whoever cleared heat",
        "structure-lost": "Whoever lost Structure, before the check",
        "overheated": "Whoever lost Stress, before the check",
        "destroyed": "Whoever was destroyed",
        "save-passed": "Whoever passed a save, after its effects",
        "save-failed": "Whoever failed a save, after its effects",
        "reloaded": "Whoever had a weapon reloaded",
    },
    reads=Reads(
        feature_tags=(*CLASSES, "indestructible", "ai", "no-cascade", "shield", "pack", "npc"),
        typed_at=("damage", "tech-damage"),
        results={
            f"lancer.force-{one}": ("passed", "failed") for one in ("save", "check", "contest")
        },
        by_kind={"tier": "grit"},
    ),
)


def in_play(ref: Referee, hook: str) -> bool:
    """Whether any modifier in this fight is at a hook, so that others pay nothing for it."""
    return hook in ref.hooked or hook in ref.rules.modifiers


def heard(
    ref: Referee, event: str, by: str, on: str = "", act: int = 0, needs: str = ""
) -> list[Step]:
    """An event's steps, and none at all unless someone in this fight minds it."""
    return steps.event(ref, event, by, on, act, needs) if ref.minded(event) else []
