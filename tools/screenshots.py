"""Pictures of the real app.

python tools/screenshots.py                     draws docs/images/*.svg
python tools/screenshots.py OUT.png WHAT SIZE KEYS [SEED]
    draws one screen, and needs the `pictures` extra. WHAT is a file, part of an example's name or
    "start"; SIZE is like 120x36; KEYS are key names with spaces between, and _ is a space.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from rich.cells import cell_len  # noqa: E402
from textual.keys import Keys  # noqa: E402

from ui.seat import Seat, opened, start_screen, watching  # noqa: E402

IMAGES = ROOT / "docs" / "images"
LANCER = "n 2 1 h 5 enter 5 1 n 1 c imp enter 1 4 space 2 1 h 8 enter"
# Name, example, size, seed, keys.
SCENES = [
    ("fight", "lancer-bridge-at-karsk", (120, 36), 4, LANCER),
    ("age-of-magic", "age-of-magic-toll-bridge", (120, 36), 1, "n 1 1 2 m 1"),
    ("mwii", "mwii-ridge-patrol", (150, 38), 3, "D 3 n n n 1 r 7 enter 1 enter enter space j"),
    ("solo", "lancer-solo-salt-works", (120, 36), 4, "1 1 tab enter 2 R n space 1 1 tab"),
]
_NAMED = {key.value for key in Keys}


def play(what: str, size: tuple[int, int], seed: int, keys: str) -> Seat:
    if what == "start":
        seat = start_screen(size)
    else:
        found = [Path(what)] if Path(what).is_file() else sorted(ROOT.glob(f"saves/*{what}*.toml"))
        seat = opened(found[0], size, seed)
    for word in keys.split():
        seat.press(word) if word in _NAMED else seat.type(word.replace("_", " "))
    if seat.page:
        seat.save()
    return seat.draw()


def svg(seat: Seat, path: Path) -> None:
    assert seat.lines
    with seat.app._context():
        text = seat.app.export_screenshot(title="Roundkeeper")
    # The reader's own monospace font, so that the picture fetches nothing.
    text = re.sub(r"@font-face \{.*?\}\s*", "", text, flags=re.DOTALL)
    text = text.replace("Fira Code,", "'DejaVu Sans Mono', Menlo, Consolas,")
    text = text.replace(
        "<text ", '<text xml:space="preserve" '
    )  # Some viewers drop leading spaces.
    path.write_text(text, encoding="utf-8")


def png(seat: Seat, path: Path | str) -> None:
    """Cell by cell, as a terminal would."""
    from PIL import Image, ImageDraw, ImageFont

    wide, high = 9, 18
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 15) for face in ("", "-Bold")]
    image = Image.new("RGB", (seat.size[0] * wide, seat.size[1] * high))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(seat.strips):
        x, y = 0, row * high
        for text, style, _ in strip:
            ink, paper = (
                tuple(colour.get_truecolor()) if colour and not colour.is_default else usual
                for colour, usual in ((style.color, (220,) * 3), (style.bgcolor, (0,) * 3))
            )
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            pen.rectangle((x, y, x + cell_len(text) * wide, y + high), paper)
            for letter in text:
                pen.text((x, y), letter, ink, fonts[bool(style.bold) and letter < "\u2000"])
                x += cell_len(letter) * wide
    image.save(path)


def main(arguments: list[str]) -> None:
    if arguments:
        out, what, size, keys, *seed = arguments
        width, height = map(int, size.split("x"))
        seat = play(what, (width, height), int(seed[0]) if seed else 1, keys)
        png(seat, out)
        seat.close()
        return
    os.environ.pop("NO_COLOR", None)
    for name, example, size, seed, keys in SCENES:
        seat = play(example, size, seed, keys)
        svg(seat, IMAGES / f"{name}.svg")
        if name == "fight":
            players = watching(seat.save(), (80, 24))
            players.do(lambda players=players: setattr(players.app, "theme", "light"))
            svg(players, IMAGES / "players-view.svg")
            players.close()
        seat.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUNDKEEPER_HOME"] = home
        main(sys.argv[1:])
