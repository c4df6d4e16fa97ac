"""The user's own settings: the theme, and keys of their choosing."""

import re
from pathlib import Path

from ..engine.base.loading import convert
from ..engine.schema.ruleset import Model
from . import files, places


class Settings(Model):
    theme: str = "dark"  # Or "light", or one of Textual's.
    keys: dict[str, str | list[str]] = {}


def path() -> Path:
    return places.home() / "settings.toml"


def load() -> Settings:
    if not path().exists():
        return Settings()
    with files.blaming(path()):
        return convert(files.read_toml(path()), Settings)


def keep_theme(chosen: Settings, theme: str) -> None:
    chosen.theme = theme
    text = files.read_text(path()) if path().exists() else ""
    files.write(path(), with_key(text, "theme", f'"{theme}"'))


def with_key(text: str, key: str, value: str) -> str:
    """TOML text with one top-level key set, and the user's comments and layout kept."""
    head, *rest = re.split(r"(?m)^(?=[ \t]*\[)", text, maxsplit=1)
    line = re.compile(rf"""(?mi)^([ \t]*{key}[ \t]*=[ \t]*)("(?:[^"\\\n]|\\.)*"|'[^'\n]*')""")
    head, found = line.subn(lambda match: match[1] + value, head, count=1)
    return ("" if found else f"{key} = {value}\n") + head + "".join(rest)
