"""Draws docs/images/players-page.png. It needs Chromium, and the extras browser and pictures."""

import io
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from PIL import Image  # noqa: E402

from roundkeeper.engine import Reacting  # noqa: E402
from roundkeeper.opponents import driver  # noqa: E402
from roundkeeper.storage import saves  # noqa: E402
from web.browser import chromium  # noqa: E402
from web.viewing import Table  # noqa: E402

HEIGHT, GAP, WIDTHS = 720, 16, (1280, 360)


def main(folder: Path) -> None:
    session = saves.open_fight(ROOT / "saves" / "lancer-solo-salt-works.toml", 3).session
    session.attend()
    while not (isinstance(session.question, Reacting) and session.history.position > 25):
        session.follow(driver.decide(session.ref) or driver.suggestion(session.ref))
    table, picture = (
        Table(session, folder / "s.toml"),
        Image.new("RGB", (sum(WIDTHS) + GAP, HEIGHT), "#465061"),
    )
    try:
        with chromium() as browser:
            for width, name in zip(
                WIDTHS, ["", session.ref.name(session.question.offers[0].act.who)], strict=True
            ):
                page = browser.new_page(
                    viewport={"width": width, "height": HEIGHT}, color_scheme="dark"
                )
                page.goto(table.url)
                page.select_option("#pick", name)
                shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
                picture.paste(shot, ((WIDTHS[0] + GAP) * bool(name), 0))
    finally:
        table.close()
    picture.quantize(255, Image.Quantize.FASTOCTREE).save(
        ROOT / "docs" / "images" / "players-page.png", optimize=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUNDKEEPER_HOME"] = home
        main(Path(home))
