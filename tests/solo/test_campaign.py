"""A campaign from mission to mission. Prices and pay are those of each game's terms."""

import re
from itertools import pairwise

import pytest

from campaigning import GAMES, WIN, begun, fought, lose, scouted, settled, sketch
from roundkeeper.engine import Impossible, Mistake
from roundkeeper.engine.combat import results
from roundkeeper.engine.schema.ruleset import Objective
from roundkeeper.engine.state import commands
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import aftermath, checking, company, offers, scouting, story
from roundkeeper.solo.campaign.bench import Which
from roundkeeper.storage import rulesets

EVERY_GAME = list(rulesets.available())
REAL = missions.make


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(missions, "make", sketch)


def who(folder, name):
    return folder.bench(folder.now.member(name).entry).who


def quote(folder, name, what, listing=company.repairs):
    return next(one for one in listing(folder, folder.now.member(name)) if one.name == what)


def mend(folder, name, what, *answers):
    company.repair(folder, quote(folder, name, what), list(answers))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_has_parties_that_start_whole_and_terms_that_check(game):
    for party in range(len(story.parties(game, rulesets.named(game)))):
        folder = begun(game, party=party)
        assert [company.repairs(folder, one) for one in folder.now.party] == [[]] * folder.now.size
        assert len(folder.now.offer) == 1
    assert checking.warnings(settled(folder, *WIN).path) == []


@pytest.mark.parametrize("game", [*GAMES, "neutral"])
def test_a_real_mission_takes_the_party_and_is_measured_again_when_it_changes(game, monkeypatch):
    monkeypatch.setattr(missions, "make", lambda asked, told, fights: REAL(asked, told, fights=2))
    monkeypatch.setattr(scouting, "FIGHTS", 2)
    folder = scouted(begun(game, party=-1))
    assert scouting.odds(folder, 0) and not scouting.waiting(folder)
    first, *others = (one.name for one in folder.now.party)
    company.rest(folder, first, True)
    assert scouting.odds(folder, 0) is None
    (job := scouting.job(folder, 0)).run(float)
    job.keep(folder)
    assert scouting.odds(folder, 0).fights == 2
    fight = fought(folder)[0].fight
    ours = [one for one in fight.combatants if one.side == "players" and not one.guest]
    assert [one.name for one in ours if not one.summoned] == others
    assert fight.briefing and all(one.hex for one in ours)


def test_a_victory_pays_and_offers_a_choice():
    now = settled(begun("lancer"), *WIN).now
    assert (now.purse, now.arc.ground, now.mission[0].outcome) == (4 + 8, 1, "victory")
    assert [(one.difficulty, one.pay) for one in now.offer] == [
        ("easy", 4),
        ("fair", 8),
        ("hard", 13),
    ]
    assert len({one.kind for one in now.offer}) == 3


def test_a_lancer_rests_for_free_and_pays_for_the_rest():
    hurt = ["set Sable hp 3", "set Sable structure 2", "set Sable heat 4", "set Sable repairs 1"]
    folder = settled(begun("lancer"), *hurt, *WIN)
    assert [who(folder, "Sable").stats[id] for id in ("hp", "structure", "heat")] == [3, 2, 0]
    mend(folder, "Sable", "Repair HP")
    assert [one.name for one in company.repairs(folder, folder.now.member("Sable"))] == [
        "Spare parts",
        "Full Repair",
    ]
    mend(folder, "Sable", "Spare parts")
    mend(folder, "Sable", "Repair Structure")  # An Everest's Replaceable Parts: 1 Repair.
    sable = next(one for one in fought(folder)[0].fight.combatants if one.name == "Sable")
    assert (sable.stats["structure"], sable.stats["repairs"], folder.now.purse) == (3, 0, 11)
    assert sable.stats["hp"] == sable.max["hp"]


