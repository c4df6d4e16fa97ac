"""Writes what the code already holds: docs/keys.md, docs/ruleset-keys.md and schemas/.

python tools/reference.py
"""

import json
import re
from itertools import groupby

import msgspec
import schemas
from msgspec import inspect as shapes

from roundkeeper.engine.schema.instructions import VERBS
from roundkeeper.ui.commands import COMMANDS
from roundkeeper.ui.screens.campaign.camp import Camp
from roundkeeper.ui.screens.setup import SetupScreen
from roundkeeper.ui.screens.start import StartScreen
from roundkeeper.ui.text import key_name

MARK = "<!-- Written by tools/reference.py. Change the code, and run that. -->"
KEYS = """# Keys

These are the keys of each screen. A capital letter means Shift, and `⏎` is Enter. In a fight, `?`
shows this list with your own keys, and `p` finds any command by its name or by what it does. Keys
that belong to one list or form are shown on its border, and those of the map's cursor and editor
are in [Maps](maps.md).

To give a fight's command another key, name the command in your [settings](screen.md#settings)."""
SCREENS = {
    "On the start screen": StartScreen,
    "In set-up": SetupScreen,
    "In a campaign's camp": Camp,
}
RULESET = """# Ruleset keys

This page lists every key that a ruleset can have. To learn how they fit together, start with the
[tutorial](tutorial.md), [House rules and rulesets](rulesets.md) or [Features](features.md).

| A key that takes | Is given |
|---|---|
| formula | A number, `true`, `false`, or an [expression](formulas.md) in quotes: `"hp + 2"` |
| expression | The same, but always in quotes |
| template | Text in which each `{expression}` is filled in, such as `"1d6+{grit}"` |
| relation | One of the [relations](formulas.md#relations), such as `ally` |
| list: X | A list of those, in square brackets |
| by id: X | A TOML table of those by id, as in `[pools.breath]` or `{ quick = 1 }` |

[Formulas](formulas.md) also explains tags, roles, spans, durations, events and hooks. A name that
is left out is made from the entry's id. Where no default is shown, it is 0, false or empty, unless
the meaning says otherwise. A key that is *needed* can be left out of a house rule's change to an
entry that it inherits."""
# The page's parts, and in each the models, with the heading that they have there.
PARTS = {
    "The file": {"RulesetFile": "Top level"},
    "Combatants and fights": {
        "Kind": "`[kinds]`",
        "Stat": "`[stats]` and `[weapon_stats]`",
        "Setting": "`[settings]`",
        "Parameter": "`[facts]` and `parameters`",
    },
    "Turns and actions": {
        "Order": "`[order]`",
        "Refresh": "`[refresh]`",
        "Pool": "`[pools]`",
        "ActionType": "`[types]`",
        "Action": "`[actions]`",
        "Need": "`needs`",
        "Placing": "`place`",
        "Shorthand": "`also`",
        "Moves": "`moves`",
        "Limit": "`[limits]`",
        "Window": "`[windows]`",
    },
    "What rules do": {
        "Instruction": "Instructions",
        "Select": "`select`",
        "Choice": "`choose`",
        "Summon": "`summon`",
    },
    "Features and conditions": {
        "Feature": "`[features]`",
        "Counter": "`counters`",
        "Condition": "`[conditions]`",
        "Traits": "Traits",
        "Rule": "Every rule",
        "Trigger": "`triggers`",
        "Modifier": "`modifiers`",
        "Reroll": "`rerolls`",
        "Change": "`changes`",
        "Ban": "`forbids`",
        "Aura": "`auras`",
    },
    "Dice and harm": {
        "Roll": "`[rolls]`",
        "Degree": "`degrees`",
        "Attack": "`[attacks]`",
        "Damage": "`[damage]`",
    },
    "The roster": {
        "Roster": "`[roster]`",
        "Column": "`columns`",
        "Loss": "`losses`",
        "Note": "`notes`",
    },
    "Before and after a fight": {
        "Rest": "`[rests]`",
        "Scenario": "`[scenarios]`",
        "Site": "`sites`",
        "Objective": "`objectives`",
    },
    "The map and opponents": {
        "MapRules": "`[map]`",
        "Terrain": "`terrain`",
        "Tactics": "`[tactics]`",
        "Tactic": "A tactic",
        "Veteran": "`[tactics.veteran]`",
        "Role": "`[roles]`",
        "Focus": "`focus`",
    },
    "Bundled games": {"Procedures": "`[procedures]`"},
}
HEADINGS = {name: heading for part in PARTS.values() for name, heading in part.items()}
# Annotations that say more than the type that they stand for.
ALIASES = {
    "Formula": "formula",
    "Expression": "expression",
    "Template": "template",
    "Relation": "relation",
    "Value": "any value",
}
PLAIN = {
    shapes.BoolType: "true or false",
    shapes.IntType: "whole number",
    shapes.FloatType: "number",
    shapes.StrType: "text",
    shapes.AnyType: "any value",
}


