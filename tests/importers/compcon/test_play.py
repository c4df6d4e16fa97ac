"""Imported actions, used as they are at the table."""

import pytest

from playing import enemy, fight, offers, play, player, who
from roundkeeper.engine.state import commands as c
from roundkeeper.importers.compcon.packs import bundled
from roundkeeper.storage import chosen_windows, library

SHOT = "turn Bo\nend\nturn Rex\ndo skirmish at {}\n"
AT_ADA, AT_BO = SHOT.format("Ada"), SHOT.format("Bo")
BO_SHOOTS = "turn Bo\ndo skirmish at Rex\n"
CORE = bundled("core")


def carrying(hangar, id):
    """A pilot who has this one core item."""
    kind = next(kind for kind in CORE if id in CORE[kind])
    guns = ["mw_pistol", "mw_howitzer"]
    mech = {
        "frames": hangar.mech(id, guns),
        "weapons": hangar.mech(weapons=[id]),
        "systems": hangar.mech(weapons=guns, systems=[id]),
        "mods": hangar.mech(weapons=[{"id": "mw_pistol", "mod": {"id": id}}]),
    }.get(kind, hangar.mech(weapons=guns))
    talents, bonuses = {id: 3} if kind == "talents" else {}, [id] * (kind == "core_bonuses")
    return hangar.pilot(mech, talents=talents, core_bonuses=bonuses)


REACTIONS = [
    ("mf_black_witch", "mag-parry", AT_BO + "hit 3"),
    ("mf_swallowtail", "tactical-simulation", "effect Ada core-active\n" + AT_BO + "hit 3\npass"),
    ("mf_goblin", "reactive-code", "turn Bo\nend\nturn Rex\ndo invade at Ada\nhit"),
    ("mf_saladin", "defensive-pulse", "effect Ada core-active\n" + AT_BO + "hit 3"),
    ("mw_autopod", "autonomous-assault", BO_SHOOTS + "miss"),
    ("mw_vorpal_gun", "snicker-snack", AT_BO + "hit 3\npass"),
    ("ms_turret_drones", "turret-attack", BO_SHOOTS + "hit 3"),
    ("ms_singularity_motivator", "exposed-singularity", AT_ADA + "hit 3\npass"),
    ("ms_mimic_mesh", "battlefield-awareness", AT_BO),
    ("ms_scylla_class_nhp", "unleash-scylla-reaction", AT_BO),
    ("ms_assassin_drone", "area-denial", "turn Bo\nend\nturn Rex\ndo move"),
    ("ms_sisyphus_class_nhp", "probabilistic-cannibalism", BO_SHOOTS),
    ("ms_stasis_bolt", "interdiction-point", AT_BO),
    ("ms_enclave_pattern_support_shield", "blinkfield-intervention", AT_BO + "hit 3"),
    ("ms_flash_anchor", "flash-lock", "turn Bo\nend\nturn Rex\ndo ram at Ada\nhit"),
    ("t_ace", "acrobatics", AT_ADA + "miss"),
    ("t_ace", "supersonic", "turn Bo\nend"),
    ("t_bonded", "intercede", AT_BO + "hit 3"),
    ("t_duelist", "parry", AT_ADA + "hit 3"),
    ("t_duelist", "deflect", AT_ADA + "hit 3"),
    ("t_exemplar", "valiant-aid", BO_SHOOTS + "miss"),
    ("t_gunslinger", "return-fire", AT_ADA + "hit 3\npass"),
    ("t_heavy_gunner", "covering-fire-attack", "turn Bo\nend\nturn Rex\ndo move"),
    ("t_leader", "issue-command", "turn Bo"),
    ("t_tactician", "flank", BO_SHOOTS + "hit 3"),
    ("cb_the_lesson_of_the_held_image", "lesson-of-the-held-image", "turn Bo"),
]


@pytest.mark.parametrize(("id", "reaction", "trigger"), REACTIONS, ids=[r[1] for r in REACTIONS])
def test_a_core_reaction_is_offered_at_its_trigger(hangar, id, reaction, trigger):
    session = hangar.fight(carrying(hangar, id), f"refuse react Ada {reaction}\n{trigger}")
    assert f"Ada {reaction}" in offers(session)
    assert "Ada" in play(session, f"react Ada {reaction}")


@pytest.mark.parametrize("kind", CORE)
def test_all_core_gear_imports_and_each_action_can_be_taken(hangar, kind):
    tested = {reaction for _, reaction, _ in REACTIONS}
    for id in CORE[kind]:
        pilot = carrying(hangar, id)
        assert not any("unknown" in warning for warning in hangar.one(pilot).warnings)
        session = hangar.fight(pilot, "effect Ada core-active\nturn Ada", dice="auto")
        ada = who(session, "Ada")
        for rule in map(session.ref.rules.own, ada.actions):
            assert "no cost given" not in rule.spec.data.get("tags", ())
            if rule.spec.type == "reaction":
                assert rule.id in tested
            else:
                aimed = [who(session, "Rex").id] * (rule.spec.target != "none")
                session.send(c.Do(c.Part(rule.id, aimed)))
                play(session, "undo")


