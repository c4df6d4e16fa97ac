"""Campaigns whose missions are made at once, and fought by script lines."""

import tomli_w

from roundkeeper.script.runner import run_line
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import aftermath, offers, scouting, story
from roundkeeper.solo.campaign.folder import Folder
from roundkeeper.storage import files, rulesets, saves
from roundkeeper.storage.keeper import write_save

GAMES = ["lancer", "age-of-magic", "mwii"]


def sketch(request, progress=float, fights=0):
    """In place of `missions.make`: a leader and one other, on open ground, never played out."""
    name = f"Chief {request.seed}"
    leader = request.leader or missions.Leader(name, f"{name} bites.", {"name": name})
    ours = [one | {"hex": f"B{3 * n + 1}"} for n, one in enumerate(request.party)]
    theirs = [
        one | {"side": "enemies", "run_by": "app"} for one in (leader.entry, {"name": "Mook"})
    ]
    title, briefing = f"Job {request.seed}", "Go there.\n\nCome back."
    head = {"name": title, "briefing": briefing, "ruleset": request.ruleset, "dice": "auto"}
    text = tomli_w.dumps(head | {"settings": request.settings, "map": {"size": "12x24"}})
    text += "".join(map(files.combatant_toml, [*ours, *theirs]))
    return missions.Mission(
        name=title,
        kind=request.kind,
        force=request.force,
        difficulty=request.difficulty,
        briefing=briefing,
        odds=missions.Odds(
            missions.DIFFICULTIES[request.difficulty],
            0.12,
            10,
            {one["name"]: 0.3 for one in request.party},
        ),
        leader=leader,
        encounter=text,
    )


def begun(game, seed=1, party=0, **more):
    name, (_, members) = list(story.parties(game, rulesets.named(game)).items())[party]
    return story.start(game, name, members, seed, **more)


def scouted(folder):
    for place in range(len(folder.now.offer)):
        if not scouting.is_made(folder, place):
            (job := scouting.job(folder, place)).run(float)
            job.keep(folder)
    return folder


def fought(folder, *lines, place=0):
    """Take an offer and play these lines, in which LEADER is the leader's name."""
    if not folder.now.underway:
        offers.begin(scouted(folder), place)
    path = folder.fight_file(folder.now.underway.fight)
    session = saves.open_fight(path).session
    for line in lines:
        if line == "withdraw":
            session.send(aftermath.withdrawal(session.ref))
        else:
            run_line(session, line.replace("LEADER", aftermath.offer_of(folder).leader.name))
    write_save(path, session)
    return session, path


def settled(folder, *lines, place=0):
    """The same, with its result applied. Gives the campaign as it then is on disk."""
    session, path = fought(folder, *lines, place=place)
    aftermath.settle(folder, session.ref, path)
    again = Folder.open(folder.path)
    assert again.now == folder.now
    return again


WIN = ("out LEADER", "out Mook")


def lose(folder):
    return [f"out {one['name']}" for one in folder.now.fielded]