def test_a_repair_that_cannot_be_paid_for_changes_nothing():
    folder = settled(begun("lancer"), "set Sable hp 3", "withdraw")
    with pytest.raises(Mistake, match="it costs 7 supply, and the party has 4 supply"):
        mend(folder, "Sable", "Full Repair")
    assert who(folder, "Sable").stats["hp"] == 3


def test_the_player_picks_which_item_is_repaired():
    folder = settled(
        begun("lancer"),
        "set Brick Shotgun.destroyed yes",
        'set Brick "Heavy Charged Blade.destroyed" yes',
        *WIN,
    )
    with pytest.raises(Which):
        mend(folder, "Brick", "Repair an item")
    mend(folder, "Brick", "Repair an item", "Heavy Charged Blade")
    assert [one["name"] for one in who(folder, "Brick").weapons if one["destroyed"]] == ["Shotgun"]


def test_wounds_stay_until_they_are_paid_for_or_rested_and_the_dead_are_gone():
    hurt = ["set Wren wounds serious", "set Perrin wounds medium", "damage Hob 100"]
    folder = settled(begun("age-of-magic"), *hurt, *WIN)
    assert [one.name for one in folder.now.party] == ["Gudrun", "Perrin", "Wren"]
    assert any("Hob" in line for line in folder.now.mission[0].story)
    mend(folder, "Wren", "The leech")
    assert (who(folder, "Wren").stats["wounds"], folder.now.purse) == (["medium"], 40 + 90 - 10)
    company.rest(folder, "Perrin", True)
    folder = settled(folder, *WIN)
    assert [who(folder, name).stats["wounds"] for name in ("Wren", "Perrin")] == [
        ["medium"],
        ["scratch"],
    ]
    assert [one.career.experience for one in folder.now.party] == [4, 2, 4]


