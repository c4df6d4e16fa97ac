"""The script language with units that are only names, of each kind."""

import pytest

from playing import enemy, fight, play, player

KINDS = ["mech", "vehicle", "infantry"]
ANYONE = "walk run jump fire careful-aim spot hot-load talk dump-ammo evade sprint"
ANYONE += " opportunity-action disengage-ppc-inhibitor"
MECHS = "punch kick push club hatchet two-hex-twist torso-twist eject"
AIMED = {"fire", "careful-aim", "spot", "punch", "kick", "push", "club", "hatchet"}


def trio(kind="mech"):
    return fight(
        "mwii",
        player("A", kind=kind, initiative=3),
        enemy("B", initiative=7),
        enemy("C", kind=kind, initiative=9),
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("action", ANYONE.split())
@pytest.mark.parametrize("declared", [False, True])
def test_any_kind_takes_the_common_actions(kind, action, declared):
    part = action + " at B" * (action in AIMED)
    script = f"turn A\n{f'declare {part}' * declared}\ndo {part}\n{'miss' * (action == 'fire')}"
    play(trio(kind), f"{script}\nend\nturn B\nend\nturn C\nend\nexpect round 2")


@pytest.mark.parametrize("action", MECHS.split())
def test_only_a_mech_takes_the_rest(action):
    part = action + " at B" * (action in AIMED)
    play(trio(), f"turn A\ndo {part}")
    play(trio("infantry"), f"turn A\nrefuse do {part}")


@pytest.mark.parametrize("kind", KINDS)
def test_the_budget(kind):
    play(
        trio(kind),
        """
        refuse turn B
        turn a
        refuse declare run, jump
        refuse declare walk, run
        refuse declare evade, fire at B
        refuse declare run, talk, fire at B
        declare walk, talk, fire at "b"
        refuse do run
        do walk
        end
        pass
        turn B
        """,
    )
    twice = "declare fire at B, fire at C"
    play(trio(kind), f"turn A\n{'refuse ' * (kind != 'mech')}{twice}")


@pytest.mark.parametrize("kind", KINDS)
def test_interrupts(kind):
    play(
        trio(kind),
        """
        turn A
        do opportunity-action
        end
        turn B
        declare run, fire at A
        refuse react A preempt
        react C preempt
        do talk
        react B reply
        end
        do run
        react A fire
        hit 5
        refuse react A fire
        do fire at A
        hit
        end
        expect round 2
        turn A
        end
        turn B
        refuse declare evade
        """,
    )


@pytest.mark.parametrize("kind", KINDS)
def test_edits(kind):
    play(
        trio(kind),
        """
        expect A initiative 3
        set A tonnage 30
        expect A tonnage 30
        damage A 1
        effect A prone until end-of-next-turn
        turn A
        expect A has prone
        end
        expect A lacks prone
        undo
        expect A has prone
        redo
        force turn C
        remove C
        turn B
        damage B 1000
        expect B has destroyed
        expect round 2
        set A initiative 12
        turn A
        """,
    )


def test_with_dice_off_only_a_change_of_command_is_logged():
    session = fight("mwii", player("A", command=1), player("B", command=2), enemy("C"))
    assert "Leadership" not in "".join(line.text for line in session.history.log())
    log = play(session, "remove A\nforce turn B\nend\nforce turn C\nend")
    assert "B takes command: roll Leadership 7+ afresh, with initiative -1." in log
