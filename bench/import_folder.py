"""Times importing a folder of generated unit files, and the library at that size.

python bench/import_folder.py [--files 4000]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from roundkeeper.storage import library
from roundkeeper.storage.drafts import Draft
from roundkeeper.ui.dialogs.adding import Adding

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from ui.seat import start_screen

ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
FRAME = {
    "Left Arm": ARM,
    "Right Arm": ARM,
    "Left Torso": [],
    "Right Torso": [],
    "Center Torso": ["Fusion Engine"] * 3 + ["Gyro"] * 4 + ["Fusion Engine"] * 3,
    "Head": ["Life Support", "Sensors", "Cockpit", "-Empty-", "Sensors", "Life Support"],
    "Left Leg": LEG,
    "Right Leg": LEG,
}
# Each weapon's slots and ammo. Half are later technology, which makes placeholders and warnings.
WEAPONS = {
    "Medium Laser": (1, ""),
    "PPC": (3, ""),
    "LRM 15": (3, "IS Ammo LRM-15"),
    "Autocannon/5": (4, "IS Ammo AC/5"),
    "ISERLargeLaser": (2, ""),
    "ISMediumPulseLaser": (1, ""),
    "CLLRM10": (1, "Clan Ammo LRM-10"),
    "ISStreakSRM2": (1, "ISStreakSRM2 Ammo"),
}
SYLLABLES = ["bar", "cin", "dor", "fel", "gan", "hol", "kes", "lum", "mor", "nix", "tal", "vek"]


def unit(number, dice):
    chassis = "".join(dice.sample(SYLLABLES, 3)).title()
    slots, listed = {place: list(items) for place, items in FRAME.items()}, []
    for place in list(FRAME)[:4]:
        for name in dice.sample(list(WEAPONS), 2):
            size, ammo = WEAPONS[name]
            slots[place] += [name] * size + [ammo] * bool(ammo)
            listed.append(f"{name}, {place}")
        slots[place] += ["ISDoubleHeatSink"] * 3 * (len(slots[place]) <= 9)
    lines = [f"chassis:{chassis}", f"model:X-{number}", "Config:Biped", "role:Brawler"]
    lines += [f"mass:{dice.randrange(20, 101, 5)}", "heat sinks:14 Double", "walk mp:4"]
    faces = ("LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL", "RTL", "RTR", "RTC")
    lines += [f"{face} armor:{dice.randint(3, 9)}" for face in faces]
    lines += ["", f"Weapons:{len(listed)}", *listed]
    for place, items in slots.items():
        lines += ["", f"{place}:", *(items + ["-Empty-"] * 12)[:12]]
    return "\n".join([*lines, "", "history:" + "A long story. " * 200, ""])


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(what, action, times=9):
    taken = statistics.median(seconds(action) for _ in range(times))
    print(f"{what:<36}{1000 * taken:8.1f} ms")


def measure(folder, count):
    command = [sys.executable, "-m", "roundkeeper", "import", str(folder)]
    for what in ("import", "import again, nothing changed", "import again, all changed"):
        for path in folder.rglob("*.mtf") if "all" in what else ():
            path.write_text(path.read_text().replace("walk mp:4", "walk mp:5"))
        before = os.times()
        taken = seconds(lambda: subprocess.run(command, capture_output=True, check=True))
        cpu = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"{what:<36}{taken:8.1f} s  ({cpu:.1f} s of CPU)")
    report("list, first time", lambda: library.listing("mwii"), 1)
    report("list again", lambda: library.listing("mwii"))
    own = [one for one in library.listing("mwii") if not one.bundled]
    assert len(own) == count, len(own)
    draft, seat = Draft("mwii"), start_screen()

    def add(found):
        for entry, copies in found:
            draft.add(entry, copies)

    def adding():
        seat.shell.open(Adding(draft.ref, ["enemies"], add))

    report("open and draw the Add list", lambda: seat.do(adding).lines, 1)
    name = own[count // 2].name
    keys = [seconds(lambda k=key: seat.type(k).lines) for key in name]
    print(f"{'search and draw, first key':<36}{1000 * keys[0]:8.1f} ms")
    print(f"{'search and draw, later keys':<36}{1000 * statistics.median(keys[1:]):8.1f} ms")
    report("add the one picked", lambda: seat.press("enter"), 1)
    assert [entry["name"] for entry in draft.combatants] == [name]
    report("add by its name", lambda: draft.add(library.entry_for(draft.ref, name, "enemies")))
    seat.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=4000)
    count, dice = parser.parse_args().files, random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ROUNDKEEPER_HOME"] = str(Path(scratch, "home"))
        for number in range(count):
            path = Path(scratch, "units", str(number % 40), f"{number}.mtf")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(unit(number, dice))
        print(f"{count:,} files")
        measure(Path(scratch, "units"), count)


if __name__ == "__main__":
    main()