def test_armor_and_ammo_stay_spent_until_they_are_paid_for():
    folder = settled(begun("mwii"), "damage Dunn 12 la", 'set Dunn "ammo.AC/5 lt" 3', *WIN)
    dunn = who(folder, "Dunn")
    assert (dunn.stats["armor"]["la"], dunn.stats["ammo"]["AC/5 lt"]) == (1, 3)
    mend(folder, "Dunn", "Armor and ammo")
    dunn = who(folder, "Dunn")
    assert (dunn.stats["armor"]["la"], dunn.stats["ammo"]["AC/5 lt"]) == (13, 20)
    assert folder.now.purse == 60 + 140 - (5 + 12 // 4)


def test_only_the_first_offer_makes_allowance_for_damage_and_losses():
    folder = settled(begun("age-of-magic"), "set Wren wounds serious", "damage Hob 100", *WIN)
    light, full = (offers.sized_for(folder, place) for place in (0, 1))
    assert [one["wounds"] for one in light] == [[], [], ["serious"]]
    assert [one.get("wounds", []) for one in full] == [[]] * 4
    company.hire(folder, company.recruits(folder)[0])
    fight = offers.fight_of(scouted(folder), 0)
    assert len({one.hex for one in fight.combatants if one.side == "players" and one.hex}) == 4
    with pytest.raises(Mistake, match="full 4"):
        company.hire(folder, company.recruits(folder)[0])


def test_a_licence_level_is_taken_in_the_build_and_keeps_the_damage():
    folder = settled(begun("lancer"), "damage Sable 5", *WIN)
    before = who(folder, "Sable")
    promotion = company.Promotion(folder, quote(folder, "Sable", "Licence level", company.steps))
    assert promotion.left() == {"skill point": 1, "talent rank": 1, "core bonus": 0}

    def choose(name):
        both = ((f, one) for f in promotion.design.fields for one in f.choices)
        promotion.design.choose(*next(pair for pair in both if pair[1].name == name))

    choose("Hull 4")
    with pytest.raises(Mistake, match="1 skill point too many"):
        promotion.take()
    choose("Hull 3")
    promotion.take()
    after = who(folder, "Sable")  # Grit 1 and a point of Hull are 3 HP.
    assert (after.built["level"], after.max["hp"]) == (1, before.max["hp"] + 3)
    assert after.stats["hp"] == after.max["hp"] - 5
    assert not company.may_advance(folder, folder.now.member("Sable"))


@pytest.mark.parametrize(
    ("game", "name", "step", "stat", "then"),
    [
        ("mwii", "Dunn", "Piloting", "piloting", 3),
        ("age-of-magic", "Gudrun", "Weapon drill", "skills", {"axe": 6.5, "shield": 6.5}),
        ("neutral", "Fighter", "Hardened", "hp", 18),
    ],
)
def test_our_own_steps_cost_experience(game, name, step, stat, then):
    folder = settled(settled(begun(game), *WIN), *WIN)
    company.advance(folder, taken := quote(folder, name, step, company.steps))
    assert who(folder, name).stats[stat] == then and taken.work.ours
    assert folder.now.member(name).career.experience == 4 - taken.cost < 4


def test_withdrawing_saves_the_fallen_and_brings_salvage_but_loses_ground():
    folder = settled(begun("mwii"), "out Mook", "out Dunn", "withdraw")
    now = folder.now
    assert (now.mission[0].outcome, now.arc.ground) == ("withdrawal", -1)
    assert now.purse == 60 + 140 * 0.6 / 2
    assert [one.fit for one in now.party] == [True, False, True, True]
    assert not any(one.career.captive for one in now.party)


def test_withdrawing_at_once_brings_nothing():
    now = settled(begun("lancer"), "withdraw").now
    assert (now.purse, [one.career.experience for one in now.party]) == (4, [0] * 4)


def test_a_pilot_who_withdraws_on_foot_lives():
    folder = settled(begun("lancer"), "turn Sable", "do dismount", "pass", "withdraw")
    assert folder.now.member("Sable").fit


@pytest.mark.parametrize("game", [*GAMES, "neutral"])
def test_a_wiped_out_party_goes_on_and_can_free_its_captive(game):
    folder = begun(game)
    folder = settled(folder, *lose(folder))
    (captive,) = (one.name for one in folder.now.party if one.career.captive)
    assert folder.now.arc.ground == -2 and len(folder.now.fielded) >= 2
    assert [one.frees for one in folder.now.offer] == ["", captive]
    assert folder.now.story == [story.told(folder, story.plot(folder).behind[0])]
    assert folder.now.may_hire
    freed = settled(folder, *WIN, place=1).now.member(captive)
    assert not freed.career.captive and freed.fit == (game != "mwii")  # A wreck needs its refit.


def test_when_all_are_dead_volunteers_take_up_the_story():
    folder = begun("age-of-magic")
    dead = [one.name for one in folder.now.party]
    now = settled(folder, *(line for name in dead for line in (f"damage {name} 100", "pass"))).now
    assert (
        now.purse == 0 and len(now.fielded) == 2 and not {one.name for one in now.party} & set(dead)
    )


def test_a_leader_who_escapes_returns_with_a_bounty():
    folder = settled(begun("lancer"), "withdraw")
    (rival,) = folder.now.rival
    assert scouted(folder).now.offer[-1].leader == rival.leader
    folder = settled(folder, *WIN, place=2)
    assert (folder.now.rival, folder.now.purse) == ([], 4 + 13 + 4)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("lines", "length"), [(WIN, 5), (["withdraw"], 6)])
