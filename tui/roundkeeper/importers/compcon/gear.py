"""The gear in a user's packs and exports, as items that a build can name."""

from ...games.lancer.stock import Item


class Gear:
    def find(self, kind: str, word: str) -> Item | None:
        return None

    def names(self, kind: str) -> list[str]:
        return []


def kept(level: int) -> Gear:
    return Gear()
