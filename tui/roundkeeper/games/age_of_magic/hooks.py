"""Where the game asks for modifiers, and the events that it raises."""

from ...engine.ruleset.hooks import A_DIE, GAMES, TIMES, Declared, Hook, Reads

_ATTACKS = (
    *("stand-and-attack", "advance-and-attack", "grapple"),
    *("snapshot-fire", "aimed-fire", "throw-weapon"),
)
_DEFENCES = ("block", "parry", "side-step-dodge", "jump-back-dodge")


def _roll(about: str, own_action: bool = True) -> Hook:
    return Hook(about, ("", A_DIE), rolled=True, own_action=own_action)


DECLARED = GAMES["age_of_magic"] = Declared(
    hooks={
        "attack": _roll("The attack roll, at `target`"),
        **{id: _roll("The attack roll of that maneuver alone") for id in _ATTACKS},
        "damage": _roll("The damage roll, at `target`"),
        "defence": _roll("Any defence roll; `target` is attacking"),
        "unguarded": _roll("A defence roll with no reaction", own_action=False),
        "guard": _roll("A defence roll with an item, which is `weapon`"),
        "dodge": _roll("A defence roll of a reaction with no item"),
        **{id: _roll("The defence roll of that maneuver alone") for id in _DEFENCES},
        "soak": _roll("The Soak roll; `target` dealt the wound"),
        "pain": _roll("The pain roll; `target` dealt the wound", own_action=False),
        "knock_back": _roll("The knock-back roll; `target` dealt the blow", own_action=False),
        "fast-draw": _roll("The fast draw roll"),
        "cast": _roll("The casting roll"),
        "any": _roll("Every roll but initiative and AP"),
        "resistance": Hook("What `me` takes off the damage that `target` has rolled"),
        "taken": Hook("The damage from `target` that gets past resistance", ("", TIMES)),
        "reach": Hook("The hexes that `weapon` reaches in melee", own_action=True),
    },
    events={
        "struck": "The attacker, when a blow has landed and its wound is known, before Soak",
        "harmed": "The victim, when a wound is left after Soak, or is made worse",
        "healed": "Whoever has a wound made better",
    },
    reads=Reads(data=("bonus",), by_action="attack"),
)
