import pytest

from playing import enemy, fight, player
from roundkeeper.engine.base.errors import BadFile

ROUND = "end\nturn Rex\nend\nturn Ada\n"


def owning(type="quick", **more):
    return {"actions": [{"name": "Trick", "type": type, **more}]}


@pytest.mark.parametrize(
    ("type", "left"),
    [("quick", 1), ("full", 0), ("quick-tech", 1), ("full-tech", 0), ("free", 2), ("protocol", 2)],
)
def test_an_own_action_costs_what_its_type_does(duel, type, left):
    duel(f"turn Ada\ndo trick\nexpect Ada quick {left}", owning(type))


@pytest.mark.parametrize(("span", "later"), [("turn", ""), ("round", ""), ("scene", "refuse ")])
def test_an_own_action_can_be_limited_by_turn_round_or_scene(duel, span, later):
    duel(
        f"turn Ada\ndo trick\ndo trick\nrefuse do trick because already used this {span}\n"
        f"{ROUND}{later}do trick",
        owning("free", limit={span: 2}),
    )


def test_limited_uses_grow_with_engineering_and_return_on_a_full_repair(duel):
    duel(
        """
        turn Ada
        do trick
        do trick
        refuse do trick because no uses left
        rest Ada rest
        refuse do trick because no uses left
        rest Ada full-repair
        do trick
        """,
        {"engineering": 3, **owning("free", data={"limited": 1})},
    )


def test_full_tech_spends_an_options_own_uses(duel):
    duel(
        f"turn Ada\ndo full-tech trick trick at Rex\nexpect Rex heat 0\nexpect Ada heat 2\n{ROUND}"
        "refuse do full-tech trick scan at Rex because no uses left",
        owning("quick-tech", data={"limited": 1, "heat_self": 2}),
    )


def test_core_power_is_spent_once(duel):
    duel(
        f"""
        turn Ada
        do trick
        expect Ada overshield 5
        {ROUND}refuse do trick because no core power
        """,
        owning("protocol", data={"core_power": True, "overshield": 5}),
    )


def test_one_recharge_roll_serves_all_gear(duel):
    rex = {"weapons": [{"name": "Gun", "recharge": 6}], **owning(data={"recharge": 4})}
    duel(
        """
        turn Ada
        end
        turn Rex
        do trick
        do skirmish
        roll 1
        end
        turn Ada
        end
        turn Rex
        roll 3
        refuse do trick because recharging
        undo
        roll 5
        do trick
        refuse do skirmish because recharging
        """,
        rex=rex,
        dice="typed",
    )


def test_a_grenade_rolls_damage_once_and_each_target_saves(duel):
    grenade = {"damage": "1d6 explosive", "save": "agility", "blast": 1, "inflicts": "slowed"}
    duel(
        """
        turn Ada
        do trick at Rex and Sid
        roll 5 11 10
        expect Rex hp 37
        expect Rex lacks slowed
        expect Sid hp 5
        expect Sid has slowed
        """,
        {"grit": 1, **owning(data=grenade)},
        others=[enemy("Sid")],
        dice="typed",
    )


def test_with_dice_off_a_grenade_says_what_to_roll(duel):
    session = duel("turn Ada\ndo trick\nend", owning(data={"damage": "1d6", "save": "hull"}))
    assert "1d6; Hull save 10 for half" in session.played


def test_repairs_buy_hp_items_structure_and_stress(duel):
    duel(
        """
        refuse rest Ada repair-hp because HP is full
        damage Ada 14
        damage Ada 8 heat
        effect Ada prone
        set Ada Weapon.destroyed yes
        rest Ada rest
        expect Ada heat 0
        expect Ada lacks prone
        expect Ada hp 6
        rest Ada repair-hp
        rest Ada repair-item
        rest Ada repair-structure
        expect Ada hp 10
        expect Ada Weapon.destroyed no
        expect Ada structure 4
        refuse rest Ada repair-stress because needs 2 Repairs
        set Ada overcharges 3
        rest Ada full-repair
        expect Ada stress 4
        expect Ada repairs 5
        expect Ada overcharges 0
        damage Ada 40
        rest Ada repair-wreck
        expect Ada structure 1
        expect Ada hp 10
        expect Ada repairs 1
        """
    )


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        (
            {"weapons": [{"name": "Gun", "damage": "1d6 lasers"}]},
            "weapon 'Gun': cannot read the damage",
        ),
        ({"weapons": [{"name": "Gun", "heat_self": "hot"}]}, "heat_self: 'hot' is not a roll"),
        ({"overcharge_track": ["lots"]}, "overcharge_track"),
        (owning(data={"limted": 2}), "did you mean 'limited'"),
        (owning(attack="save"), "name the skill"),
    ],
)
def test_bad_figures_are_named_with_their_fix(stats, message):
    with pytest.raises(BadFile, match=message):
        fight("lancer", player("Ada", **stats))
