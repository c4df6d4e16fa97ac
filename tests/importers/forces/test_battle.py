import re

from importers.forces.battle import by_keys, forecast
from importers.forces.made import PLATOON, TANK, at, blk, entity, mul, zipped
from importers.mtf.units import unit

CLAN = unit(
    "chassis:Night Heron\nclanname:Bittern\nmodel:Prime\ntechbase:Clan",
    sinks="12 Double",
    ra=["CLERPPC"] * 2,
    lt=["CLStreakSRM6"] * 2 + ["Clan Streak SRM 6 Ammo"],
)


def test_a_lance_fights_a_star_with_a_tank_and_a_platoon_to_the_end(write, run, home):
    members = {"a.mtf": unit(), "b.mtf": CLAN, "c.blk": blk(TANK), "d.blk": blk(PLATOON)}
    write(zipped(members), "unit_files.zip")
    names = [("Night Heron (Bittern)", "Prime"), ("Dunlin Tank", "(AC)"), ("Fen Platoon", "")]
    star = write(mul(*(entity("", *name) for name in names)), "star.mul")
    bare = "".join(
        at(n, '<armor points="0"/><armor points="9" type="Internal"/>') for n in range(4)
    )
    lance = write(mul(entity(bare), entity(bare)), "lance.mul")
    assert run(lance, "--against", star)[::2] == (0, "")
    path = home / "encounters" / "lance-against-star.toml"
    odds, warnings = forecast(path, 2)
    assert odds["fights"] == 2 and not warnings
    screen, log, troubles = by_keys(path)
    assert "Victory for" in screen and not troubles
    for words in ("with .*ER PPC", "with .*AC/10", "Fen Platoon declares", "LMP-1: Fire at"):
        assert re.search(words, log)
