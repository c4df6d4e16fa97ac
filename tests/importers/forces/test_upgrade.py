import shutil
from pathlib import Path

import pytest

from importers.mtf.units import unit
from roundkeeper.engine.editing import enlist
from roundkeeper.importers import mtf
from roundkeeper.importers.merge import merged
from roundkeeper.storage import library
from roundkeeper.storage.drafts import Draft


def test_figures_that_the_released_editor_wrote_out_are_no_edits():
    ref, old = Draft("mwii").ref, "Clan LRM 10"
    new = mtf.unit_of(unit(lt=["CLLRM10"]), ref.rules).entry
    blank = {"name": old, "location": "lt", "damage": 0, "short": 0, "medium": 0, "long": 0}
    base = new | {"weapons": [blank | {"slots": 1}], "slots": new["slots"] | {"lt": [old]}}
    written = {"type": "other", "missiles": 0, "heat": 0, "minimum": 0, "twice": 2, "shots": 0}
    edited = base | {"gunnery": 2, "weapons": [blank | written | {"slots": 1}]}
    entry, clashes = merged(ref, base, edited, new)
    who = enlist.build(ref, entry)
    (rack,) = who.weapons
    assert [rack[key] for key in ("type", "missiles", "heat", "long")] == ["lrm", 10, 4, 21]
    assert (who.stats["gunnery"], clashes) == (2, [])


def test_a_unit_that_the_first_release_imported_and_its_editor_changed(write, brought, home):
    """The file is that release's own. Its LRM 10 was given one hit of 6, and its LRM 15 a name."""
    (place := home / "library" / "mwii").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("ferrier-prime.toml"), place)
    text = unit(
        "chassis:Ferrier\nmodel:Prime\ntechbase:Clan",
        la=["CLERPPC"] * 2,
        lt=["CLLRM10", "Clan Ammo LRM-10"],
        rt=["CLLRM15"] * 2 + ["CLArtemisIV", "Clan Ammo LRM-15"],
    )
    (who,), warnings = brought(write(text))
    assert [(w["name"], w["damage"], w["missiles"], w["long"]) for w in who["weapons"]] == [
        ("ER PPC", 15, 0, 23),
        ("LRM 10", 6, 0, 21),
        ("Big Sister", 1, 15, 21),
    ]
    assert who["gunnery"] == 2 and who["ammo"] == {"LRM 10 lt": 12, "LRM 15 rt": 8}
    assert who["slots"]["rt"][:2] == ["Big Sister"] * 2
    assert warnings.endswith("kept your LRM 10, one hit of 6; the file has 10 missiles of 1\n")
    assert warnings.count("\n") == 1


@pytest.mark.parametrize("model", ["LMP-1", "O'Hara's \"Zoë\""])
def test_only_a_file_exactly_as_imported_is_replaced_unread(write, run, model):
    run(write(unit(f"chassis:Lamplighter\nmodel:{model}")))
    (origin,) = (intake := library.Intake("mwii")).origins()
    assert intake.is_untouched(origin)
    (path,) = intake.place.glob("*.toml")
    text = path.read_text(encoding="utf-8")
    for edited in (text.replace("walk = 5", "walk = 6"), text + '[[combatant]]\nname = "Bo"\n'):
        path.write_text(edited, encoding="utf-8")
        assert not intake.is_untouched(origin)
