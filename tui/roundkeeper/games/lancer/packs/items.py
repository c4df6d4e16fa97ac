"""One item of a pack as weapons, actions and a feature that says how much of it is automatic."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ....engine.base import bounds
from ....engine.base.errors import Mistake
from ....engine.base.text import numbered
from . import actions, blows, bonuses, figures, reading, sentences
from .blows import Blow
from .bonuses import Counted
from .figures import Figures, Reader, tag_name
from .parts import Part as Part
from .parts import gather as gather
from .sentences import Prose
from .shapes import Item, item_of, several

_LEAST_FIRST = ("manual", "assisted", "automatic")
_MOMENTS = {"attack": "attacking", "hit": "after-hit", "crit": "after-hit", "miss": "after-miss"}
_SAID = 600
_DOES = (
    *("damage", "range", "save", "duration", "condition"),
    *("add_status", "add_resist", "add_special", "add_other"),
)


class _Item:
    def __init__(self, item: Item, reader: Reader, owners: Sequence[str]) -> None:
        self.item, self.reader, self.owners = item, reader, owners
        self.part = Part(reader.name, warnings=reader.warnings)
        self.rules: dict[str, list[Figures]] = {"changes": [], "modifiers": [], "triggers": []}
        self.supports: set[str] = set()
        self.told: list[str] = []  # The pack's words.
        self.said: list[str] = []  # Ours.
        self.counted: list[Counted] = []

    def _prose(self, value: object, heading: str = "") -> Prose:
        if text := self.reader.level.text(value):
            self.told.append(heading + text)
        return Prose.of(text, self.owners)

    def _rule(self, key: str, rule: Figures, *tests: str) -> None:
        when = " and ".join(filter(None, (rule.get("when"), *tests)))
        self.rules[key].append(rule | ({"when": when} if when else {}))
        self.supports.add("automatic")

    def _show(self, text: str, event: str, *tests: str) -> None:
        """Put what we cannot do before the GM, when it matters."""
        text = reading.shortened(text, _SAID).replace("{", "(").replace("}", ")")
        rule: Figures = {"on": event, "do": [{"say": f"For the GM: {text}"}]}
        self._rule(
            "triggers", rule | ({"limit": {"turn": 1}} if event == "attacking" else {}), *tests
        )
        self.supports.add("assisted")

    def _after(self, moment: str, found: Iterable[Blow], *tests: str) -> None:
        if do := [one for blow in found for one in blow.instructions()]:
            self._rule("triggers", {"on": _MOMENTS[moment], "do": do}, *tests)

    def _weapon_moment(self, moment: str, value: Any, only: str) -> None:
        prose = self._prose(value, f"On {moment}: ")
        tests = only, "action.critical" * (moment == "crit")
        given = blows.structured(self.reader, item_of(value)) if isinstance(value, dict) else []
        read = prose.on_hit(True, moment == "crit") if moment in ("hit", "crit") else []
        read = read if prose.holds() and given is not None else []
        if given and (prose.rest or not read):
            read, prose.at = given, 0
        self._after(moment, read, *tests)
        if prose.rest or given is None:
            text = prose.rest if read and not given else " ".join(prose.sentences)
            done = "(its figures have been applied) " * bool(given)
            self._show(done + (text or "see its pack."), _MOMENTS[moment], *tests)

    def weapon_text(self, source: Item, weapons: list[Figures], only: str = "") -> None:
        """`only` is a test for the profile that the text is about."""
        prose = self._prose(source.effect)
        rules, hits, crits = list[tuple[Figures, list[Figures]]](), list[Blow](), list[Blow]()
        while True:
            before = prose.at
            rules += filter(None, [prose.weapon_rule()])
            hits += prose.on_hit()
            crits += prose.on_hit(critical=True)
            if prose.at == before:
                break
        if prose.holds():
            for more, modifiers in rules:
                self.supports.add("automatic")
                for weapon in weapons:
                    weapon |= more
                for modifier in modifiers:
                    self._rule("modifiers", modifier, only)
            self._after("hit", hits, only)
            self._after("crit", crits, only, "action.critical")
        if prose.rest:
            about_a_hit = prose.next.startswith(("on a hit", "on hit", "when @ hit"))
            self._show(prose.rest, "after-hit" if about_a_hit else "attacking", only)
        for moment in _MOMENTS:
            if value := getattr(source, f"on_{moment}"):
                self._weapon_moment(moment, value, only)

    def weapon(self) -> None:
        item, name, made = self.item, self.reader.name, self.part.weapons
        for profile in item.profiles or [item]:
            label = reading.name(f"{name} ({profile.name})") if made else name
            weapon = {"name": numbered(label, (other["name"] for other in made))}
            made.append(weapon | self.reader.weapon(item, profile))
            if item.profiles:
                made[-1]["profile_of"] = name
                figures.note(made[-1], *[profile.name] * bool(profile.name and len(made) == 1))
                self.weapon_text(profile, made[-1:], f"weapon.name == {made[-1]['name']!r}")
        self.weapon_text(item, made, f"weapon.profile_of == {name!r}" * bool(item.profiles))
        for weapon in made if self.supports - {"automatic"} else ():
            figures.note(weapon, figures.UNAUTOMATED)

    def standing(self, value: object) -> None:
        prose, read = self._prose(value), list[tuple[str, list[Figures]]]()
        added = [(one.stat, one.amount) for one in self.counted if one.how == "add"]
        while (rule := prose.standing_rule()) or prose.restates(added):
            read += filter(None, [rule])
        for key, rules in read if prose.holds() else ():
            for one in rules:
                self._rule(key, one)
        if prose.rest and (event := sentences.moment(prose.next)):
            self._show(prose.rest, event)
        elif prose.rest:
            self.supports.add("manual")
            self.said += [f"Left to you: from “{prose.rest[:30].strip()}…” on."] * bool(prose.at)

    def data(self, summed: bool) -> None:
        item, found = self.item, bonuses.of(self.reader, self.item)
        self.counted = found.stats
        self.part.bonuses = found.stats if summed else []
        for change in (*found.changes, *map(bonuses.as_change, () if summed else found.stats)):
            self._rule("changes", change)
        for modifier in found.modifiers:
            self._rule("modifiers", modifier)
        if found.stats:
            self.supports.add("automatic")
            self.said.append(f"Counted: {', '.join(map(str, found.stats))}.")
        # What an item gives when it is used is not so at all times.
        always = not actions.in_prose(item)
        guards = [(True, one) for one in several(item.resistance or []) if always]
        guards += [(False, one) for one in several(item.immunity or []) if always]
        for effect in filter(_is_standing, (*[item] * always, *item.active_effects)):
            for one in several(effect.add_resist or []):
                one = one if isinstance(one, dict) else {"resist": one}
                word = one.get("immunity") or one.get("resist") or one.get("resistance")
                guards.append(("immunity" not in one, word))
        for resists, word in guards:
            if guard := sentences.guard(resists, [word]):
                self._rule("changes", guard)
            else:
                found.uncounted.append(f"{'resistance' if resists else 'immunity'} to {word}")
        if found.uncounted:
            self.supports.add("manual")
            self.said.append(f"Not counted: {', '.join(found.uncounted)}.")

    def acting(self, listed: Sequence[Item], tagged: Item, system: str) -> None:
        for made in actions.of(self.reader, tagged, listed, self.owners):
            if system:
                made.action["data"] = made.action.get("data", {}) | {"system": system}
            self.part.actions.append(made.action)
            self.supports.add(made.support)

    def feature(self, system: bool, weapon: str) -> Figures:
        support = next((one for one in _LEAST_FIRST if one in self.supports), "narrative")
        about = reading.shortened(" ".join(dict.fromkeys([*self.said, *self.told])))
        tags = ["pack", *(id for id in map(tag_name, self.item.tags) if id in ("ai", "shield"))]
        rules: Figures = {}
        if system and not self.part.actions:
            tags.append("system")
        elif system and any(self.rules.values()):  # It is wrecked by name, with its actions.
            rules["when"] = f"{self.part.name!r} not in wrecked"
        keys = {"about": about, "support": support, "tags": tags, "weapon": weapon}
        return {"name": self.part.name} | {
            k: v for k, v in (keys | rules | self.rules).items() if v
        }


def _is_standing(effect: Item) -> bool:
    """An effect that only guards its holder, at all times."""
    guards = [one for one in several(effect.add_resist or []) if isinstance(one, dict)]
    limited = any(one.get("duration") or one.get("target", "self") != "self" for one in guards)
    more = effect.condition or effect.duration or effect.frequency or effect.add_status
    return bool(effect.add_resist) and not (limited or more or effect.damage)


def read(
    data: Item | dict[str, Any],
    level: reading.Level,
    kind: str = "",
    *,
    name: str = "",
    weapon: str = "",
    owners: Sequence[str] = (),
) -> Part:
    """`kind` is weapon, system, mod or trait; an NPC's feature says its own.

    `weapon` is what a mod is fitted to, and `owners` are what the prose calls the item's holder.
    """
    item = data if isinstance(data, Item) else item_of(data)
    kind = kind or item.type.lower()
    name = reading.name(name or item.flavorName or item.name or item.id) or "Unnamed"
    origin = [str(item.origin.get("name", ""))] if isinstance(item.origin, dict) else []
    every = (item.actions, item.deployables, item.profiles, item.active_effects, item.tags)
    if max(len(one) for one in every) > bounds.FEATURES:
        raise Mistake(f"has more than {bounds.FEATURES} actions, profiles or tags")
    one = _Item(item, Reader(name, level), [*owners, *origin])
    one.data(summed=level.tier > 0)
    listed = [*item.actions, *(action for mode in item.profiles for action in mode.actions)]
    effects = [replace(e, activation="free") for e in item.active_effects if not _is_standing(e)]
    told = [] if listed or item.deployables or kind == "weapon" else actions.in_prose(item)
    if len(told) == len(effects) == 1:  # The effect is what that one action does.
        given = effects.pop()
        told = [
            replace(told[0], **{key: getattr(given, key) for key in _DOES if getattr(given, key)})
        ]
    listed += effects
    lasting = any(tag_name(tag) == "indestructible" for tag in item.tags)
    system = kind in ("system", "tech") and not lasting
    text = item.effect or item.detail or (item.description if not item.type else None)
    if kind == "weapon":
        one.weapon()
        # A weapon's tags belong to its attacks.
        one.acting(listed, Item(deployables=item.deployables), name)
        weapon = name * (not item.profiles)
    elif told:
        one.acting([*told, *listed], item, name * system)
        one.told += [action.get("about", "") for action in one.part.actions]
    else:
        one.acting(listed, item, name * system)
        if kind == "mod":
            one.weapon_text(item, [])
            one.supports.add("automatic")
        else:
            one.standing(text)
    if item.flavorName and item.name and name != reading.name(item.name):
        one.said.insert(0, f"{reading.name(item.name)}.")
        for made in one.part.weapons:
            figures.note(made, item.name)
    if kind != "weapon" or one.supports:
        one.part.feature = one.feature(system, weapon)
    return one.part


def fit(data: Item | dict[str, Any], level: reading.Level, weapons: list[Figures]) -> list[str]:
    """Add a mod's tags, damage and reach to a weapon's profiles. Gives any warnings."""
    mod = data if isinstance(data, Item) else item_of(data)
    reader = Reader(reading.name(mod.name), level)
    # A Limited mod adds its damage only when a charge is spent.
    spent = any(tag_name(tag) == "limited" for tag in mod.tags)
    for weapon in weapons:
        reach = reader.reach(several(mod.added_range))
        if not weapon.get("range"):
            reach.pop("range", None)
        damage = reader.damage([] if spent else several(mod.added_damage))
        for more in (reader.tags(mod.added_tags), damage, reach):
            figures.add_up(weapon, more)
    return list(dict.fromkeys(reader.warnings))
