"""Helpers for tests that read like play."""

from pathlib import Path

from roundkeeper.engine.actions.parts import named
from roundkeeper.engine.session import Session
from roundkeeper.engine.state.questions import Reacting
from roundkeeper.engine.views import previews
from roundkeeper.script.grammar import VERBS
from roundkeeper.script.runner import run_script
from roundkeeper.script.words import Words
from roundkeeper.storage import encounters

ROOT = Path(__file__).parent.parent


def fight(ruleset, *combatants, **top):
    """A new fight. Each combatant is a dict, as in an encounter file."""
    data = {"ruleset": str(ruleset), "seed": 1, "combatant": list(combatants), **top}
    return Session(*encounters.read(Path("test.toml"), data))


def player(name, **stats):
    return {"name": name, "side": "players", **stats}


def enemy(name, **stats):
    return {"name": name, "side": "enemies", **stats}


def play(session, script):
    """Run script lines and return their log. A failing line fails the test."""
    return "\n".join(line.text for line in run_script(session, script))


def who(session, name):
    return named(session.ref, name)


def offers(session, level=None):
    """What is on offer, asked or quiet, as 'Name action-id'."""
    asked = session.question.offers if isinstance(session.question, Reacting) else []
    return [
        f"{session.ref.name(offer.act.who)} {offer.act.action}"
        for offer in asked + session.quiet_offers()
        if level in (None, offer.level)
    ]


def odds(session, action):
    """The odds shown before the active combatant commits to, say, 'skirmish at Bo cover=soft'."""
    part = VERBS["do"].read(Words(action, session.ref)).part
    return previews.on_turn(session.ref, session.ref.active, part).odds
