"""An encounter as set-up prepares it."""

import pytest

from playing import fight, player
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.storage.drafts import Draft


def house_rule(tmp_path, setting):
    path = tmp_path / "ours.toml"
    path.write_text(f'extends = "neutral"\nname = "Ours"\nsettings.grim = {setting}\n')
    return str(path)


def test_set_up_starts_a_setting_with_its_own_value_and_writes_it_down(tmp_path):
    draft = Draft(house_rule(tmp_path, "{ default = false, set_up = true }"))
    draft.add_names("Ada", "players")
    assert draft.start().ref.setting("grim") is True
    assert Draft.open(draft.save()).start().ref.setting("grim") is True


def test_a_file_that_does_not_name_the_setting_keeps_its_default(tmp_path):
    ours = house_rule(tmp_path, "{ default = false, set_up = true }")
    assert fight(ours, player("Ada")).ref.setting("grim") is False
    path = tmp_path / "raid.toml"
    path.write_text('ruleset = "ours.toml"\ncombatant = [{ name = "Ada" }]\n')
    assert Draft.open(path).start().ref.setting("grim") is False


def test_the_value_for_set_up_is_checked(tmp_path):
    with pytest.raises(RoundkeeperError, match=r"settings\.grim\.set_up"):
        Draft(house_rule(tmp_path, '{ default = 1, set_up = "very" }'))