def table(columns, rows):
    lines = [" | ".join(("", *row, "")).strip().replace("|  ", "| ") for row in (columns, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def _pressed(keys):
    return " ".join(f"`{key_name(key)}`" for key in keys)


def keys_page():
    blocks = [MARK, KEYS, "## In a fight"]
    for group, commands in groupby(COMMANDS, lambda one: one.group):
        rows = [(_pressed(one.keys), f"`{one.id}`", one.about) for one in commands]
        blocks += [f"### {group}", table(("Keys", "Command", "Does"), rows)]
    for heading, screen in SCREENS.items():
        rows = [(_pressed(one.key.split(",")), one.tooltip) for one in screen.BINDINGS]
        blocks += [f"## {heading}", table(("Keys", "Does"), rows)]
    return "\n\n".join(blocks) + "\n"


def link(heading):
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{re.sub(r'[][`]', '', heading)}](#{anchor})"


def takes(kind, alias):
    match kind:
        case shapes.StructType():
            return link(HEADINGS[kind.cls.__name__])
        case shapes.ListType():
            return f"list: {takes(kind.item_type, alias)}"
        case shapes.DictType(value_type=shapes.AnyType()):
            return "table"
        case shapes.DictType():
            return f"by id: {takes(kind.value_type, alias)}"
        case shapes.UnionType():
            words = [takes(one, alias) for one in kind.types if one != shapes.NoneType()]
            return " or ".join(dict.fromkeys(words))
        case shapes.LiteralType() if not alias:
            return ", ".join(f"`{word}`" for word in kind.values if word)
    return alias or PLAIN[type(kind)]


def _row(field, key):
    alias = next(
        (ALIASES[word] for word in re.findall(r"\w+", key.annotation) if word in ALIASES), ""
    )
    kind = takes(field.type, alias)
    if key.annotation == "Spends":
        kind = "`true`, or by id: formula"
    elif key.annotation == "Formula | list[str]":
        kind = "formula, or list: text"
    shown = field.default not in (msgspec.NODEFAULT, None, "", 0)
    default = "*needed*" if field.required else f"`{json.dumps(field.default)}`" if shown else ""
    return f"`{field.encode_name}`", kind, default, key.about


def _section(model):
    keys, about = schemas.own_keys(model), schemas.one_line(model.__doc__)
    if (base := model.__base__.__name__) in HEADINGS:
        about += f" It also has the keys under {link(HEADINGS[base])}."
    fields = {field.encode_name: field for field in shapes.type_info(model).fields}
    rows = [_row(fields[name], key) for name, key in keys.items()]
    columns = ("Takes", "Default", "Meaning")
    if model.__name__ == "Instruction":
        verbs = table(("Verb", *columns), rows[: len(VERBS)])
        return [about, verbs, table(("Key", *columns), rows[len(VERBS) :])]
    return [about, table(("Key", *columns), rows)]


def ruleset_page():
    contents = [(part, ", ".join(map(link, models.values()))) for part, models in PARTS.items()]
    blocks = [MARK, RULESET, table(("Part", "Sections"), contents)]
    for part, models in PARTS.items():
        blocks.append(f"## {part}")
        for name, heading in models.items():
            blocks += [f"### {heading}", *_section(schemas.ruleset_models()[name])]
    return "\n\n".join(blocks) + "\n"


def texts():
    """What each file should hold, by its path from the root."""
    made = {f"schemas/{name}": text for name, text in schemas.texts().items()}
    return made | {"docs/keys.md": keys_page(), "docs/ruleset-keys.md": ruleset_page()}


if __name__ == "__main__":
    for path, text in texts().items():
        (schemas.ROOT / path).write_text(text, encoding="utf-8", newline="\n")
