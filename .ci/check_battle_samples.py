"""Has each sample lance fight a star of sample units to the end, in a forecast and by keys."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from importers.forces.battle import by_keys, forecast
from importers.forces.made import entity, mul
from roundkeeper.importers.batch import Batch

STAR = (
    ("Masakari (Warhawk)", "Prime"),
    ("Vulture (Mad Dog)", "D"),
    ("Uller (Kit Fox)", "C"),
    ("Hunchback IIC", ""),
    ("Challenger MBT", "X"),
    ("Maxim Heavy Hover Transport", ""),
    ("Clan Jump Point", "(SRM)"),
)
LANCES = {"MercFire.mul": True, "constructed-damaged.mul": False}  # And whether there is a map.
NOWHERE = "Homebrew"  # The unit that the constructed list names and no file has.


def problems(samples, lance, mapped, home):
    (star := home / "star.mul").write_text(mul(*(entity("", *name) for name in STAR)))
    batch = Batch([samples / "blk", samples / "mtf" / "later.zip", lance], against=[star])
    while batch.left:
        outcome = batch.step()
        yield from (line for line in (*outcome.warnings, outcome.error) if NOWHERE not in line)
    batch.close()
    (scene,) = outcome.scenes
    odds, warnings = forecast(scene.path, 4)
    yield warnings
    if odds["undecided"]:
        yield f"a fight of the forecast did not end: {odds}"
    screen, _, troubles = by_keys(scene.path, mapped)
    yield from troubles
    if "Victory for" not in screen:
        yield f"the fight on screen did not end:\n{screen}"


def main():
    samples, found = Path(sys.argv[1]), []
    for name, mapped in LANCES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["ROUNDKEEPER_HOME"] = home
            told = problems(samples, samples / "mul" / name, mapped, Path(home))
            found += [f"{name}: {line}" for line in told if line]
    print(*found, f"{len(LANCES)} battles, {len(found)} problems", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
