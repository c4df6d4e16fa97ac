"""The steps that damage passes between modules, and what they carry. Keys are the save format."""

from typing import NotRequired, TypedDict

from ...engine.runtime.registry import PlainStep, StepWith


class Caused(TypedDict):
    by: str  # The attacker, who rolls the dice. Empty for a unit's own mishap.
    weapon: NotRequired[str]  # The attacker's.


class AimPoint(Caused):
    """How hits are located."""

    table: str
    side: str  # The table's row.
    rear: bool  # Torsos take it on their rear armor.
    cover: NotRequired[bool]


class Strike(AimPoint):
    """Damage that is yet to be located."""

    amount: int
    what: str


class InLocation(Caused):
    location: str


class Located(InLocation):
    amount: int
    rear: bool
    inside: NotRequired[bool]  # An explosion, which skips armor.
    shared_out: NotRequired[bool]  # A share of a hit that has been through the hook `taken`.


class OnWeapon(TypedDict):
    by: str
    weapon: str


# Run by criticals.py.
critical = StepWith("mwii.critical", InLocation)
slot = StepWith("mwii.slot", InLocation)
vented = StepWith("mwii.vented", InLocation)
engine_hit = PlainStep("mwii.engine-hit")
cook_off = StepWith("mwii.cook-off", OnWeapon)


class Impact(TypedDict):
    amount: int
    side: str


# Run by damage.py.
impact = StepWith("mwii.impact", Impact)
wrecked = PlainStep("mwii.wrecked")


class Jolt(TypedDict):
    modifier: int


# Run by pilot.py.
jolt = StepWith("mwii.jolt", Jolt)


# Run by vehicles/.
hull_strike = StepWith("mwii.hull-strike", Strike)
hull_harm = StepWith("mwii.hull-harm", Located)
hull_blast = StepWith("mwii.hull-blast", Located)
motive_step = PlainStep("mwii.motive-step")


class Casualties(Strike):
    """A hit on a platoon, before it is turned into troopers."""

    way: str  # How it kills them.
    dice: str  # Added to the amount.


# Run by infantry.py.
casualties = StepWith("mwii.casualties", Casualties)
