"""Features for any ruleset, made from its own hooks, stats and conditions: one for each part."""

from roundkeeper.engine.ruleset import hooks


def _hooks(file):
    """Those at which dice are rolled, and those that take a plain number."""
    if game := hooks.GAMES.get(file.procedures.module):
        rolled = [id for id, hook in game.hooks.items() if hook.rolled]
        return rolled, [id for id, hook in game.hooks.items() if "" in hook.units]
    tests = [id for id, roll in file.rolls.items() if roll.degrees]
    return [*tests, "damage"], [*tests, "damage", "taken"]


def features(rules, luck):
    return luck.sample(every := every_kind(rules, luck), luck.randint(1, min(6, len(every))))


def every_kind(rules, luck):
    file = rules.file
    rolled, plain = _hooks(file)
    stat = next(id for id in ("speed", "walk", "combat") if id in file.stats)
    track = next((id for id, one in file.stats.items() if one.track), stat)
    plain_ones = [id for id, one in file.conditions.items() if one.listed and not one.beaten]
    attack = next(id for id, one in file.actions.items() if one.attack and one.on_turn)
    paid = next(id for id, one in rules.actions.items() if one.on_turn and one.cost)

    def some(ids):
        return luck.sample(ids, min(len(ids), 2))

    def give():
        return {"apply": luck.choice(plain_ones), "to": "target", "until": "end-of-next-turn"}

    def action(*do, **keys):
        return {"limit": {"turn": 1}, "do": list(do), **keys}

    mine = {
        "name": "Mine",
        "triggers": [
            {"on": "entered", "by": "foe", "within": 1, "do": [give(), {"dismiss": True}]}
        ],
    }
    pet = {"combatant": {"name": "Pet"}, "turns": True, "most": 1}
    drone = {"combatant": {"name": "Gadget", "features": [mine]}, "object": True, "most": 2}
    either = [
        {"name": "This", "do": [give()]},
        {"name": "That", "do": [{"push": "1", "to": "target"}]},
    ]
    burst = {"select": {"within": 2}, "do": [{"damage": "{rolled}", "to": "target"}]}
    made = {
        "Keen": {
            "uses": {"round": 1},
            "modifiers": [{"rolls": some(plain), "value": 1, "spends": True}],
        },
        "Coach": {"modifiers": [{"rolls": some(plain), "by": "ally", "within": 3, "value": 1}]},
        "Charmed life": {
            "uses": {"fight": 3},
            "rerolls": [{"rolls": rolled, "optional": True, "spends": True, "keep": "best"}],
        },
        "Steady": {"rerolls": [{"rolls": some(rolled), "only": [1]}]},
        "Sturdy": {"changes": [{"stat": track, "add": 2}]},
        "Frenzy": {
            "switched": True,
            "changes": [{"stat": stat, "add": 1, "when": "round % 2"}],
            "immune": some(plain_ones),
            "actions": {"frenzy": action({"apply": "frenzy", "until": "2-rounds"})},
        },
        "Rancour": {
            "counters": {"spite": {"size": 3, "starts": 0}},
            "triggers": [
                {"on": "hit", "by": "attacker", "do": [{"spend": "spite", "value": -1}]},
                {"on": "turn-end", "by": "foe", "within": 4, "optional": True}
                | {"spends": {"spite": 1}, "do": [give()]},
            ],
        },
        "Riposte": {
            "triggers": [
                {"on": "missed", "by": "attacker", "optional": True, "limit": {"round": 1}}
                | {"do": [{"take": attack}]}
            ]
        },
        "Banner": {"auras": [{"apply": luck.choice(plain_ones), "within": 1, "who": "foe"}]},
        "Nimble": {"uses": {"fight": 2}, "frees": [{"of": [paid], "spends": True}]},
        "Summoner": {
            "actions": {
                "call-pet": action({"summon": pet, "until": "2-rounds"}),
                "drop-gadget": action({"summon": drone}),
            }
        },
        "Caster": {
            "actions": {
                "nova": action({"dice": "1d4!", "do": [burst]}),
                "pick-on": action({"select": {"most": 1}, "do": [{"choose": either}]}),
                "fog": action({"zone": luck.choice(plain_ones), "within": 1, "until": "2-rounds"}),
            }
        },
    }
    if not (rolled and plain):
        made = {name: one for name, one in made.items() if not {"modifiers", "rerolls"} & {*one}}
    return [{"name": name, **one} for name, one in made.items()]


def forty(rules, luck):
    """One of each kind, and more of those that add no action and ask nothing."""
    found = [one for one in every_kind(rules, luck) if one["name"] != "Banner"]
    while len(found) < 40:
        plain = [
            one for one in every_kind(rules, luck) if one["name"] in ("Keen", "Coach", "Sturdy")
        ]
        found += [one | {"name": f"{one['name']} {len(found)}"} for one in plain]
    return found[:40]
