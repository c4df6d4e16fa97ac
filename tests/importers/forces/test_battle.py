import json

from importers.forces.made import PLATOON, TANK, at, blk, entity, mul, zipped
from importers.mtf.units import unit
from roundkeeper.cli import main
from ui.seat import opened

CLAN = unit(
    "chassis:Night Heron\nclanname:Bittern\nmodel:Prime\ntechbase:Clan",
    sinks="12 Double",
    ra=["CLERPPC"] * 2,
    lt=["CLStreakSRM6"] * 2 + ["Clan Streak SRM 6 Ammo"],
)


def test_a_lance_fights_a_star_with_a_tank_and_a_platoon_to_the_end(write, run, home, capsys):
    members = {"a.mtf": unit(), "b.mtf": CLAN, "c.blk": blk(TANK), "d.blk": blk(PLATOON)}
    write(zipped(members), "unit_files.zip")
    names = [("Night Heron (Bittern)", "Prime"), ("Dunlin Tank", "(AC)"), ("Fen Platoon", "")]
    star = write(mul(*(entity("", *name) for name in names)), "star.mul")
    lance = write(mul(entity(at(1, '<armor points="4"/>')), entity()), "lance.mul")
    assert run(lance, "--against", star)[::2] == (0, "")
    path = home / "encounters" / "lance-against-star.toml"
    assert main(["forecast", str(path), "--fights", "2", "--json"]) == 0
    forecast, warnings = capsys.readouterr()
    assert json.loads(forecast)["fights"] == 2 and not warnings
    path.write_text(path.read_text().replace("[[combatant]]", '[[combatant]]\nrun_by = "app"'))
    seat = opened(path, seed=1)
    seat.press("n").until(lambda: seat.session.fight.result).tick().line("Victory for")
    seat.close()
