"""The limbs that a physical attack uses, and the actuators that they lack."""

from ...engine.state.fight import Act, Combatant
from . import body, weapons

JOINTS = {"punch": ("Upper Arm", "Lower Arm"), "kick": ("Upper Leg", "Lower Leg")}
HELD = ("hatchet", "sword", "retractable-blade", "mace")
_ENDS = {"punch": "Hand", "kick": "Foot"}


def on_side(action_id: str, side: str) -> str:
    return side[0] + ("l" if action_id == "kick" else "a")


def hatchet_place(who: Combatant, sort: str = "hatchet") -> str:
    """Where it holds one of `HELD`."""
    found = (
        weapon["location"]
        for weapon in weapons.carried(who)
        if weapon["type"] == "hatchet" and (weapon.get("rule") or "hatchet") == sort
        if body.works(who, weapon)
    )
    return next(found, "ra" if body.unlisted(who) else "")


def used_in(who: Combatant, act: Act) -> list[str]:
    if act.action in JOINTS:
        return [on_side(act.action, act.values["limb"])]
    if act.action in HELD:
        return [place] if (place := hatchet_place(who, act.action)) else []
    return ["la", "ra"] if act.action in ("club", "push") else []


def lacks(who: Combatant, action_id: str, limb: str, which: str) -> int:
    """`which` is "joint" or "end"."""
    wanted = JOINTS[action_id] if which == "joint" else (_ENDS[action_id],)
    return sum(not body.has_part(who, part, limb) for part in wanted)
