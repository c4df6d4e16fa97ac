"""The map as a panel of the fight, and what the choice in hand marks on it."""

from functools import partial

from msgspec.structs import replace

from ...engine import Act, foresight, hexes, menu
from ...engine import commands as c
from ..play import pointing
from ..play.intent import Intending, Intent
from ..play.moving import Moving
from ..play.play import Play
from ..play.threats import Threatened
from ..text import joined
from ..widgets.map import ROOMY, SMALL, HexMap, scale_for
from ..widgets.tokens import Marks

_NARROWEST = 30


class FightMap(HexMap):
    def wants(self, play: Play, width: int, height: int) -> tuple[int, int]:
        """Its size, border included, at the largest scale that suits this much room."""
        ground = play.scene.field
        self.scale = scale_for(ground, width, height, ROOMY if play.map_view == "large" else SMALL)
        across, down = self.scale.needs(ground)
        return min(width, max(across, _NARROWEST)), min(height, down)

    def redraw(self, play: Play, width: int, height: int) -> None:
        """The size is what the screen has just given it."""
        keys = [] if play.panel else play.hint_row("map", "edit-map")
        self.draw(play.scene, _marks(play), self.scale, keys, (width, height))
        play.map_legend = [] if self.has_legend else joined(play.scene.legend)


def _marks(play: Play) -> Marks:
    ref, scene, panel = play.ref, play.scene, play.panel
    if isinstance(panel, Moving | pointing.Pointing | Threatened):
        return panel.marks()
    if isinstance(panel, Intending):
        return _aiming(panel.intent)
    if pointing.offered(play):
        return pointing.marks(play)
    active = ref.active.id if ref.active else ""
    marks = Marks(scene.cell_of(play.selected) or scene.cell_of(active), active=active)
    marks.aimed = play.marked or [play.selected]
    marks.click = None if panel else partial(_select, play)
    if play.recap.fresh:
        left = play.recap.came_from.items()
        marks.trails = {
            hexes.named(at): scene.tokens[id].label for id, at in left if id in scene.tokens
        }
    if act := play.cached(f"coming {play.recap.suggested}", partial(_coming, play)):
        marks.follow(ref, scene, act)
    if play.recap.suggested is None and ref.fight.acts:  # Who is attacking whom.
        marks.aimed = ref.fight.acts[-1].targets
        marks.focus = scene.cell_of(ref.fight.acts[-1].who) or marks.focus
    return marks


def _coming(play: Play) -> Act | None:
    """The move that is suggested, under way, or declared and still to be made."""
    ref, suggested = play.ref, play.recap.suggested
    command = suggested.command if suggested else None
    if isinstance(command, c.Do | c.Plan) and command.part and ref.active:
        return play.preview(command).first.act
    waiting = menu.planned(ref)
    return next((act for act in [*ref.fight.acts, *reversed(waiting)] if act.route), None)


def _select(play: Play, cell: int) -> None:
    if token := play.scene.token_at(cell):
        play.select(token.id)


def _aiming(intent: Intent) -> Marks:
    ref, scene, preview = intent.play.ref, intent.play.scene, intent.preview()
    marks = Marks(scene.cell_of(intent.who), active=intent.who, click=partial(_aim, intent))
    if preview.prospects:
        one = preview.first
        marks.focus = scene.cell_of(one.act.target) or marks.focus
        marks.aimed, marks.area = one.act.targets, foresight.area(one)
        marks.follow(ref, scene, replace(one.act, route=foresight.route(one)))
    return marks


def _aim(intent: Intent, cell: int) -> None:
    """The first click on a token shows its odds, and the second goes."""
    token = intent.play.scene.token_at(cell)
    if token and token.id in intent.targets:
        if (index := intent.targets.index(token.id)) == intent.cursor:
            intent.pick(index)
        intent.cursor = index
