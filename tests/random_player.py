"""Plays any ruleset at random, legally and not, and checks what must hold after every command.

The property tests and bench/soak.py both use it.
"""

import copy
import random
import tomllib
from collections import Counter
from pathlib import Path

import msgspec

from random_features import features
from random_units import MAKERS
from roundkeeper.engine.base.errors import Mistake, Refusal
from roundkeeper.engine.effects import lasting
from roundkeeper.engine.runtime.registry import STEPS
from roundkeeper.engine.session import Session
from roundkeeper.engine.state import commands as c
from roundkeeper.engine.state import differences
from roundkeeper.engine.state.history import usual
from roundkeeper.engine.state.questions import (
    Acting,
    Choosing,
    HitOrMiss,
    Reacting,
    Rolling,
    WhoGoes,
)
from roundkeeper.engine.views import readout
from roundkeeper.opponents import driver
from roundkeeper.script.grammar import VERBS
from roundkeeper.script.runner import run_line
from roundkeeper.script.words import Words, quote
from roundkeeper.storage import encounters, journal, places, rulesets, saves

RULESETS = sorted(path.name for path in places.bundled("rulesets").iterdir() if path.is_dir())
DICE_MODES = ("off", "typed", "auto")
NAMES = ("Ada", "Orc [/]", "龍", "Zoë O'Neil", "Drone 1", 'The "Saint"')


class Broken(AssertionError):
    """Something that must always hold does not."""


def new_fight(ruleset, dice, luck, mapped=None):
    """Two to six combatants on two sides: some ready-made, some with only a name and a kind."""
    ready_made = places.bundled("rulesets") / ruleset / "combatants.toml"
    entries = []
    if ready_made.exists():
        entries = tomllib.loads(ready_made.read_text(encoding="utf-8"))["combatant"]
    chosen = [
        (luck.choice(entries) if entries and luck.random() < 0.7 else {})
        | {"name": name, "side": ("players", "enemies")[place % 2]}
        for place, name in enumerate(NAMES[: luck.randint(2, 6)])
    ]
    for place, entry in enumerate(chosen) if ruleset in MAKERS else ():
        if luck.random() < 0.5:
            made = MAKERS[ruleset](rulesets.named(ruleset), luck)
            chosen[place] = made | {"name": entry["name"], "side": entry["side"]}
    for entry in chosen if luck.random() < 0.6 else ():
        entry["features"] = [*entry.get("features", ()), *features(rulesets.named(ruleset), luck)]
    data = {"ruleset": ruleset, "dice": dice, "seed": luck.randrange(10**6), "combatant": chosen}
    if luck.random() < 0.4 if mapped is None else mapped:
        data["map"] = {"size": "8x6", "seed": luck.randrange(100)}
    return Session(*encounters.read(Path("random.toml"), data))


def state_of(session):
    return usual(msgspec.json.encode(session.fight))


def same(before, after, problem):
    if before != after:
        raise Broken(f"{problem}: {differences.between(before, after)}")


def command_in(line, session):
    """None for a line that is not one plain command."""
    try:
        words = Words(line, session.ref)
        verb = VERBS.get(words.word("a verb"))
        command = verb and verb.read(words)
        words.finish()
    except (Refusal, Mistake):
        return None
    return command


def check_verdict(preview, error):
    """`error` is what sending the command raised, if anything."""
    if preview is None:
        return
    told, found = ((type(one).__name__, str(one)) for one in (preview.error, error))
    if told != found or preview.legal != (error is None) or preview.reason not in str(error):
        raise Broken(f"the preview said {told}, but sending it gave {found}")


def check_payload(at):
    """A pending step holds what its type says."""
    if payload := STEPS[at.kind].payload:
        msgspec.convert(at.data, payload)


