"""A campaign's folder: moved, copied, edited by hand, and stopped at each write."""

import itertools
import re
import shutil
from functools import cache

import pytest

from campaigning import WIN, begun, fought, scouted, settled, sketch
from roundkeeper.engine import BadFile, Impossible, Mistake
from roundkeeper.solo import missions
from roundkeeper.solo.campaign import aftermath, company, offers
from roundkeeper.solo.campaign.folder import Folder
from roundkeeper.storage import files, saves, shelf


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(missions, "make", sketch)


class Killed(BaseException):
    pass


def play_two(path):
    """Goes on from wherever the folder was left, as a player would."""
    folder = Folder.open(path)
    while folder.now.number <= 2:
        if folder.now.mission and not folder.now.mission[0].camp and not folder.now.underway:
            company.repair(folder, company.repairs(folder, folder.now.party[0])[0])
        session, save = fought(folder)
        if not session.fight.result:
            session, save = fought(folder, "damage Fighter 8", *WIN)
        aftermath.settle(folder, session.ref, save)
    return folder.now


@pytest.mark.parametrize("how", ["killed", "disk full"])
def test_whichever_write_it_stops_at_each_result_is_applied_once(how, monkeypatch, tmp_path):
    monkeypatch.setattr(missions, "kinds", cache(missions.kinds))
    monkeypatch.setattr(missions, "forces", cache(missions.forces))
    fresh, write = begun("neutral").path, files.write
    for stop in itertools.count():
        path, count = shutil.copytree(fresh, tmp_path / str(stop)), itertools.count()

        def failing(target, text, most=0, count=count, stop=stop):
            if next(count) != stop:
                return write(target, text)
            raise BadFile(target, "cannot be written") if how == "disk full" else Killed

        monkeypatch.setattr(files, "write", failing)
        try:
            now = play_two(path)
        except (Killed, BadFile):
            now = play_two(path)
        # A fair mission and an easy one for three, less the mending of half of Fighter's HP.
        assert (now.purse, len(now.mission)) == (4 + 6 + 3 - 3, 2)
        assert [one.career.experience for one in now.party] == [4, 4, 4]
        assert now.party[0].entry["hp"] == 8
        if next(count) <= stop:
            break
    assert stop > 20


def test_a_campaign_that_was_killed_as_it_began_is_not_listed(monkeypatch):
    write = files.write

    def failing(target, text):
        if target.name == "campaign.toml":
            raise Killed
        write(target, text)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(files, "write", failing)
        begun("neutral")
    assert shelf.campaigns_kept() == []
    assert [begun("neutral").main] == [one.path for one in shelf.campaigns_kept()]


def test_two_apps_cannot_both_apply_a_result():
    folder = begun("neutral")
    session, save = fought(folder, *WIN)
    other = Folder.open(folder.path)
    aftermath.settle(folder, session.ref, save)
    with pytest.raises(Mistake, match="changed outside"):
        aftermath.settle(other, session.ref, save)
    with pytest.raises(Impossible, match="applied already"):
        aftermath.settle(other, session.ref, save)
    assert Folder.open(folder.path).now.purse == 4 + 6


@pytest.fixture
def house(home):
    """House rules in a file, over others in a folder, over Lancer."""
    (base := home / "rulesets" / "base").mkdir(parents=True)
    (base / "ruleset.toml").write_text('extends = "lancer"\nactions.hide.type = "full"\n')
    (base.parent / "ours.toml").write_text('extends = "base"\nactions.boost.type = "full"\n')
    folder = settled(begun("ours"), *WIN)
    fought(folder, "turn Sable")
    shutil.rmtree(base.parent)
    return folder.path


def types_in(path):
    folder = Folder.open(path)
    rules = saves.open_fight(folder.fight_file(folder.now.underway.fight)).session.rules
    assert rules is folder.rules
    return rules.file.actions["boost"].type, rules.file.actions["hide"].type


def test_a_moved_campaign_has_its_house_rules(house, tmp_path, cli):
    moved = house.rename(tmp_path / "Our game")
    assert types_in(moved) == ("full", "full")
    assert cli("check", moved) == (0, f"{moved}: a good campaign\n", "")
    assert settled(Folder.open(moved), *WIN).now.purse == 4 + 8 + 4


