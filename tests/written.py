"""Files as an outside author would write them."""

import json
from pathlib import Path

import tomli_w


def encounter(ruleset, file="fight.toml", top="", **combatants):
    """In the current folder. Each keyword is a name; sides alternate unless given."""
    combatants = combatants or {"Ada": {}, "Bo": {}}
    text = f"ruleset = {json.dumps(ruleset)}\n{top}\n"
    for place, (name, stats) in enumerate(combatants.items()):
        entry = {"name": name, "side": ("players", "enemies")[place % 2], **stats}
        text += "\n[[combatant]]" + tomli_w.dumps({"combatant": entry}).removeprefix("[combatant]")
    Path(file).write_text(text, encoding="utf-8")
    return Path(file)


def edit(path, old, new):
    """Change the first `old` in a file."""
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def shown(cli, file):
    """`show --json`, with the combatants by name."""
    ran = cli("show", file, "--json")
    assert (ran.status, ran.err) == (0, "")
    state = json.loads(ran.out)
    return state | {"combatants": {who["name"]: who for who in state["combatants"]}}
