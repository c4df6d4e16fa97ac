"""Writes schemas/ from the models, with the reference's words as descriptions.

python tools/schemas.py
"""

import json
import re
from pathlib import Path

import msgspec

from roundkeeper.engine.editing.enlist import PLAY_STATE
from roundkeeper.engine.grid.drawn import MapTable
from roundkeeper.engine.schema.ruleset import RulesetFile
from roundkeeper.engine.state.fight import Fight
from roundkeeper.storage import encounters, rulesets

ROOT = Path(__file__).parent.parent
DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
REF = "#/definitions/{name}"
# The heading in docs/rulesets.md or features.md under which each model's keys are.
HEADINGS = {
    "RulesetFile": "Top level",
    "Kind": "[kinds.ID]",
    "Stat": "[stats.ID] and [weapon_stats.ID]",
    "Setting": "[settings.ID]",
    "Parameter": "[facts.ID] and parameters.ID",
    "Order": "[order]",
    "Refresh": "[[refresh.ID]]",
    "Pool": "[pools.ID]",
    "ActionType": "[types.ID]",
    "Action": "[actions.ID]",
    "Need": "needs",
    "Moves": "moves",
    "Placing": "place",
    "Ban": "forbids",
    "Shorthand": "also",
    "Instruction": "Instructions",
    "Limit": "[limits.ID]",
    "Window": "[windows.ID]",
    "Trigger": "[triggers.ID]",
    "Condition": "[conditions.ID]",
    "Roll": "[rolls.ID]",
    "Degree": "degrees",
    "Modifier": "[modifiers.ID]",
    "Attack": "[attacks.ID]",
    "Damage": "[damage]",
    "Roster": "[roster]",
    "Column": "columns",
    "Note": "notes",
    "Loss": "losses",
    "Rest": "[rests.ID]",
    "Scenario": "[scenarios.ID]",
    "Site": "sites",
    "Objective": "objectives",
    "MapRules": "[map]",
    "Terrain": "[map.terrain.ID]",
    "Procedures": "[procedures]",
    "Feature": "[features.ID]",
    "Counter": "counters.ID",
    "Rule": "Every rule",
    "Reroll": "rerolls",
    "Change": "changes",
    "Aura": "auras",
    "Select": "select",
    "Choice": "choose",
    "Summon": "summon",
}
# Headings that also have the keys under another.
SHARES = dict.fromkeys(("[triggers.ID]", "[modifiers.ID]", "rerolls"), "Every rule")
SHARES |= dict.fromkeys(("[features.ID]", "[conditions.ID]"), "Traits")
# Lists are replaced whole, so only their items must be complete: any other table may be a house
# rule's change to one that it inherits.
WHOLE = ("Need", "Degree", "Column", "Note", "Loss", "Objective", "Refresh", "Effect", "Until")
TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array"}


def reference():
    """By heading, what the first column of its tables names, and the words beside each."""
    found = {}
    pages = (ROOT / "docs" / page for page in ("rulesets.md", "features.md"))
    for line in "".join(page.read_text(encoding="utf-8") for page in pages).splitlines():
        if line.startswith("##"):
            rows = found[line.lstrip("# ").replace("`", "")] = {}
        elif line.startswith("| `"):
            first, words = line.strip("| ").split(" | ", 1)
            rows |= dict.fromkeys(re.findall(r"`([\w-]+)", first), words)
    for heading, shared in SHARES.items():
        found[heading] = found[shared] | found[heading]
    return found