def test_a_copy_follows_its_own_house_rules(house, tmp_path):
    rule = shutil.copytree(house, tmp_path / "copy") / "rules" / "ours.toml"
    rule.write_text(rule.read_text().replace("full", "free"))
    assert (types_in(tmp_path / "copy"), types_in(house)) == (("free", "full"), ("full", "full"))


def edited(folder, old, new):
    text = folder.main.read_text()
    assert re.search(old, text)
    folder.main.write_text(re.sub(old, new, text, count=1))


def test_an_edit_made_while_it_is_open_is_kept():
    folder = scouted(begun("neutral"))
    edited(folder, "purse = 4", "Purse = 40")
    with pytest.raises(Mistake, match="read again"):
        offers.begin(folder, 0)
    assert settled(folder, *WIN).now.purse == 40 + 6


def test_a_member_can_be_written_in_by_hand():
    folder = begun("lancer")
    with folder.main.open("a", newline="\r\n") as file:
        file.write('\n[[combatant]]\nName = "Zed"\nbuild = { frame = "Tortuga" }\n')
    folder = settled(Folder.open(folder.path), *WIN)
    assert folder.now.member("Zed").career.experience == 2


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("purse = 4", 'purse = "lots"', "purse: must be a whole number"),
        ("purse = 4", "purce = 4", "did you mean 'purse'"),
        ("campaign = 1", "campaign = 2", "update Roundkeeper"),
        ("campaign = 1", "", "the key 'campaign' is missing"),
        ('"neutral"', '"nuetral"', "did you mean 'neutral'"),
        ('name = "Shooter"', 'name = "fighter"', "another of the party has this name"),
        ("hp = 16", 'hp = "hurt"', "combatant 1 ('Fighter')"),
        ('"fair"', '"tough"', "offer[1].difficulty"),
        (r"\[arc\]", "[arc", "is not valid TOML"),
        (r"\[arc\]", '[underway]\noffer = 7\nfight = "x"\n[arc]', "there is no offer 7"),
        (r"(?s)\[\[combatant.*", "", "a party has 1 to 8 members"),
    ],
)
def test_check_names_a_mistake_and_the_way_back(old, new, told, cli):
    edited(folder := begun("neutral"), old, new)
    ran = cli("check", folder.path)
    assert ran.status == 1 and told in ran.err and "campaign.toml.bak" in ran.err


def test_a_campaign_can_have_terms_of_its_own(cli):
    folder = begun("neutral")
    (own := folder.path / "terms.toml").write_text("pay.easy = 100\nrepairs.mend.cost = 'hpp'\n")
    assert settled(Folder.open(folder.path), *WIN).now.offer[0].pay == 75
    assert f"{own}: repairs.mend" in cli("check", own).err
    own.write_text("pay.eazy = 99")
    assert "did you mean 'easy'" in cli("check", folder.path).err


def test_an_encounter_called_campaign_is_still_an_encounter(cli, tmp_path):
    (tmp_path / "campaign.toml").write_text('ruleset = "neutral"\ncombatant = [{name = "Ada"}]')
    assert "a good encounter" in cli("check", tmp_path).out


def test_the_journal_has_the_story_and_every_fight(cli):
    folder = settled(begun("neutral"), "note *Look* <b>", "damage Fighter 8", *WIN)
    company.rename(folder, "Shooter", "[Ann](x)")
    company.repair(folder, company.repairs(folder, folder.now.party[0])[0])
    folder = settled(folder, "withdraw")
    folder.fight_file(folder.now.mission[1].fight).unlink()
    text = cli("export", folder.path).out
    assert re.findall("(?m)^# .*", text) == ["# The Company"]
    told = [
        "Go there.",
        "**Victory in round 1. Pay 6 coin",
        "Fighter: Mend, for 3 coin.",
        "Withdrawal",
    ]
    told += ["Still at large", r"\*Look\* &lt;b&gt;", "save is missing"]
    assert [text.index(one) for one in told] == sorted(text.index(one) for one in told)
    assert "[Ann](x)" not in text
