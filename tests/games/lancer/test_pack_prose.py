"""A pack's items in play. All the text here is invented."""

import pytest

from playing import enemy, fight, odds, offers, play, player, who
from roundkeeper.engine.views import features
from roundkeeper.games.lancer.packs import items, reading

GUN = {
    "name": "Gun",
    "type": "Weapon",
    "weapon_type": "Main Rifle",
    "damage": [{"type": "Kinetic", "damage": [4, 5, 6]}],
    "range": [{"type": "Range", "val": 10}],
}
ARMS = [{"name": "Rifle", "damage": "6 energy", "range": 10}, {"name": "Axe", "type": "melee"}]
FIRE = "turn Rex; do skirmish at Ada; roll 12; pass"


def read(item, tier=2):
    return items.read({"name": "Thing"} | item, reading.Level(tier=tier), owners=["Heron"])


def trait(text):
    return {"type": "Trait", "effect": text}


def quick(text):
    return {"type": "System", "effect": text, "tags": [{"id": "tg_quick_action"}]}


def then(session, script):
    return play(session, script.replace("; ", "\n").replace("turn ", "force turn "))


def holding(item, script="", support="automatic", hexes=(), dice="typed"):
    cast = [
        enemy("Rex", kind="npc", hp=30, activations=9, **items.gather([read(item)])),
        player("Ada", hp=30, weapons=ARMS, activations=9),
        player("Bo", hp=30, activations=9),
    ]
    cast = [one | {"hex": hex} for one, hex in zip(cast, hexes, strict=False)] or cast
    field = {"map": {"terrain": "\n".join(["." * 12] * 5)}} if hexes else {}
    session = fight("lancer", *cast, dice=dice, **field)
    assert [one.support for one in features.held(session.ref, who(session, "Rex"))] == [support]
    session.played = then(session, script)
    return session


def test_a_save_on_a_hit():
    gun = GUN | {"on_hit": "The target must succeed on a <b>Hull</b> save or be knocked Prone."}
    session = holding(gun, f"{FIRE}; roll 10; expect Ada lacks prone; end")
    then(session, f"{FIRE}; roll 9; expect Ada has prone; expect Ada hp 20")


def test_a_miss_brings_none_of_it():
    gun = GUN | {"on_hit": "The target is knocked Prone."}
    holding(gun, "turn Rex; do skirmish at Ada; roll 2; expect Ada lacks prone")


def test_conditions_last_as_long_as_they_say():
    text = "On a hit, the target takes 1/2/3 heat and is Slowed "
    text += "until the start of the Heron’s next turn."
    session = holding(GUN | {"effect": text}, f"{FIRE}; end; expect Ada heat 2")
    then(session, "turn Ada; end; expect Ada has slowed; turn Rex; expect Ada lacks slowed")


def test_a_second_sentence_says_what_passing_does():
    text = (
        "Targets must pass an Agility save or be knocked Prone and are Jammed until the end of "
        "their next turn. On a success, they are only Slowed until the end of their next turn."
    )
    session = holding(GUN | {"on_hit": text}, f"{FIRE}; roll 15; expect Ada has slowed")
    then(session, "expect Ada lacks jammed; expect Ada lacks prone")


def test_a_critical_rule_waits_for_one():
    session = holding(GUN | {"on_crit": "The target gains Lock On."}, f"{FIRE}; end")
    then(session, "expect Ada lacks lock-on; turn Rex; do skirmish at Ada; roll 20; pass")
    then(session, "expect Ada has lock-on")


def test_knockback_moves_the_target_on_a_map():
    gun = GUN | {"on_hit": "The target is knocked back {1/2/3} spaces."}
    holding(gun, f"{FIRE}; expect Ada hex G3", hexes=["B3", "E3", "A1"])


def test_accuracy_holds_only_when_its_condition_does():
    gun = GUN | {"effect": "This weapon gains +1 Accuracy if the target is within Range 3."}
    session = holding(gun, "turn Rex", hexes=["B3", "E3", "H3"])
    near, far = (odds(session, f"skirmish at {name}")[0].chance for name in ("Ada", "Bo"))
    assert near > far == pytest.approx(13 / 20)


def test_resistance_and_immunity():
    text = "The Heron has Resistance to energy damage and burn. The Heron is immune to Slowed."
    session = holding(trait(text), "damage Rex 6 energy; damage Rex 2; expect Rex hp 25")
    then(session, "effect Rex slowed; expect Rex lacks slowed")


def test_accuracy_against_those_who_fly():
    gun = GUN | {"effect": "This weapon gains +1 Accuracy if the target is flying."}
    session = holding(gun, "turn Rex; effect Ada flying")
    flier, walker = (odds(session, f"skirmish at {name}")[0].chance for name in ("Ada", "Bo"))
    assert flier > walker