def _plain(node):
    """TOML has no null."""
    if isinstance(node, list):
        return [_plain(item) for item in node if item != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    return {key: _plain(value) for key, value in node.items() if value is not None}


def _anything(kind):
    """A step's payload holds `object`s."""
    return {"description": "Any value"}


def models(*types):
    definitions, words = (
        _plain(msgspec.json.schema_components(types, ref_template=REF, schema_hook=_anything)[1]),
        reference(),
    )
    for name, model in definitions.items():
        del model["title"]
        if name not in WHOLE:
            model.pop("required", None)
        for key, about in words.get(HEADINGS.get(name), {}).items():
            if key in model["properties"]:
                about = re.sub(r"^= ", "Formula. ", re.sub(r"^\{\} ", "Text to fill in. ", about))
                model["properties"][key]["description"] = about
    return definitions


def _used(schema, definitions):
    names = re.findall(r'"#/definitions/(\w+)"', json.dumps(schema))
    for name in names:
        more = re.findall(r'"#/definitions/(\w+)"', json.dumps(definitions[name]))
        names += [one for one in more if one not in names]
    return DRAFT | schema | {"definitions": {name: definitions[name] for name in sorted(names)}}


def ruleset():
    definitions = models(RulesetFile)
    return _used({"title": "Roundkeeper ruleset", **definitions["RulesetFile"]}, definitions)


def _stats(stats):
    found = {}
    for id, stat in stats.items():
        about = ". ".join(filter(None, [stat.name, stat.about]))
        found[id] = {"default": stat.default} | ({"description": about} if about else {})
        if stat.choices and isinstance(stat.default, str):
            found[id]["enum"] = list(dict.fromkeys([*stat.choices, stat.default]))
        elif isinstance(stat.default, str):
            found[id]["type"] = ["string", "number"]
        else:
            found[id]["type"] = TYPES.get(type(stat.default), "object")
    return found


def _game(name, common):
    """What an encounter of a bundled ruleset may hold beyond what any may."""
    file = rulesets.load(ROOT / "rulesets" / name).file
    text = {"type": "string"}
    weapon = {"properties": {"name": text, "like": text} | _stats(file.weapon_stats)}
    weapons = {"items": weapon | {"additionalProperties": False}}
    own = {"kind": {"enum": list(file.kinds)}, "weapons": weapons, "weapon": weapons}
    combatant = {
        "properties": dict.fromkeys(common, True) | own | _stats(file.stats),
        "additionalProperties": False,
    }
    settings = {"properties": _stats(file.settings), "additionalProperties": False}
    return {
        "if": {"properties": {"ruleset": {"const": name}}},
        "then": {"properties": {"combatant": {"items": combatant}, "settings": settings}},
    }


def encounter():
    definitions = models(Fight, MapTable)
    fight, fields = definitions["Fight"]["properties"], definitions["Combatant"]["properties"]
    for key in {"stats", "changed", *PLAY_STATE} - {"hex", "facing"}:
        del fields[key]
    fields["build"] = fields["built"]
    fields["weapons"] = {"type": "array", "items": {"type": ["string", "object"]}}
    forms = [{"type": "string"}, *({"$ref": REF.format(name=name)} for name in ("Held", "Feature"))]
    fields["features"] = {"type": "array", "items": {"anyOf": forms}}
    fields |= {key: fields[f"{key}s"] for key in ("weapon", "action", "effect", "feature")}
    definitions["Combatant"] |= {"required": ["name"], "additionalProperties": True}
    games = sorted(path.name for path in (ROOT / "rulesets").iterdir() if path.is_dir())
    known = fight | {
        "ruleset": {"type": "string", "examples": games},
        "party": {"type": "boolean"},
        "scenario": {"type": "string"},
        "objective": fight["objectives"],
        "twist": fight["twists"],
        "map": {"$ref": REF.format(name="MapTable")},
        "combatant": fight["combatants"],
    }
    schema = {
        "title": "Roundkeeper encounter",
        "type": "object",
        "properties": {key: known[key] for key in encounters.KEYS},
        "required": ["ruleset"],
        "additionalProperties": False,
        "allOf": [_game(name, fields) for name in games],
    }
    return _used(schema, definitions)


def texts():
    made = {"ruleset.json": ruleset(), "encounter.json": encounter()}
    return {
        name: json.dumps(one, indent=1, ensure_ascii=False) + "\n" for name, one in made.items()
    }


if __name__ == "__main__":
    for name, text in texts().items():
        (ROOT / "schemas" / name).write_text(text, encoding="utf-8")
