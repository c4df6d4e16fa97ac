"""The ways between a campaign's camp and its fights, and the keys that a fight gains in one."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from ....engine import BadFile, RoundkeeperError
from ....solo.campaign import aftermath, offers
from ....solo.campaign.folder import Folder
from ....storage import files
from ....storage.keeper import InUse, Keeper
from ....storage.saves import Damaged
from ...commands import keymap
from ...dialogs import Item, Picker
from ...play.play import Command, Keymap, Play
from ...shell import Shell
from ..fight import FightScreen
from . import rows
from .camp import Camp


def resume(shell: Shell, path: Path) -> None:
    """At its fight, if one is under way."""
    folder = Folder.open(path)
    folder.tidy()
    if folder.now.underway is None:
        _to_camp(shell, folder)
        return
    save = folder.fight_file(folder.now.underway.fight)
    try:
        keeper = Keeper.open(save)
    except InUse:
        raise
    except BadFile as error:
        _save_is_lost(shell, folder, save, error)
        return
    shell.close()
    shell.open(CampaignFight(shell, keeper, folder))


def _to_camp(shell: Shell, folder: Folder) -> None:
    shell.close()
    shell.open(camp := Camp(shell, folder))
    camp.arrive()


def _save_is_lost(shell: Shell, folder: Folder, save: Path, error: BadFile) -> None:
    def from_copy(copy: Path) -> None:
        if save.exists():
            files.move(save, save.with_suffix(".damaged"))
        files.write(save, files.read_bytes(copy, files.SAVE_FILE))
        resume(shell, folder.path)

    def again() -> None:
        offers.call_off(folder)
        _to_camp(shell, folder)

    items = [Item("Go back to camp, as before the mission", again, about="the file stays as it is")]
    if isinstance(error, Damaged):
        items.insert(
            0, Item("Go on from the copy", partial(from_copy, error.copy), about=error.offer)
        )
    if not shell.pages:
        shell.open_start()
    shell.open(Picker("This mission's save does not open", items))
    shell.say(" ".join(getattr(error, "problem", str(error)).splitlines()), "bad")


class CampaignFight(FightScreen):
    """Repairs are made in camp, so the key for resting withdraws, and the next fight's debriefs."""

    def __init__(self, shell: Shell, keeper: Keeper, folder: Folder) -> None:
        self.folder = folder
        commands, keys = keymap(shell.settings.keys)
        about = "Withdraw: give up the mission, and get everyone out"
        own = {
            "rest": Command("withdraw", (), "withdraw", about, self._withdraw, _goes_on),
            "next-fight": Command(
                "next-fight", (), "debrief", "End the mission, and go to its debrief", self._end
            ),
        }
        own["keep-party"] = commands["keep-party"]._replace(applies=lambda play: False)
        own = {id: one._replace(group=commands[id].group) for id, one in own.items()}
        listed = [own.get(id, one) for id, one in commands.items()]
        keys = {key: own.get(one.id, one) for key, one in keys.items()}
        super().__init__(shell, keeper, Keymap({one.id: one for one in listed}, keys))

    def result(self) -> str:
        ref = self.play.ref
        if _goes_on(self.play):
            return ""
        return f"{aftermath.outcome_of(ref).capitalize()}. {aftermath.why(ref)}"

    def _end(self, play: Play) -> None:
        if _goes_on(play):
            self._withdraw(play)
            return
        keeper = play.keeper
        keeper.secure()
        if keeper.problem:
            raise BadFile(keeper.path, "is not saved yet; free some space, and try again")
        assert keeper.path
        self.folder.refresh()
        aftermath.settle(self.folder, play.ref, keeper.path)
        _to_camp(self.shell, self.folder)

    def _withdraw(self, play: Play) -> None:
        command, folder = aftermath.withdrawal(play.ref), self.folder
        offer = aftermath.offer_of(folder)
        won, left, lost = (
            rows.stakes(folder, aftermath.stakes(folder, offer, outcome, play.ref), offer.finale)
            for outcome in ("victory", "withdrawal", "defeat")
        )

        def go() -> None:
            if play.send(command):
                self.shell.say("The party has withdrawn.  ", "warn")
                self.shell.message += play.hint_row("next-fight", "undo")

        stay = f"If you lose: {lost}. One of your fallen may also be taken captive."
        leave = "Nobody else is hurt, and the fallen are carried out. "
        leave += "The arc is lost." if offer.finale else "Salvage is for the enemies who are down."
        items = [
            Item("Fight on", lambda: None, f"if you win: {won}", about=stay),
            Item("Withdraw", go, left, about=leave),
        ]
        self.shell.open(Picker("Withdraw?", items))

    def tick(self) -> bool:
        if self.play.keeper.notice:
            with suppress(RoundkeeperError):  # It is tried again on closing.
                offers.follow(self.folder, self.play.keeper.path)
        return super().tick()

    def closed(self) -> None:
        super().closed()
        with self.shell.guard():
            self.folder.refresh()
            offers.follow(self.folder, self.play.keeper.path)
        if not self.play.keeper.problem:
            self.shell.farewell = [f"Saved in {self.folder.path}"]


def _goes_on(play: Play) -> bool:
    return not play.ref.fight.result
