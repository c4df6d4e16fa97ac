from importers.mtf.units import unit
from roundkeeper.engine.editing import enlist
from roundkeeper.importers import mtf
from roundkeeper.importers.merge import merged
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
