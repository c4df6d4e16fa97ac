"""Invented exports and packs, laid out as COMP/CON writes them."""

import json
import zipfile

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.importers import compcon

EVEREST = "mf_standard_pattern_i_everest"


def fitted(item):
    return {"id": item} if isinstance(item, str) else item


class Hangar:
    def __init__(self, folder):
        self.folder = folder

    @staticmethod
    def mech(frame=EVEREST, weapons=(), systems=(), id="m1", loadout=None, **more):
        mounts = [
            {"mount_type": "Flex", "slots": [{"weapon": fitted(w)}], "extra": [{"weapon": None}]}
            for w in weapons
        ]
        kit = {"mounts": mounts, "systems": list(map(fitted, systems))} | (loadout or {})
        return {"id": id, "name": f"Hull {id}", "frame": frame, "loadouts": [kit]} | more

    def pilot(self, *mechs, skills=(0, 0, 0, 0), talents=None, **more):
        ranks = [{"id": id, "rank": rank} for id, rank in (talents or {}).items()]
        own = {"id": "p1", "callsign": "Ada", "level": 0, "mechSkills": skills, "talents": ranks}
        return own | {"mechs": mechs or [self.mech()]} | more

    def file(self, data):
        path = self.folder / "export.json"
        path.write_text(json.dumps(data), encoding="utf-8")
        return path

    def pack(self, inside="", manifest=None, **contents):
        path = self.folder / "pack.lcp"
        contents["lcp_manifest"] = manifest or {"name": "Yard", "version": "1", "item_prefix": "yd"}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in contents.items():
                archive.writestr(f"{inside}{name}.json", json.dumps(data))
        return path

    def read(self, data, *packs):
        return compcon.read(self.file(data), compcon.Packs(list(packs)))

    def one(self, data, *packs):
        (found,) = self.read(data, *packs).found
        return found

    def ada(self, data, *packs):
        return who(self.fight(data, "", *packs), "Ada")

    def fight(self, data, script="", *packs, **top):
        """The import as Ada, with her friend Bo, against Rex."""
        ada = self.one(data, *packs).entry | {"name": "Ada", "side": "players"}
        session = fight("lancer", ada, player("Bo", hp=40), enemy("Rex", kind="npc", hp=40), **top)
        session.played = play(session, script)
        return session


@pytest.fixture
def hangar(tmp_path):
    return Hangar(tmp_path)
