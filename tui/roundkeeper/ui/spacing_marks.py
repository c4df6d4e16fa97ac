"""Keeps columns straight around Devanagari and the other scripts with spacing vowel signs.

Rich gives such a sign no width. Most terminals give it a cell, and some fit a whole syllable into
one or two. So each sign is allowed a cell, and the cursor is put right after every such word.
"""

import re
import unicodedata

from rich import cells

_BLOCKS = (range(0x0900, 0x10A0), range(0x1700, 0x1D00), range(0xA800, 0xAC00))
_WORD = re.compile(
    "[{0}][{0}\u200c\u200d]*".format("".join(f"{chr(b[0])}-{chr(b[-1])}" for b in _BLOCKS))
)
_SAVE, _RESTORE = "\x1b7", "\x1b8"


def allow_for() -> None:
    """Change Rich's table, by which Textual measures too. It must come before any such word."""
    rich = vars(cells)  # Rich 14.2 has one table, and later ones have one for each Unicode.
    table = rich.get("CELL_WIDTHS") or rich["load_cell_table"]("auto").widths
    mended = []
    for first, last, width in table:
        if width == 0 and any(first in block for block in _BLOCKS):
            codes = range(first, last + 1)
            mended += [(n, n, 0) for n in codes if unicodedata.category(chr(n)) != "Mc"]
        else:
            mended.append((first, last, width))
    table[:] = mended


def _pinned(word: re.Match[str]) -> str:
    if not (width := cells.cell_len(word[0])):
        return word[0]
    return f"{_SAVE}{' ' * width}{_RESTORE}{word[0]}{_RESTORE}\x1b[{width}C"


def pinned(output: str) -> str:
    """`output` for a terminal, with each such word taking exactly the cells allowed for it."""
    return _WORD.sub(_pinned, output)