def test_every_ruling_finds_its_item(hangar):
    for key, ruling in bundled("rulings").items():
        entry = hangar.one(carrying(hangar, key.partition(".")[0])).entry
        for stat in ("resist", "immune"):
            assert set(ruling.get(stat, ())) <= set(entry.get(stat, ()))
        for name in ruling.get("actions", ()):
            assert any(action["name"].startswith(name) for action in entry["actions"])


@pytest.mark.parametrize(
    ("id", "script"),
    [
        ("t_gunslinger", AT_ADA + "hit 3\nreact Ada return-fire\nhit 2\npass\nexpect Rex hp 38"),
        (
            "t_gunslinger",
            "turn Bo\nend\nturn Rex\ndo invade at Ada\nhit\nrefuse react Ada return-fire",
        ),
        (
            "t_duelist",
            AT_ADA + "hit 7\nreact Ada parry\npass\nexpect Ada hp 6\nexpect Ada lacks braced",
        ),
        ("ms_turret_drones", BO_SHOOTS + "hit 1\nreact Ada turret-attack\npass\nexpect Rex hp 36"),
        (
            "mw_vorpal_gun",
            AT_BO + "hit 3\npass\nreact Ada snicker-snack\nhit 7\npass\nexpect Rex hp 33",
        ),
        (
            "mw_autogun",
            "turn Ada\nrefuse do skirmish\ndo fire-autogun\nhit 3\npass\nexpect Rex hp 37",
        ),
        ("mw_autogun", "set Ada Autogun.destroyed yes\nturn Ada\nrefuse do fire-autogun"),
        ("mf_saladin", AT_BO + "hit 3\nrefuse react Ada defensive-pulse"),
        (
            "ms_enclave_pattern_support_shield",
            AT_BO
            + "hit 8\nreact Ada blinkfield-intervention\npass\nexpect Bo hp 36\nexpect Ada heat 2",
        ),
        (
            "mf_standard_pattern_i_everest",
            "turn Ada\ndo barrage\nmiss\nmiss\nrefuse do boost\ndo initiative\ndo boost\n"
            "refuse do initiative\nrefuse do scan",
        ),
        (
            "mf_raleigh",
            "turn Ada\ndo thunder-god\nexpect Ada core_power 0\nexpect Ada has core-active\nend\n"
            "turn Rex\nend\nturn Bo\nend\nturn Rex\nend\nturn Ada\nrefuse do thunder-god",
        ),
        ("ms_type_3_projected_shield", "turn Ada\ndo project-shield\nexpect Ada heat 1"),
        ("ms_type_3_projected_shield", "turn Ada\ndo move 1\nrefuse do project-shield"),
    ],
)
def test_costs_limits_and_effects(hangar, id, script):
    assert hangar.fight(carrying(hangar, id), script).played


def test_a_grenade_and_its_mine_share_their_charges(hangar):
    script = "turn Ada\ndo deploy-explosive-mine\ndo frag-grenade at Rex"
    session = hangar.fight(carrying(hangar, "ms_pattern_b_hex_charges"), script, dice="auto")
    assert "uses left: 1" in session.played


def homebrew(hangar, **action):
    data = {"name": "Decoy", "actions": [{"activation": "Reaction", "trigger": "Odd."} | action]}
    return hangar.pilot(hangar.mech(systems=[{"id": "x", "data": data}]))


@pytest.mark.parametrize(("frequency", "uses"), [("", 1), ("2/round", 2), ("Unlimited", 3)])
def test_another_reaction_is_taken_at_any_time_as_often_as_it_says(hangar, frequency, uses):
    session = hangar.fight(homebrew(hangar, frequency=frequency))
    for count, name in enumerate(("Bo", "Rex", "Ada")):
        play(session, f"turn {name}\n{'refuse ' * (count >= uses)}react Ada decoy\nend")
    assert session.fight.round == 2


def test_the_window_that_the_gm_picks_is_used_in_later_fights(hangar):
    library.keep("lancer", hangar.one(homebrew(hangar)).entry)
    chosen_windows.remember("lancer", "Decoy", "missed")
    ada = library.load(library.find("lancer", "Ada")) | {"side": "players"}
    session = fight("lancer", ada, player("Bo"), enemy("Rex"))
    play(session, AT_ADA + "miss")
    assert offers(session) == ["Ada decoy"]


def test_a_namesake_leaves_the_basic_action_alone(hangar):
    session = hangar.fight(homebrew(hangar, name="Brace"), AT_ADA + "hit 8\nreact Ada brace")
    assert who(session, "Ada").stats["hp"] == 6
    assert "Brace (Decoy)" in [action.name for action in who(session, "Ada").actions]
