"""The window that the GM has picked for a reaction that came without one, kept by its name."""

from pathlib import Path, PureWindowsPath
from typing import Any

import tomli_w

from ..engine.base.text import slug
from . import files, places


def _path() -> Path:
    return places.home() / "reaction-windows.toml"


def _all() -> dict[str, Any]:
    return files.read_toml(_path()) if _path().exists() else {}


def _key(ruleset: str, known: dict[str, Any]) -> str:
    """House rules go by their file's name, as their library does, so that they can move."""
    name = PureWindowsPath(ruleset).name
    alike = (key for key in known if PureWindowsPath(key).name == name)
    return ruleset if ruleset in known else next(alike, ruleset)


def remember(ruleset: str, reaction: str, window: str) -> None:
    known = _all()
    known.setdefault(_key(ruleset, known), {})[slug(reaction)] = window
    files.write(_path(), tomli_w.dumps(known))


def applied(ruleset: str, entry: dict[str, Any]) -> dict[str, Any]:
    """A library entry, with the chosen window on each of its reactions that has none."""
    known = _all()
    chosen, actions = known.get(_key(ruleset, known)), entry.get("actions")
    if not isinstance(chosen, dict) or not isinstance(actions, list):
        return entry

    def with_window(action: dict[str, Any]) -> dict[str, Any]:
        window = chosen.get(slug(str(action.get("name"))))
        return action | {"windows": [window]} if window and not action.get("windows") else action

    return entry | {"actions": [with_window(a) if isinstance(a, dict) else a for a in actions]}