def test_an_area_that_spares_allies():
    gun = GUN | {"effect": "This weapon ignores allies in its area."}
    gun["range"] = [{"type": "Line", "val": 8}]
    script = "set Bo side enemies; turn Rex; do skirmish at Ada; roll 12; pass"
    holding(gun, f"{script}; expect Ada hp 25; expect Bo hp 30", hexes=["B3", "F3", "D3"])


def test_cover_for_adjacent_allies():
    text = "Adjacent allied characters may use the Heron as hard cover."
    session = holding(trait(text), "set Bo side enemies; turn Ada", hexes=["E3", "A3", "F3"])
    assert "cover" in " ".join(odds(session, "skirmish at Bo with Rifle")[0].modifiers).lower()


def test_standing_firm_against_the_smaller():
    text = (
        "The Heron cannot be pushed, pulled, knocked Prone or knocked back by smaller characters."
    )
    ram = "turn Ada; force do ram at Rex; hit; pass; end"
    session = holding(trait(text), f"set Rex size 2; {ram}; expect Rex lacks prone", dice="off")
    then(session, f"set Ada size 2; {ram}; expect Rex has prone")


def test_difficulty_against_it():
    session = holding(trait("Ranged attacks against the Heron receive +1 Difficulty."), "turn Ada")
    rifle, axe = (
        odds(session, f"skirmish at Rex with {one}")[0].chance for one in ("Rifle", "Axe")
    )
    assert rifle < axe == pytest.approx(13 / 20)


def test_accuracy_on_one_kind_of_save():
    session = holding(trait("This NPC gains +1 Accuracy on Hull saves."))
    assert "pass" in then(session, "react Rex save hull against=12; roll 8 4").lower()
    assert "fail" in then(session, "react Rex save agility against=12; roll 8").lower()


def test_an_area_with_half_damage_has_odds():
    text = (
        "All characters in a Cone 5 must pass an Agility save or take 4/6/8 explosive damage. "
        "On a success, they take half damage."
    )
    session = holding(quick(text), "turn Rex", hexes=["B3", "D3", "E3"])
    assert odds(session, "thing at Ada")[0].harm == pytest.approx(0.45 * 6 + 0.55 * 3)
    then(session, "do thing at Ada; roll 9 10; expect Ada hp 24; expect Bo hp 27")


def test_a_save_with_no_word_of_half_spares_those_who_pass():
    text = "One character within Range 5 must pass a Hull save or take 3 AP kinetic damage "
    text += "and be knocked Prone."
    session = holding(
        quick(text), "turn Rex; refuse do thing at Ada range=6; do thing at Ada range=5"
    )
    then(session, "roll 10; expect Ada hp 30; end; turn Rex; do thing at Bo; roll 9")
    then(session, "expect Bo hp 27; expect Bo has prone")


def test_everyone_adjacent():
    text = "All adjacent hostile characters take 2 burn."
    script = "turn Rex; do thing; expect Ada burn 2; expect Bo burn 0"
    holding(quick(text), script, hexes=["B3", "C3", "E3"])


def test_a_tech_attack():
    text = (
        "The Heron makes a tech attack against a character within Sensors. On a hit, the target "
        "takes 2/3/4 heat and becomes Impaired until the end of their next turn."
    )
    tech = {"type": "Tech", "tech_type": "Quick", "attack_bonus": [1, 2, 3], "effect": text}
    holding(
        tech, "turn Rex; do thing at Ada; roll 6; pass; expect Ada heat 3; expect Ada has impaired"
    )


def test_a_reaction_is_offered_at_a_trigger_that_is_known():
    reaction = {"type": "Reaction", "trigger": "The Heron is hit by a melee attack."}
    session = holding(reaction | {"effect": "It sulks."}, support="assisted", dice="off")
    then(session, "turn Ada; do skirmish at Rex with Rifle; hit 1")
    assert "Rex thing" not in offers(session)
    then(session, "end; turn Ada; do skirmish at Rex with Axe; hit 1")
    assert "Rex thing" in offers(session)


def test_a_reaction_with_an_unknown_trigger_is_manual_and_can_be_taken_at_any_time():
    holding(
        {"type": "Reaction", "trigger": "It rains.", "effect": "It sulks."},
        "react Rex thing",
        "manual",
    )


def test_what_is_not_known_is_shown_at_its_moment():
    gun = GUN | {"on_hit": "The target is knocked Prone. Its {paint} peels."}
    session = holding(gun, "turn Rex; do skirmish at Bo; roll 2; end", "assisted")
    assert "peels" not in session.played
    assert "For the GM: Its (paint) peels." in then(session, f"{FIRE}; expect Ada has prone")


def test_a_trait_that_names_its_moment_is_shown_then():
    session = holding(trait("At the start of the Heron's turn, it sings."), support="assisted")
    assert "it sings" in then(session, "turn Rex")


