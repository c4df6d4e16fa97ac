"""Pictures of the pages around the fight. After a meant change: pytest --snapshot-update."""

import pytest

from roundkeeper.ui.app import launch, watch
from roundkeeper.ui.screens import importing
from ui.seat import EXAMPLES, FIELD, key_event, opened

NAMED = "n3Ada, Bo\n2 Picket Drone, 2 goblin"
SCENES = {
    "start": ("", (80, 24)),
    "names": (NAMED, (80, 24)),
    "set-up": (f"{NAMED}\n4jjj", (120, 36)),
    "short-form": (f"{NAMED}\nf", (80, 24)),
    "editor": (f"{NAMED}\njjj\n", (120, 36)),
    "add": (f"{NAMED}\naOrc, 2 her", (80, 24)),
    "forecast": (f"{NAMED}\nF", (120, 36)),
    "library": ("l3", (120, 36)),
    "import": ("i", (80, 24)),
}


def typing(text):
    async def play(pilot):
        app = pilot.app
        for letter in text:
            app.post_message(key_event({" ": "space", "\n": "enter"}.get(letter, letter)))
        await pilot.pause()
        await app.jobs.join()
        for worker in [one for one in app.workers if one.name != "input"]:
            await worker.wait()
        await pilot.pause()
        await app.jobs.join()
        await pilot.pause()

    return play


@pytest.mark.parametrize("scene", SCENES)
def test_the_page(snap_compare, scene, tmp_path, monkeypatch):
    # The title has room for the end of this path only, which is the same everywhere.
    folder = tmp_path / "games" / "the long campaign in the borderlands" / "sheets from the players"
    (folder / "mechs").mkdir(parents=True)
    (folder / "pilot.json").touch()
    monkeypatch.setattr(importing, "_last_folder", [folder])
    monkeypatch.setattr("roundkeeper.solo.forecast.USUAL_FIGHTS", 4)
    text, size = SCENES[scene]
    assert snap_compare(launch(), terminal_size=size, run_before=typing(text))


@pytest.mark.parametrize("path", [EXAMPLES["lancer"], FIELD], ids=["plain", "map"])
def test_the_players_view(snap_compare, path):
    save = opened(path, seed=1).run("turn Ada", "damage Ada 4").save()
    assert snap_compare(watch(save), terminal_size=(100, 30), run_before=typing(""))
