"""Random MWII units and Lancer builds, equipped from the whole of each catalogue."""

from roundkeeper.engine.editing.builds import builders

SIDES = ("front", "right", "left", "rear")
GEAR = ("case", "ecm", "targeting-computer", "artemis-iv", "supercharger", "stealth-armor")
MECH_GEAR = (*GEAR, "masc", "tsm", "case-ii", "clan-case", "heavy-duty-gyro")


def _weapons(rules, luck, count, slots):
    """Each rule is as likely as another, however many weapons follow it."""
    by_rule = {}
    for id, weapon in rules.file.weapons.items():
        if weapon.get("slots", 1) <= slots:
            by_rule.setdefault(weapon.get("rule") or weapon.get("type"), []).append(id)
    return [luck.choice(luck.choice(list(by_rule.values()))) for _ in range(count)]


def mech(rules, luck):
    return {
        "tonnage": luck.randrange(20, 101, 5),
        "weapons": _weapons(rules, luck, luck.randint(1, 3), 7),
        "features": luck.sample(MECH_GEAR, luck.randint(0, 2)),
    }


def vehicle(rules, luck):
    places = [*SIDES, *["turret"] * (luck.random() < 0.7)]
    guns = _weapons(rules, luck, luck.randint(1, 4), 15)
    return {
        "kind": "vehicle",
        "tonnage": luck.randint(5, 100),
        "walk": luck.randint(0, 9),
        "motive": luck.choice(list(rules.file.tables["motive_types"])),
        "armor": {place: luck.randint(0, 30) for place in places},
        "weapons": [{"name": id, "location": luck.choice([*places, places[-1]])} for id in guns],
        "features": luck.sample((*GEAR, "combustion-engine"), luck.randint(0, 2)),
    }


def platoon(rules, luck):
    size, arms = luck.randint(2, 10), list(rules.file.tables["small_arms"])
    return {
        "kind": "infantry",
        "squad_size": size,
        "crew": size * luck.randint(1, 3),
        "motive": luck.choice(list(rules.file.tables["troop_motives"])),
        "primary": luck.choice(arms),
        "secondary": luck.choice(arms),
        "secondaries": luck.randint(0, 2),
        "armor_divisor": luck.choice([1, 1, 2, 0.5]),
    }


def unit(rules, luck):
    return luck.choice([mech, vehicle, vehicle, platoon])(rules, luck)


def built(rules, luck):
    """A mech or an NPC, chosen field by field from what its form offers."""
    builder, build = luck.choice([*builders(rules), builders(rules)[0]]), {}
    for key in [field.key for field in builder.fields(rules, {})]:
        field = next(one for one in builder.fields(rules, build) if one.key == key)
        most = 1 if key in ("mounts", "mods") else 4
        some = luck.sample(field.choices, min(len(field.choices), luck.randint(0, most)))
        apart = {one.group or one.value: one.value for one in some}
        build[key] = list(apart.values()) if field.many else luck.choice(field.choices).value
    return {"build": build}


MAKERS = {"mwii": unit, "lancer": built}
