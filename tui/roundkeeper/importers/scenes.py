"""Puts an imported fight among the user's encounters."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..engine.base.errors import BadFile, Mistake, RuleError
from ..engine.runtime.referee import Referee
from ..engine.state.fight import Combatant
from ..storage import files, places, shelf
from ..storage.drafts import Draft
from .found import Scene


class Kept(NamedTuple):
    name: str
    path: Path
    change: Literal["added", "unchanged"]
    draft: Draft

    @property
    def told(self) -> str:
        count = len(self.draft.combatants)
        return f"an encounter with {count} combatant{'s' * (count != 1)}"

    def cast(self) -> list[tuple[Referee, Combatant]]:
        ref = Referee(*self.draft.read())
        return [(ref, who) for who in ref.fight.combatants]


def _same(draft: Draft) -> tuple[str, Path] | None:
    """An earlier import of this very fight, which the GM has not changed."""
    wanted: dict[str, Any] = {"scenario": draft.data.get("scenario"), "combatant": draft.combatants}
    stem = places.stem(draft.data["name"])
    for path in sorted((places.home() / "encounters").glob(f"{stem}*.toml")):
        with suppress(BadFile):
            data = files.read_toml(path)
            if all(data.get(key) == value for key, value in wanted.items()):
                return str(data.get("name", path.stem)), path
    return None


def keep(scene: Scene, warnings: list[str]) -> Kept:
    """It never replaces an encounter, which the GM may have added to."""
    draft = Draft(scene.ruleset)
    draft.data |= {"name": scene.name} | ({"scenario": scene.scenario} if scene.scenario else {})
    for found in scene.combatants:
        warnings += [one for one in found.warnings if one not in warnings]
        try:
            draft.add(found.entry)
        except (Mistake, RuleError) as error:
            warnings.append(f"{scene.name}: {found.entry['name']} is left out: {error}")
    if not draft.combatants:
        raise Mistake("it has no combatant that can be read")
    if len("".join(map(files.combatant_toml, draft.combatants))) > files.TYPED_FILE - 2**16:
        raise Mistake("it is too large for one encounter file; split it")
    if same := _same(draft):
        return Kept(*same, "unchanged", draft)
    draft.data["name"] = shelf.unused_name(scene.name)
    return Kept(draft.data["name"], draft.save(), "added", draft)
