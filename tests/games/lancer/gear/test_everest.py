"""The Everest."""

import pytest

from sparring import built, npc, played


def test_initiative_frees_one_quick_action_a_scene():
    script = """
        turn Ada
        refuse do free stabilize
        do free lock-on at Rex
        expect Ada quick 2
        end
        force turn Ada
        refuse do free lock-on at Rex
    """
    played(script, built(), npc())


def test_initiative_can_be_announced_first():
    script = """
        turn Ada
        do initiative
        do boost
        expect Ada quick 2
        do boost
        expect Ada quick 1
        refuse do initiative
    """
    played(script, built(), npc())


@pytest.mark.parametrize(("frame", "left"), [("Everest", 4), ("Raleigh", 3)])
def test_replaceable_parts_mend_structure_for_one_repair(frame, left):
    script = f"""
        set Ada structure 3
        rest Ada repair-structure
        expect Ada structure 4
        expect Ada repairs {left}
    """
    played(script, built(frame), npc())


def test_power_up_adds_accuracy_and_a_boost_each_turn():
    script = """
        turn Ada
        do power-up
        expect Ada core_power 0
        do free boost
        expect Ada initiative 1
        do skirmish at Rex
        roll 5 3 4
        expect Rex hp 36
        end
        force turn Ada
        do free boost
        expect Ada initiative 1
        do free boost
        expect Ada initiative 0
        refuse do free boost
        react Ada save hull
        roll 7 3
    """
    log = played(script, built(weapons=["Assault Rifle"]), npc(weapons=[])).played
    assert "10 against 10, passed" in log


def test_power_up_needs_core_power():
    played("turn Ada\nrefuse do power-up because no core power", built(core_power=0), npc())
