"""The JSON Schemas of rulesets and encounters, made from the models. reference.py writes them."""

import ast
import inspect
import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from roundkeeper.engine.base.model import Model
from roundkeeper.engine.editing.enlist import PLAY_STATE
from roundkeeper.engine.grid.drawn import MapTable
from roundkeeper.engine.schema.ruleset import RulesetFile
from roundkeeper.engine.state.fight import Fight
from roundkeeper.storage import encounters, rulesets

ROOT = Path(__file__).parent.parent
DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
REF = "#/definitions/{name}"
# Lists are replaced whole, so only their items must be complete: any other table may be a house
# rule's change to one that it inherits.
WHOLE = ("Need", "Degree", "Column", "Note", "Loss", "Objective", "Refresh", "Effect", "Until")
SCHEMA = "roundkeeper.engine.schema."
MARKS = dict.fromkeys(("Formula", "Expression"), "Takes a formula.")
MARKS["Template"] = "Each {expression} in it is filled in."
TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array"}


class Key(NamedTuple):
    annotation: str
    about: str


def own_keys(model):
    """The keys that a model itself declares, each with the docstring under it."""
    body = ast.parse(inspect.getsource(model)).body[0].body
    return {
        field.target.id.rstrip("_"): Key(ast.unparse(field.annotation), one_line(text.value.value))
        for field, text in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr)
    }


def one_line(text):
    return " ".join(text.split())


@cache
def ruleset_models():
    """Every model that a ruleset can hold, and those that they are built on, by name."""
    names = msgspec.json.schema_components([RulesetFile])[1]
    found = [Model]
    for model in found:
        found += model.__subclasses__()
    ours = [one for one in found if one.__module__.startswith((SCHEMA, Model.__module__))]
    return {
        base.__name__: base
        for model in ours
        if model.__name__ in names
        for base in model.__mro__[: model.__mro__.index(Model)]
    }


@cache
def descriptions(name):
    model, found = ruleset_models()[name], {}
    for base in reversed(model.__mro__[: model.__mro__.index(Model)]):
        for key, one in own_keys(base).items():
            marks = [mark for word, mark in MARKS.items() if word in one.annotation]
            found[key] = " ".join([one.about, *marks])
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
    made = msgspec.json.schema_components(types, ref_template=REF, schema_hook=_anything)
    definitions = _plain(made[1])
    for name, model in definitions.items():
        del model["title"]
        if name not in WHOLE:
            model.pop("required", None)
        if name in ruleset_models():
            model["description"] = one_line(model["description"])
            for key, about in descriptions(name).items():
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
