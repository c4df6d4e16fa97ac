"""Kills the real app at random moments between a campaign's fight and its next. See kill.py."""

import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from onlooker import looking_on

from roundkeeper.opponents import driver
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import aftermath, checking, offers, scouting, story
from roundkeeper.solo.campaign.folder import Folder
from roundkeeper.storage import rulesets, saves
from roundkeeper.storage.keeper import write_save

# Debrief, to camp, a repair, then the first offer and its fight.
KEYS = ["N", "\r", "r", "1", "\x1b", "", "1", "\r", ""]


def at_a_result(game: str, seed: int, path: Path) -> Folder:
    """A campaign whose first fight is over, and not yet applied."""
    name, (_, members) = list(story.parties(game, rulesets.named(game)).items())[-1]
    folder = story.start(game, name, members, seed, path)
    job = scouting.job(folder, 0)
    job.made = missions.make(job.request, fights=2)
    job.keep(folder)
    offers.begin(folder, 0)
    save = folder.fight_file(folder.now.underway.fight)
    session = saves.open_fight(save).session
    driver.play_out(ref := session.copy())
    write_save(save, type(session)(session.rules, ref.fight))
    return folder


def play_and_kill(app, luck: random.Random, hang_up: bool) -> bool:
    """Whether the debrief was shown."""
    shown = False
    try:
        app.until(lambda: "debrief" in "".join(app.screen.display), "the result")
        for key in KEYS[: luck.choice([1, 1, luck.randint(2, len(KEYS))])]:
            app.child.send(key)
            app.watch(luck.uniform(0, luck.choice([0.1, 0.5, 2])))
            shown |= "Debrief:" in "".join(app.screen.display)
    finally:
        app.kill(hang_up)
    return shown


def run(app_at: Callable, kills: int, luck: random.Random, home: Path) -> Counter[str]:
    """Raises SystemExit if a result is lost after being shown, or is applied twice."""
    counts = Counter[str]()
    (home / "missions.toml").write_text("fights = 2\n")  # So that offers are written among kills.
    for place, game in enumerate(games := ["lancer", "age-of-magic", "mwii"]):
        fresh = at_a_result(game, luck.randrange(1000), home / game).path
        once = finished(shutil.copytree(fresh, home / f"{game}-once"))
        for kill in range(place, kills, len(games)):
            path = shutil.copytree(fresh, Path(tempfile.mkdtemp(dir=home), "campaign"))
            folder = Folder.open(path)
            with looking_on(folder.fight_file(folder.now.underway.fight), counts):
                shown = play_and_kill(app_at(path), luck, hang_up=kill % 4 == 3)
            applied = len(Folder.open(path).now.mission)
            if problems := checking.warnings(path):
                raise SystemExit(f"LOST: {problems}")
            if shown and not applied:
                raise SystemExit("LOST: a debrief was shown, and its result is not on disk")
            now = finished(path)
            spent = bool(now.mission[0].camp)
            now.mission[0].camp = []
            if (now.mission, now.arc) != (once.mission, once.arc) or (
                now.purse > once.purse
                if spent
                else (now.purse, now.party) != (once.purse, once.party)
            ):
                raise SystemExit(f"WRONG: {game}'s result was not applied exactly once")
            counts["after the result was applied" if applied else "before it was"] += 1
    return counts


def finished(path: Path):
    """The campaign, with its first result applied if it had not been."""
    folder = Folder.open(path)
    if not folder.now.mission:
        save = folder.fight_file(folder.now.underway.fight)
        aftermath.settle(folder, saves.open_fight(save).session.ref, save)
    return folder.now
