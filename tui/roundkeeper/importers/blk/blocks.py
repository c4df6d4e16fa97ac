"""The blocks of a .blk file. It looks like XML, and is not."""

import re

from ...engine.base.errors import Mistake
from ...engine.base.text import clean_name, tidy
from ..mtf.layout import lines_of

_AGAIN = "copy it again, or save the unit again in MegaMekLab"
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]{1,20})?")


class Blocks:
    def __init__(self, text: str) -> None:
        lines = [line.strip() for line in lines_of(text)]
        tags = {
            number: " ".join(line[1:-1].lower().split())
            for number, line in enumerate(lines)
            if line[:1] == "<" and line[-1] == ">"
        }
        last = {tag[1:]: number for number, tag in tags.items() if tag[:1] == "/"}
        self._blocks: dict[str, list[str]] = {}
        self._starts: dict[str, int] = {}
        self._unclosed: dict[str, int] = {}
        key, start, end = "", 0, 0
        for number, tag in tags.items():
            if key and tag == f"/{key}":
                values = [line for line in lines[start + 1 : number] if line and line[0] != "#"]
                self._blocks.setdefault(key, values)
                self._starts.setdefault(key, start + 1)
                key, end = "", number
            elif not key and last.get(tag, 0) > number:
                key, start = tag, number
            elif not key and tag[:1] != "/":
                self._unclosed.setdefault(tag, number + 1)
        self._cut = next((n for n, line in enumerate(lines) if n > end and line[:1] == "<"), 0)

    def check_whole(self) -> None:
        if self._cut:
            raise Mistake(f"line {self._cut + 1}: the file is cut off in this block; {_AGAIN}")

    @property
    def keys(self) -> list[str]:
        return [*self._blocks, *self._unclosed]

    def lines(self, key: str) -> list[str]:
        key = key.lower()
        if key in self._unclosed and key not in self._blocks:
            raise Mistake(f"line {self._unclosed[key]}: <{key}> is never closed; add </{key}>")
        return self._blocks.get(key, [])

    def text(self, key: str) -> str:
        return " ".join(next(iter(self.lines(key)), "").split())

    def needed(self, key: str) -> list[str]:
        if not (found := self.lines(key)):
            raise Mistake(f"has no <{key}> block, or an empty one; {_AGAIN}")
        return found

    def figures(self, key: str, least: float, most: int, whole: bool = True) -> list[float]:
        found = []
        for text in self.needed(key):
            value = tidy(float(text)) if _NUMBER.fullmatch(text) else -1
            if not least <= value <= most or (whole and not isinstance(value, int)):
                wanted = f"a {'whole ' * whole}number from {least} to {most}"
                at = f"line {self._starts[key.lower()]}"
                raise Mistake(f"{at}: <{key}> must hold {wanted}, not {text[:40]!r}")
            found.append(value)
        return found

    def figure(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and not self.lines(key):
            return default
        return int(self.figures(key, least, most)[0])

    @property
    def name(self) -> str:
        if not self.text("Name"):
            raise Mistake(
                "has no <Name> block, so it is no MegaMek unit or is not saved as UTF-8;"
                " check that it is the right file"
            )
        return clean_name(f"{self.text('Name')} {self.text('Model')}", "the unit's name")

    @property
    def clan(self) -> bool:
        return bool(re.match(r"(?i)clan|mixed \(clan", self.text("type")))

    @property
    def role(self) -> str:
        role = self.text("role")[:30].lower()
        return "" if role in ("none", "undetermined") else role