def test_an_arc_ends_in_a_finale_and_another_follows(lines, length, seed):
    folder = begun("neutral", seed)
    first = folder.now.arc
    for number in range(1, length + 1):
        assert [one.finale for one in folder.now.offer] in (
            [number == length] * n for n in (1, 2, 3)
        )
        chief = scouted(folder).now.offer[-1].leader
        assert number < length or folder.now.offer[0].leader == chief
        folder = settled(folder, *lines, place=len(folder.now.offer) - 1)
    now = folder.now
    assert (now.arc.number, now.arc.fought, now.arc.ground) == (2, 0, 0)
    assert now.arc.name != first.name and chief.name in now.mission[-1].ending
    kinds = [one.kind for one in now.mission]
    assert all(one != other for one, other in pairwise(kinds))
    assert kinds[-1] not in [one.kind for one in now.offer]
    assert (chief in [one.leader for one in now.rival]) == (lines is not WIN)
    assert "{" not in str([(one.before, one.story) for one in now.mission]).replace("{'", "")


def test_a_fight_that_goes_on_has_no_result_to_apply():
    folder = begun("neutral")
    session, path = fought(folder)
    with pytest.raises(Impossible, match="not over"):
        aftermath.settle(folder, session.ref, path)


def test_a_party_that_was_handed_to_the_app_is_yours_again_but_one_companion_is_not():
    for handed, run in (("Sable", "Brick"), []), (("Brick",), ["Brick"]):
        session, path = fought(folder := begun("lancer", party=2), *WIN)
        for name in handed:
            next(one for one in session.fight.combatants if one.name == name).run_by = "app"
        aftermath.settle(folder, session.ref, path)
        ours = [one for one in fought(folder)[0].fight.combatants if one.side == "players"]
        assert [one.name for one in ours if one.run_by == "app"] == run


@pytest.mark.parametrize("game", GAMES)
def test_the_last_one_free_is_told_of_the_captive_and_meets_no_rival(game):
    folder = begun(game, party=2)
    folder = scouted(settled(folder, *lose(folder)))
    (captive,) = (one.name for one in folder.now.party if one.career.captive)
    told = [captive in offers.fight_of(folder, place).briefing for place in (0, 1)]
    assert told == [False, True]
    assert folder.now.rival and not any(aftermath.rival_in(folder, o) for o in folder.now.offer)


def test_a_pair_hires_for_half_as_it_is_paid_half():
    four, pair = (company.recruits(begun("mwii", party=n)) for n in (0, 2))
    assert [one.cost for one in four] == [begun("mwii").terms.recruits[one.like] for one in four]
    assert [2 * one.cost for one in pair] == [one.cost for one in four]


@pytest.mark.parametrize(
    ("game", "hurt"),
    [
        ("lancer", ["set Sable structure 1", "set Sable repairs 0", "out Brick"]),
        ("age-of-magic", ["set Gudrun wounds serious", "out Perrin"]),
        ("mwii", ["damage Calloway 20 la", "out Dunn"]),
    ],
)
def test_a_lone_wounded_survivor_with_nothing_has_a_way_on(game, hurt):
    folder = settled(begun(game, party=2), *hurt, "withdraw")
    with folder.change() as now:
        now.purse, now.party = 0, now.party[:1]
    (last,) = folder.now.party
    before = folder.bench(last.entry).health
    mend(folder, last.name, "A stranger's help")
    assert folder.bench(folder.now.party[0].entry).health > before
    company.hire(folder, company.recruits(folder)[0])
    assert (len(folder.now.fielded), folder.now.purse) == (2, 0)
    assert all(one.cost for one in company.recruits(folder))


@pytest.mark.parametrize(
    ("aim", "count", "said"),
    [
        ({"name": "Reach B2", "hex": "B2", "goal": 1}, 0, "Time ran out. Not done: Reach B2."),
        ({"name": "Reach B2", "hex": "B2", "goal": 1}, 1, "Done: Reach B2."),
        ({"name": "Hold B2", "hex": "B2", "goal": 6}, 4, "(held for 4 of the 6 rounds needed)."),
        ({"name": "Losses", "side": "enemies", "fallen": True, "goal": 2}, 0, "to the end."),
    ],
)
def test_the_debrief_says_in_words_how_the_objective_went(aim, count, said):
    ref = fought(begun("neutral"))[0].ref
    ref.fight.objectives = [Objective(**aim, count=count)]
    ref.fight.rounds, ref.fight.round = 7, 8
    results.review(ref)
    assert aftermath.why(ref).endswith(said)


