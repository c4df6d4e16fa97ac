"""A mech's sheet: tracks, figures, weapons and systems, wrapped to the width given."""

from collections.abc import Mapping
from math import ceil
from textwrap import wrap
from typing import Any

from ...engine.actions import acts
from ...engine.base.text import show, signed, title
from ...engine.reactions import windows
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import SheetLine
from ...engine.schema.ruleset import Action
from ...engine.state.fight import Combatant
from . import gear, systems, upkeep
from .stock import plain
from .weapons import Weapon, carried, data_of

_BAR = 10
_NARROW = 44  # A side card has no room for prose.
_ENDLESS = 1000  # A limit that stands for none.
_REACH = ("range", "threat", "thrown", *gear.AREAS)
_TAGS = (
    *("attack_bonus", "accurate", "inaccurate", "ap", "arcing", "seeking", "smart", "loading"),
    *("ordnance", "overkill", "reliable", "knockback", "recharge", "heat_self", "bonus"),
    *("core_power", "overshield", "inflicts", "save"),
)


@registry.sheet("lancer.sheet")
def _sheet(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    told = width > _NARROW
    lines = _tracks(who, width) + _flow(_figures(ref, who), width)
    lines += _build(who, width)
    for heading, size_is_pilots in (("Weapons", False), ("On foot", True)):
        weapons = [one for one in carried(who) if (one["size"] == "pilot") == size_is_pilots]
        lines += [[(heading, "title")]] * bool(weapons)
        lines += [line for one in weapons for line in _weapon(ref, who, one, width)]
    if who.actions or who.free_actions:
        lines.append([("Actions", "title")])
    for action in who.actions:
        rule = ref.rules.own(action)
        left, trouble = systems.uses_left(who, rule), systems.trouble(who, rule)
        lines += _item(action.name, _cost(ref, action), left, trouble, width)
        lines += _small_print([], _when(ref, action, told), width)
        lines += _small_print(_action_details(ref, action), action.about * told, width)
    for id in who.free_actions:
        lines += _item(title(id), "free", None, "", width)
    return lines + _words(ref, who, width)


def _build(who: Combatant, width: int) -> list[SheetLine]:
    if "frame" not in who.built:
        return []
    heading = f"{show(who.built['frame'])}, LL{show(who.built.get('level', 0))}"
    lines: list[SheetLine] = [[(part, "title")] for part in wrap(heading, width)]
    return lines + _small_print([show(who.built.get("talents", ""))], "", width)


def _weapon(ref: Referee, who: Combatant, weapon: Weapon, width: int) -> list[SheetLine]:
    left = gear.uses_left(who, weapon["limited"], weapon["spent"])
    shared = f" on {weapon['mount']}" if weapon["mount"] else ""
    details = [f"{weapon['size']} {weapon['type']}{shared}", *_details(ref, weapon)]
    fitted = [one.name for one in ref.rules.loadout(who).sources if one.weapon == weapon["name"]]
    details += [f"with {name}" for name in fitted if not weapon["name"].startswith(name)]
    summary = weapon["damage"] + (f" x{weapon['attacks']}" if weapon["attacks"] > 1 else "")
    lines = _item(weapon["name"], summary, left, gear.trouble(who, weapon), width)
    return lines + _small_print(details, weapon["effect"] * (width > _NARROW), width)


def _words(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    """What it has in words only, and then what the user's own files say of its features."""
    told, lines = width > _NARROW, list[SheetLine]()
    abouts = {plain(one.name): one.feature for one in ref.rules.loadout(who).sources}
    named = dict.fromkeys(who.stats["gear"], "") | who.stats["traits"]
    if passive := {name: text for name, text in named.items() if plain(name) not in abouts}:
        lines.append([("Gear and traits", "title")])
        lines += _small_print(["not automated unless counted"], "", width)
    for name, text in passive.items():
        lines += _item(name, "", None, "destroyed" * (name in who.stats["wrecked"]), width)
        brief = text.split(". ")[0] if text.startswith(("Counted", "Unknown")) else ""
        lines += _small_print([], text if told else brief, width)
    theirs = {
        name: text
        for name, text in named.items()
        if told and text and (ours := abouts.get(plain(name))) and text != ours.about
    }
    lines += [[("From your files", "title")]] * bool(theirs)
    for name, text in theirs.items():
        lines += _item(name, "", None, "", width) + _small_print([], text, width)
    return lines


def _when(ref: Referee, action: Action, told: bool) -> str:
    trigger = "" if told and action.trigger.rstrip("…") in action.about else action.trigger
    if windows.any_time(ref.rules.own(action)):
        return f"{trigger} (any time, until its window is set under Prompt levels)".strip()
    return trigger or " or ".join(ref.rules.file.windows[id].name for id in action.windows)


def _action_details(ref: Referee, action: Action) -> list[str]:
    automated = acts.automated(ref.rules.own(action)) or data_of(action).get("overshield")
    figures = [data_of(action).get("damage", ""), *_details(ref, data_of(action))]
    return [*figures, "" if automated else "not automated"]


def _track(label: str, now: int, most: float, tone: str, length: int) -> SheetLine:
    full = min(length, ceil(length * now / most)) if most else 0
    full -= 0 < full == length and now < most
    bar = [("━" * full, tone), ("╌" * (length - full), "faint")]
    return [(label, "dim"), *bar, (f" {now}/{show(most)}".ljust(6), "plain")]


def _pips(label: str, now: int, most: float) -> SheetLine:
    tone = "good" if now >= most else "warn" if now > 1 else "bad"
    pips = "●" * now + "○" * (int(most) - now) if most <= 5 else f"{now}/{show(most)}"
    return [(label, "dim"), (pips, tone)]


def _tracks(who: Combatant, width: int) -> list[SheetLine]:
    stats, most = who.stats, who.max
    tracks = [("HP   ", stats["hp"], most["hp"], stats["hp"] * 2 > most["hp"], "good", "warn")]
    pips = [_pips(" Struct ", stats["structure"], most["structure"])]
    if cap := stats["heat_cap"]:
        tracks.append(("Heat ", stats["heat"], cap, stats["heat"] * 2 < cap, "warn", "bad"))
        pips.append(_pips(" Stress ", stats["stress"], most["stress"]))

    def drawn(length: int) -> list[SheetLine]:
        return [
            _track(label, now, full, calm if well else worried, length) + beside
            for (label, now, full, well, calm, worried), beside in zip(tracks, pips, strict=True)
        ]

    # The bars take whatever room the figures leave.
    needed = max(sum(len(text) for text, _ in line) for line in drawn(0))
    return drawn(max(0, min(_BAR, width - needed)))


def _figures(ref: Referee, who: Combatant) -> list[tuple[str, str]]:
    stats, name = who.stats, ref.rules.stat_name
    shown = [id for id in ("overshield", "burn") if stats[id]]
    shown += ["armor", "evasion", "edef", "speed", "sensors", "size", "save_target"]
    found = [(name(id), show(stats[id])) for id in shown]
    bonuses = ("attack", "tech_attack", "hull", "agility", "systems", "engineering")
    found += [(name(id), signed(stats[id])) for id in bonuses]
    if who.kind == "mech":
        found.append(("Repairs", f"{stats['repairs']}/{stats['repair_cap']}"))
        found.append(("Overcharge", upkeep.overcharge_cost(ref, who)))
        found.append(("Core", "ready" if stats["core_power"] else "spent"))
    else:
        ranks = [name(id) for id in ("grunt", "elite", "ultra") if stats[id]]
        found.append(("Tier", " ".join([str(stats["tier"]), *ranks])))
    if stats["activations"] != 1:
        found.append(("Turns", str(stats["activations"])))
    found += [(name(id), kind) for id in ("resist", "immune") for kind in stats[id]]
    return found


def _flow(figures: list[tuple[str, str]], width: int) -> list[SheetLine]:
    lines: list[SheetLine] = []
    used = width
    for label, value in figures:
        length = len(label) + 1 + len(value)
        if used + 2 + length > width:
            lines.append([])
            used = -2
        lines[-1] += [(f"{'  ' if lines[-1] else ''}{label} ", "dim"), (value, "plain")]
        used += 2 + length
    return lines


def _details(ref: Referee, figures: Mapping[str, Any]) -> list[str]:
    known, found = ref.rules.file.weapon_stats, []
    for id in (*_REACH, *_TAGS):
        if value := figures.get(id):
            name = (id in known and known[id].name) or id.replace("_", " ")
            found.append(name if value is True else f"{name} {show(value)}")
    return [*found, *map(show, figures.get("tags", ()))]


def _cost(ref: Referee, action: Action) -> str:
    kind = ref.rules.file.types.get(action.type)
    limits = [f"{show(most)}/{span}" for span, most in action.limit.items() if most != _ENDLESS]
    if not limits and action.limit:
        limits = ["unlimited"]
    return " ".join([kind.name if kind else "free", *limits])


def _item(name: str, summary: str, left: int | None, trouble: str, width: int) -> list[SheetLine]:
    state = trouble or ("" if left is None else f"{left} left")
    pieces = [(name, "dim" if trouble else "plain"), (summary, "good"), (state, "warn")]
    lines: list[SheetLine] = [[]]
    for text, tone in pieces:
        for part in wrap(text, max(8, width - 2)):
            used = sum(len(piece) for piece, _ in lines[-1])
            if used and used + 2 + len(part) > width:
                lines.append([])
            lines[-1].append((part if lines == [[]] else f"  {part}", tone))
    return lines


def _small_print(details: list[str], about: str, width: int) -> list[SheetLine]:
    texts = (", ".join(filter(None, details)), about)
    return [[(f"  {part}", "dim")] for text in texts for part in wrap(text, max(8, width - 2))]
