"""Lines that set the scene: zones, objectives, the map, who runs whom, and the oracle."""

from ..engine import commands as c
from ..engine import pick, whole, yes_or_no
from .edit_lines import read_effect
from .verbs import verb
from .words import Words


@verb("zone NAME [each start|end damage DICE] [until WHEN] | zone end NAME", "make or end a zone")
def _zone(words: Words) -> c.Command:
    if len(words.left) > 1 and words.take("end"):
        return c.DropZone(words.until())
    return c.AddZone(read_effect(words, []))


@verb(
    "objective NAME [KEY=VALUE] | objective drop NAME",
    "make or move a counter: add, count, goal, side, at-once, hex, within, defeat",
)
def _objective(words: Words) -> c.Command:
    if len(words.left) > 1 and words.take("drop"):
        return c.DropObjective(words.name())
    command = c.SetObjective(words.before_keys())
    for word, value in words.keys().items():
        key = pick(
            "key", word, ("add", "count", "goal", "side", "at_once", "hex", "within", "defeat")
        )
        if key == "at_once":
            command.at_once = yes_or_no(value, word)
        elif key in ("side", "hex", "defeat"):
            setattr(command, key, value)
        else:
            setattr(command, key, whole(value, word, -1_000_000))
    return command


@verb("rounds N", "set the round limit; 0 for none")
def _rounds(words: Words) -> c.Command:
    return c.SetRounds(whole(words.word("a number of rounds"), "the round limit"))


@verb("scenario NAME", "take the round limit and objectives of one of the game's scenarios")
def _scenario(words: Words) -> c.Command:
    return c.SetScenario(words.until())


@verb("map [WxH] [seed N] | map off", "lay out a hex map, with terrain if given a seed")
def _map(words: Words) -> c.Command:
    if words.take("off"):
        return c.DropMap()
    size = words.until("seed")
    return c.MakeMap(size, whole(words.word("a seed"), "the seed") if words.take("seed") else None)


@verb("paint TERRAIN HEX …", "change the terrain of some hexes")
def _paint(words: Words) -> c.Command:
    names = [*words.ref.rules.terrain, *(one.name for one in words.ref.rules.terrain.values())]
    terrain = words.longest(filter(None, names), spare=1) or words.word("a terrain")
    return c.Paint(words.until().replace(",", " ").split() or [words.word("a hex")], terrain)


@verb("place NAME [HEX] [facing DIR]", "put a token on the map, or turn it")
def _place(words: Words) -> c.Command:
    who = words.combatant(spare=1)
    to = "" if words.at("facing") else words.word("a hex")
    return c.PlaceToken(who.id, to, words.word("a direction") if words.take("facing") else "")


def _some_or_a_side(words: Words, spare: int = 0) -> list[str]:
    if len(words.left) < 2 + spare or not words.take("side"):
        return words.combatants(spare=spare)
    everyone = words.ref.fight.combatants
    side = words.one_of("side", {who.side: who for who in everyone})
    return [who.id for who in everyone if who.side == side]


@verb("app NAME [and NAME] | app side SIDE", "have the app run them")
def _app(words: Words) -> c.Command:
    return c.HandOver(_some_or_a_side(words))


@verb("table NAME [and NAME] | table side SIDE", "take them back from the app")
def _session(words: Words) -> c.Command:
    return c.HandOver(_some_or_a_side(words), app=False)


@verb("role NAME [and NAME] ROLE|usual", "say how the app plays them")
def _role(words: Words) -> c.Command:
    who = words.combatants(spare=1)
    return c.SetRole(who, "" if words.take("usual") else words.until() or words.word("a role"))


@verb("wits NAME [and NAME] LEVEL | wits side SIDE LEVEL", "green, regular or veteran")
def _wits(words: Words) -> c.Command:
    return c.SetWits(_some_or_a_side(words, spare=1), words.word("green, regular or veteran"))


@verb("flee NAME", "have a combatant leave the field")
def _flee(words: Words) -> c.Command:
    return c.Flee(words.combatant().id)


@verb("ask [ODDS] QUESTION", "put a yes-or-no question to the oracle")
def _ask(words: Words) -> c.Command:
    from ..solo import oracle  # Most scripts never need it.

    known = oracle.load()
    odds = words.longest(known.odds) or oracle.USUAL_ODDS
    return oracle.ask(known, words.ref, words.prose(), odds)


@verb("draw TABLE", "draw from one of the oracle's tables")
def _draw(words: Words) -> c.Command:
    from ..solo import oracle

    return oracle.draw(oracle.load(), words.ref, words.until() or words.word("a table"))


@verb("twist NAME", "have one of the oracle's twists or hazards befall the fight")
def _twist(words: Words) -> c.Command:
    from ..solo import oracle

    return oracle.bring(oracle.load(), words.ref, words.until() or words.word("a twist"))