def test_the_record_tells_a_withdrawal_from_a_rout():
    left = settled(begun("neutral"), "withdraw")
    assert [one.result for one in settled(left, *lose(left)).now.mission] == [
        "The party has left the field.",
        "None of the party is left fighting.",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_withdrawing_on_the_last_turn_of_a_round_ends_the_fight_there(game):
    session, path = fought(folder := begun(game, party=2))
    last = session.fight.combatants[0]
    session.send(commands.SetObjective("Escort lost", side="enemies", defeat=last.name))
    session.send(commands.StartTurn(last.id), force=True)
    for one in session.fight.combatants:
        one.turns_this_round = 1
    session.send(aftermath.withdrawal(session.ref))
    assert (session.fight.round, session.fight.objectives[0].count) == (1, 0)
    aftermath.settle(folder, session.ref, path)
    assert (folder.now.mission[0].outcome, folder.now.mission[0].rounds) == ("withdrawal", 1)


def test_one_who_was_alone_is_patched_up_after_hiring_but_only_in_that_camp():
    hurt = "set Gudrun wounds serious"
    folder = settled(begun("age-of-magic", party=2), hurt, "damage Perrin 100", "withdraw")
    with folder.change() as now:
        now.purse = 10
    company.hire(folder, company.recruits(folder)[0])
    assert folder.now.purse == 0
    mend(folder, "Gudrun", "A stranger's help")
    assert who(folder, "Gudrun").stats["wounds"] != ["serious"]
    folder = settled(folder, hurt, "withdraw")
    listed = company.repairs(folder, folder.now.member("Gudrun"))
    assert [one.name for one in listed] == ["The leech", "The temple"]


def test_a_freed_mechwarrior_brings_the_machine_back_as_it_was_taken():
    hurt = ["damage Dunn 12 la", "damage Calloway 12 la"]
    folder = settled(begun("mwii", party=2), *hurt, "out Dunn", "out Calloway")
    (name,) = (one.name for one in folder.now.party if one.career.captive)
    taken = who(folder, name).stats
    folder = settled(folder, *WIN, place=1)
    assert who(folder, name).stats["armor"] == taken["armor"] != taken["armor_full"]
    mend(folder, name, "Full refit")
    assert folder.now.member(name).fit


@pytest.mark.parametrize(
    ("game", "state"), [("mwii", "unconscious"), ("mwii", "shutdown"), ("lancer", "shut-down")]
)
@pytest.mark.parametrize("side", ["players", "enemies"])
def test_a_helpless_leader_gets_away_only_on_the_winning_side(game, state, side):
    session, path = fought(folder := begun(game))
    name = aftermath.offer_of(folder).leader.name
    leader = next(one for one in session.fight.combatants if one.name == name)
    session.send(commands.AddEffect([leader.id], state))
    session.send(commands.SetObjective("Flag", count=1, goal=1, side=side, at_once=True))
    aftermath.settle(folder, session.ref, path)
    assert bool(folder.now.rival) == (side == "enemies")


def test_no_line_of_a_debrief_comes_again_while_there_are_others():
    folder, dead = begun("age-of-magic"), []
    for _ in range(4):
        dead += (names := [one.name for one in folder.now.party[:2]])
        folder = settled(folder, *(f"damage {name} 100" for name in names), *WIN)
        with folder.change() as now:
            now.purse = 500
        while folder.now.may_hire:
            company.hire(folder, company.recruits(folder)[0])
    names = "|".join([*dead, r"Chief \d+"])
    told = [re.sub(names, "", line) for one in folder.now.mission for line in one.story]
    assert len(set(told)) == len(told) == 4 * 4