class RandomPlayer:
    def __init__(self, ruleset, dice, seed, folder, mapped=None):
        self.luck = random.Random(f"{ruleset} {dice} {seed}")
        self.session = new_fight(ruleset, dice, self.luck, mapped)
        self.save = Path(folder) / "random.toml"
        self.counts = Counter()
        self.sent = []

    def play(self, commands):
        try:
            for _ in range(commands):
                self.step()
            self.check_save_and_load()
            self.check_that_it_goes_on()
            self.check_undo_to_the_start()
        except Exception as error:
            error.add_note("The last commands:\n" + "\n".join(map(str, self.sent[-12:])))
            raise
        return self.counts

    def step(self):
        luck, chance = self.luck, self.luck.random()
        if len(self.session.ref.fighting()) < 2:
            self.send(f"add Spare side={luck.choice(['players', 'enemies'])}")
        elif chance < 0.4 and driver.due(self.session.ref):
            self.send("step", legal=True)
        elif chance < 0.62:
            self.send(self.legal(), legal=True)
        elif chance < 0.85:
            self.send(("force " if luck.random() < 0.2 else "") + self.any_play())
        else:
            self.send(self.any_edit())
        if luck.random() < 0.1:
            self.check_undo_and_redo()
        if luck.random() < 0.02:
            self.check_save_and_load()

    # What to send

    def legal(self):
        """Something that the table itself lists, or asks for."""
        session, luck, question = self.session, self.luck, self.session.question
        able = [option for option in session.options() if not option.reason]
        if isinstance(question, Rolling):
            if session.fight.stack[-1].called is not None:  # Only some faces fit that total.
                return c.AppRolls()
            faces = [luck.randint(1, sides) for sides in question.dice.sides]
            if not question.faces_matter and faces[0] == 3 and not question.dice.special:
                return c.CalledTotal(question.dice.total(faces) + question.goal.adds)
            unrolled = faces[len(session.fight.faces) :]
            return c.AppRolls() if luck.random() < 0.2 else c.Faces(unrolled)
        if isinstance(question, HitOrMiss):
            return c.Outcome(luck.random() < 0.6, luck.choice([None, 1, 4, 9, 25]))
        if isinstance(question, Reacting) and luck.random() < 0.5:
            act = luck.choice(question.offers).act
            return c.React(act.who, c.Part(act.action))
        if isinstance(question, Choosing):
            return c.Choose(luck.choice(able).id)
        if isinstance(question, WhoGoes):
            return c.StartTurn(luck.choice(able).id)
        if not isinstance(question, Acting):
            return c.Pass()
        turn = session.ref.turn
        if not turn.declared and any(not part.status for part in turn.parts):
            return c.Declare()
        if not able or luck.random() < 0.2:
            return c.End()
        attacks = [option for option in able if session.ref.rule(option.act).spec.attack]
        option = luck.choice(attacks if attacks and luck.random() < 0.5 else able)
        return c.Do(option.part)

    def name(self):
        return quote(self.luck.choice(self.session.fight.combatants).name)

    def action(self):
        luck, rules = self.luck, self.session.rules
        who = luck.choice(self.session.fight.combatants)
        rule = luck.choice(list(rules.actions_of(who).values()))
        words = quote(rule.id) + (f" at {self.name()}" if luck.random() < 0.7 else "")
        if who.weapons and luck.random() < 0.15:
            words += f" with {quote(luck.choice(who.weapons)['name'])}"
        if luck.random() < 0.2:
            words += luck.choice([f" to {self.hex()}", f" toward {self.name()}", " facing ne"])
        known = rule.spec.parameters | rules.file.facts
        if known and luck.random() < 0.3:
            id = luck.choice(list(known))
            words += f" {id}={self.value(known[id].choices)}"
        return words

    def hex(self):
        return f"{self.luck.choice('ABCDEFGHI')}{self.luck.randint(1, 6)}"

    def value(self, choices=()):
        return quote(self.luck.choice([*choices, *choices, "0", "1", "2", "7", "-1", "0.5", "yes"]))

    def damage(self):
        types = self.session.rules.file.damage.types
        words = self.luck.choice(["", *types])
        if "turret" in types and self.luck.random() < 0.5:
            place = self.luck.choice(["front", "left", "rear", "turret"])
            words = f"{place} {self.luck.choice(['', 'crit', 'crit', 'motive', words])}"
        return f"{self.luck.choice([0, 1, 3, 8, 30])} {words}"

    def any_play(self):
        luck = self.luck
        return luck.choice(
            [
                *(f"do {self.action()}" for _ in range(4)),
                *(f"react {self.name()} {self.action()}" for _ in range(3)),
                f"do free {self.action()}",
                f"declare {self.action()}, {self.action()}",
                f"plan {self.action()}",
                f"turn {self.name()}",
                f"hit {self.damage()}",
                f"roll {luck.randint(0, 8)} {luck.randint(1, 6)}",
                f"total {luck.randint(0, 14)}",
                *("do", "cancel", "end", "next", "pass", "miss", "hit", "act Shout", "auto rest"),
                *("back", "reroll", "undo", "redo"),
            ]
        )

    def any_edit(self):
        luck, file = self.luck, self.session.rules.file

        def one(ids):
            return luck.choice([*ids] or ["nothing"])

        stat, fact, setting = one([*file.stats, *file.pools]), one(file.facts), one(file.settings)
        choices = file.stats[stat].choices if stat in file.stats else ()
        return luck.choice(
            [
                *(f"set {self.name()} {stat} {self.value(choices)}" for _ in range(3)),
                *(f"damage {self.name()} {self.damage()}" for _ in range(2)),
                f"heal {self.name()} {luck.choice(['', '2'])}",
                f"effect {self.name()} {one(file.conditions)} until {one(lasting.DURATIONS)}",
                f"effect {self.name()} Bleeding until 2-turns each start damage 1d3",
                f"clear {self.name()} {one(file.conditions)}",
                f"pair {self.name()} {self.name()} {fact} {self.value()}",
                f"{one(['remove', 'out', 'in', 'in'])} {self.name()}",
                f"add Extra side={one(['players', 'enemies', 'others'])} kind={one(file.kinds)}",
                f"prompt {self.name()} {one(file.actions)} {one(['ask', 'quiet', 'always'])}",
                f"dice {one(DICE_MODES)} {self.name()}",
                f"setting {setting} {self.value()}",
                f"rest {self.name()} {one(file.rests)}",
                f"set {self.name()} side {one(['players', 'enemies'])}",
                f"place {self.name()} {self.hex()}",
                f"paint {one(self.session.rules.terrain)} {self.hex()}",
                one(["map 8x6 seed 3", "map off", f"objective Hill hex={self.hex()} goal=2"]),
                self.feature_edit(),
                f"objective Hunt defeat={self.name()}",
                f"{one(['app', 'table'])} {self.name()}",
                one(["roll 2d6+1", "ask Is it raining?", "draw twist"]),
            ]
        )

    def feature_edit(self):
        luck, who = self.luck, self.luck.choice(self.session.fight.combatants)
        ids = [*(held.id for held in who.features), *list(self.session.rules.file.features)[:2]]
        change = luck.choice(["add", "drop", "lose", "lose", "restore", "restore", "on", "off"])
        return f"feature {quote(who.name)} {luck.choice(ids or ['nothing'])} {change}"

    # What must hold

    def sight(self):
        session, history = self.session, self.session.history
        places = {"position": history.position, "entries": len(history.entries)}
        asked = session.question
        asked = (asked.title, asked.offers) if isinstance(asked, Reacting) else asked
        return {"fight": state_of(session), "question": copy.deepcopy(asked), **places}

    def foresee(self, line, before):
        """The preview of every act, and of some other commands."""
        command = command_in(line, self.session) if isinstance(line, str) else line
        acts = isinstance(command, c.Do | c.Plan | c.Declare | c.React)
        if command is None or not (acts or len(self.sent) % 4 == 0):
            return None
        preview = self.session.preview(command)
        self.look_into(command, preview)
        self.counts["previewed"] += 1
        same(before, self.sight(), "a preview changed the fight")
        return preview

    def look_into(self, command, preview):
        if any(
            amount < 0 for amount in (preview.harm or 0, *(o.chance or 0 for o in preview.odds))
        ):
            raise Broken(f"the odds make no sense: {preview.odds}")

    def send(self, command, legal=False):
        session = self.session
        before = self.sight()
        self.sent.append(command)
        preview = self.foresee(command, before)
        try:
            run_line(session, command) if isinstance(command, str) else session.send(command)
        except (Refusal, Mistake) as refusal:
            self.counts["refused"] += 1
            check_verdict(preview, refusal)
            if legal:
                raise Broken(f"listed as legal, but refused: {refusal}") from None
            same(before, self.sight(), "a refusal changed the fight")
            return
        self.counts["accepted"] += 1
        check_verdict(preview, None)
        same(usual(session.history.state), state_of(session), "the save lags behind the fight")
        for at in session.fight.stack:
            check_payload(at)
        fighting = session.ref.fighting()
        self.counts["with a motive type"] += any(who.stats.get("motive") for who in fighting)
        self.counts["with a build"] += any(who.built for who in fighting)
        self.counts["with a summon"] += any(who.summoned for who in session.fight.combatants)
        self.counts["with features"] += any(who.features for who in session.fight.combatants)
        for who in session.fight.combatants:
            if any(meter.left < 0 for meter in readout.meters(session.ref, who)):
                raise Broken(f"one of {who.name}'s pools is negative")

    def check_undo_and_redo(self):
        session = self.session
        before = self.sight()
        # After `back`, the fight rests inside an input, and redo goes on to that input's end.
        inside = session.history.position < len(session.history.entries)
        if session.history.input_before(session.history.position) and not inside:
            session.send(c.Undo())
            session.send(c.Redo())
            self.counts["undone and redone"] += 1
            same(before, self.sight(), "undo then redo changed the fight")

    def check_save_and_load(self):
        session = self.session
        # A comment changes nothing, but makes the app read the part that people edit.
        comment = self.luck.choice(["", "# Edited.\n"])
        self.save.write_text(comment + saves.dump(session.history), encoding="utf-8")
        before = self.sight() | {"log": session.history.log()}
        opened = self.session = saves.open_fight(self.save).session
        self.counts["saved and loaded"] += 1
        same(before, self.sight() | {"log": opened.history.log()}, "save then load changed it")
        journal.markdown(opened)
        for who in opened.fight.combatants:
            readout.sheet(opened.ref, who, 76)

    def check_that_it_goes_on(self):
        """Whatever has been done to it, legal commands alone reach the next round."""
        self.send("add Latecomer side=others")
        goal = self.session.fight.round + 1
        for _ in range(2000):
            if self.session.fight.round >= goal or not self.session.ref.fighting():
                return
            self.send(self.legal(), legal=True)
        raise Broken("the round never ends")

    def check_undo_to_the_start(self):
        history = self.session.history.copy()
        while history.input_before(history.position):
            history.undo()
        while history.position < self.session.history.position:
            history.redo()
        if history.position == self.session.history.position and history.changes_to(
            self.session.history.state
        ):
            raise Broken("undoing everything and redoing it changed the fight")
