"""What a weapon's own rule, Artemis and Narc add to its rolls, and what ECM takes away."""

from ...engine.effects import lasting
from ...engine.effects.modifiers import Applied
from ...engine.runtime.scope import Scope
from . import equipment, loads
from .common import action, me, weapon_figure
from .weapons import Fired

_ARTEMIS = {"artemis": "artemis-iv", "artemis v": "artemis-v"}
_NAMES = {"artemis": "Artemis IV", "artemis_v": "Artemis V", "narc": "Narc", "inarc": "iNarc"}


def _blinded(scope: Scope) -> bool:
    return scope.target is not None and equipment.works(scope.target, "ecm")


def _guide(scope: Scope, shot: Fired) -> str:
    """What steers these missiles, as a key of `_NAMES`."""
    guide = loads.kind_of(shot).guide if "load" in shot else ""
    if not guide or _blinded(scope) or action(scope).action == "indirect-fire":
        return ""
    who, target = me(scope), scope.target
    if guide == "narc":
        pods = (pod for pod in ("inarc", "narc") if target and lasting.find(target, f"{pod}-pod"))
        return next(pods, "")
    served = equipment.serves(who, _ARTEMIS[guide], shot) and not equipment.stealthy(who)
    return guide.replace(" ", "_") if served else ""


def to_hit(scope: Scope, shot: Fired) -> list[Applied]:
    own = shot.get("to_hit", 0)
    if "load" not in shot:
        return [Applied("weapon", own)] if own else []
    if shot.get("rule") == "vsp":  # It loses a point with each band.
        own += (scope.fact("range") > shot["short"]) + (scope.fact("range") > shot["medium"])
    name = "cluster ammo" if loads.kind_of(shot).load == "cluster" else "weapon"
    found = [Applied(name, own)] if own else []
    if (guide := _guide(scope, shot)) in ("artemis_v", "inarc"):
        found.append(Applied(_NAMES[guide], weapon_figure(scope.ref, f"{guide}_to_hit")))
    return found


def cluster(scope: Scope, shot: Fired) -> list[Applied]:
    if "load" not in shot:
        return []
    ref, rule = scope.ref, shot.get("rule")
    if rule == "atm" and not _blinded(scope):
        return [Applied("ATM", weapon_figure(ref, "atm_cluster"))]
    if rule == "hag" and not shot["short"] < (distance := scope.fact("range")) <= shot["medium"]:
        more = weapon_figure(ref, "hag_cluster")
        near = distance <= shot["short"]
        return [Applied("short range", more) if near else Applied("long range", -more)]
    if guide := _guide(scope, shot):
        key = "narc" if guide == "inarc" else guide
        return [Applied(_NAMES[guide], weapon_figure(ref, f"{key}_cluster"))]
    return []