@pytest.mark.parametrize(
    "item",
    [
        trait("The Heron has Resistance to energy damage while it is flying."),
        trait("The Heron has Resistance to all damage. This lasts until it attacks."),
        trait("The drone has Resistance to energy damage."),
        trait("While Exposed it changes. The Heron has Resistance to energy damage."),
        trait("The Heron has Resistance to damage from allies."),
        trait("The Heron gains +1 Accuracy on all attacks against larger targets."),
        trait("The Heron gains +5 HP."),
        trait("O Heron tem Resistência a dano de energia."),
        GUN | {"on_hit": "The target is Impaired."},
        GUN | {"on_hit": "The target may be knocked Prone."},
        GUN | {"on_hit": "If it is smaller, the target is knocked Prone."},
        GUN | {"on_hit": "The target takes 2 burn. Only mechs are affected."},
        GUN | {"on_hit": "The target takes 2 heat for each ally beside it."},
        GUN | {"on_hit": "The target must pass a Hull save or be knocked Prone and takes 2 heat."},
        GUN | {"on_hit": "The target must pass a Hull save or be Poisoned."},
        GUN | {"effect": "The target is knocked Prone."},
        GUN | {"on_hit": {"add_status": ["prone"], "condition": "It is raining"}},
        quick("One character within Sensors must pass a Hull save or take 3 heat, twice."),
        quick("All hostile characters in a Cone 5 must pass a Hull save or take 3 heat."),
    ],
    ids=range(19),
)
def test_nothing_is_guessed(item):
    part = read(item)
    assert part.feature["support"] in ("assisted", "manual")
    assert not (part.feature.keys() & {"changes", "modifiers"} or part.bonuses)
    assert all("say" in do for rule in part.feature.get("triggers", ()) for do in rule["do"])
    assert all(not ({"do", "attack"} & action.keys()) for action in part.actions)


def test_v3_data_on_a_hit_is_used_whole():
    status = {"id": "immobilized", "duration": "next_turn_end_target"}
    effect = {"save": "agi", "add_status": [status], "damage": [{"type": "Heat", "val": [1, 2, 3]}]}
    session = holding(GUN | {"on_hit": effect}, f"{FIRE}; roll 9; end; expect Ada heat 2")
    then(session, "expect Ada has immobilized; turn Ada; end; expect Ada lacks immobilized")


def test_v3_data_beside_unknown_words_is_applied_and_the_words_shown():
    gun = GUN | {"on_hit": {"detail": "Down they go.", "add_status": ["prone"]}}
    assert "Down they go." in holding(gun, f"{FIRE}; expect Ada has prone", "assisted").played


def test_v3_actions_resistances_and_deployables():
    blast = {"name": "Blast", "activation": "Full", "range": [{"type": "Range", "val": 5}]}
    blast["damage"] = [{"type": "Energy", "val": 6, "save": "eng", "save_half": True}]
    system = {
        "type": "System",
        "actions": [blast],
        "active_effects": [{"add_resist": [{"resist": "kinetic"}]}],
    }
    system["deployables"] = [{"name": "Post", "type": "Deployable", "hp": "5/8/10", "size": 1}]
    session = holding(system, "damage Rex 4; expect Rex hp 28", "assisted")
    then(session, "turn Rex; do blast at Ada; roll 15; expect Ada hp 27; end")
    then(session, "turn Rex; do deploy-post; expect Post hp 8")


def test_a_v3_effect_is_what_its_features_action_does():
    effect = {"save": "hull", "add_status": [{"id": "prone"}]}
    item = quick("It stamps.") | {"active_effects": [effect]}
    session = holding(item, "turn Rex; do thing at Ada; roll 9; expect Ada has prone", "assisted")
    assert [action.type for action in who(session, "Rex").actions] == ["quick"]


def test_resistance_that_takes_an_action_is_not_always_on():
    item = quick("It hunkers down.") | {"resistance": ["Kinetic"]}
    holding(item, "damage Rex 4; expect Rex hp 26", "assisted")


def test_a_pilots_bonuses_go_with_the_system():
    item = {
        "name": "Slab",
        "effect": "Your mech gains +2 Armor.",
        "bonuses": [{"id": "armor", "val": 2}],
    }
    part = items.read(item, reading.Level(3), "system")
    session = fight("lancer", player("Ada", armor=3, **items.gather([part])))
    assert part.feature["support"] == "automatic"
    then(session, "expect Ada armor 4; feature Ada Slab lose; expect Ada armor 3")


def test_a_bonus_that_cannot_be_counted_is_said():
    part = read({"type": "Trait", "bonuses": [{"id": "drone_hp", "val": 5}]})
    assert (part.feature["support"], part.feature["about"]) == ("manual", "Not counted: drone hp.")
