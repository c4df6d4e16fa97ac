"""The hooks at which Lancer asks for modifiers, and its events. docs/lancer.md lists them."""

from ...engine.ruleset.hooks import A_DIE, DEFENCE, GAMES, Declared, Hook, Reads
from ...engine.runtime.referee import Referee

_TO_HIT = ("", "accuracy", DEFENCE, "hit", "miss", "invisible")
_TO_PASS = ("", "accuracy", "pass", "fail")
_GUARDS = ("", "resistance", "immunity", "cap")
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
        "cover": Hook("The cover of `me` from a ranged attack by `target`"),
        "range": Hook("The Range of `weapon`, from `me` to `target`", own_action=True),
        "threat": Hook("The Threat of `weapon`, from `me` to `target`", own_action=True),
        "damage": Hook(
            "The damage of a melee or ranged hit by `me` on `target`",
            ("", A_DIE, *RIDERS, "knockback"),
            rolled=True,
            own_action=True,
        ),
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
        feature_tags=("system",),
        typed_at=("damage",),
        results={
            f"lancer.force-{one}": ("passed", "failed") for one in ("save", "check", "contest")
        },
        by_kind={"tier": "grit"},
    ),
)


def in_play(ref: Referee, hook: str) -> bool:
    """Whether any modifier in this fight is at a hook, so that others pay nothing for it."""
    return hook in ref.hooked or hook in ref.rules.modifiers
