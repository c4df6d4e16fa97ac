"""Unit files of our own invention, in MegaMek's styles."""

ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
FRAME = {
    "la": ("Left Arm", ARM),
    "ra": ("Right Arm", ARM),
    "lt": ("Left Torso", []),
    "rt": ("Right Torso", []),
    "ct": ("Center Torso", ["Fusion Engine"] * 3 + ["Gyro"] * 4 + ["Fusion Engine"] * 3),
    "hd": ("Head", ["Life Support", "Sensors", "Cockpit", "-Empty-", "Sensors", "Life Support"]),
    "ll": ("Left Leg", LEG),
    "rl": ("Right Leg", LEG),
}
QUAD = FRAME | {
    "la": ("Front Left Leg", LEG),
    "ra": ("Front Right Leg", LEG),
    "ll": ("Rear Left Leg", LEG),
    "rl": ("Rear Right Leg", LEG),
}
ARMOR = {"LT": 15, "RT": 16, "CT": 20, "HD": 9, "RTL": 4, "RTR": 5, "RTC": 6}
NEW = "generator:by a test\nchassis:Lamplighter\nmodel:LMP-1\nmul id:1"
OLD = "Version:1.0\nLamplighter\nLMP-1"
CURRENT = f"# A licence: see https://example.org/\n#\n\nuuid:1-2-3\n{NEW}"
USUAL = {
    "ra": ["Autocannon/5"] * 4,
    "lt": ["LRM 10", "LRM 10", "IS Ammo LRM-10", "IS Ammo LRM-10"],
    "rt": ["IS Ammo AC/5", "Heat Sink"],
    "ct": ["Medium Laser", "Medium Laser (R)"],
    "ll": ["Jump Jet"],
    "rl": ["Jump Jet"],
}


def unit(top=NEW, quad=False, listed=(), padded=True, sinks="11 Single", **gear):
    """A 50-tonner. `gear` gives what each location holds after its frame."""
    gear = gear or USUAL
    limbs = ("FLL", "FRL", "RLL", "RRL") if quad else ("LA", "RA", "LL", "RL")
    armor = dict(zip(limbs, (11, 12, 13, 14), strict=True)) | ARMOR
    lines = [top, "", f"Config:{'Quad' if quad else 'Biped'}", "Mass:50", "Structure:Standard"]
    lines += [f"Heat Sinks:{sinks}", "Walk MP:5", "Jump MP:2", "", "Armor:Standard(Inner Sphere)"]
    lines += [f"{face} Armor:{points}" for face, points in armor.items()]
    lines += ["", f"Weapons:{len(listed)}", *listed]
    for place, (header, frame) in (QUAD if quad else FRAME).items():
        size = 12 if padded or not (place == "hd" or frame is LEG) else 6
        lines += ["", f"{header}:", *(frame + gear.get(place, []) + ["-Empty-"] * 12)[:size]]
    return "\n".join(lines) + "\n"
