from games.mwii.units import battle, typed
from playing import play


def test_a_tie_goes_by_type_and_then_by_bonus():
    tank = {"kind": "vehicle", "initiative": 5, "tactics": 6}
    play(battle({}, tank), "refuse turn A because B goes first")
    play(battle({}, tank, settings={"ties": "bonus"}), "refuse turn B because A goes first")
    play(battle({"tactics": 1}, {"initiative": 5}), "refuse turn A because B goes first")


def test_practice_wears_off_an_unfamiliar_mech():
    play(
        typed({"unfamiliar": "type", "practice": 1}, {"unfamiliar": "machine", "practice": 4}),
        "roll 3 4 3 4\nexpect A initiative 6\nexpect B initiative 9",
    )


def test_the_next_in_command_rolls_afresh_at_a_penalty():
    play(
        typed({}, {"command": 1}, {"command": 2}),
        """
        total 11
        roll 1 1  3 4  4 4
        expect C initiative 12
        out B
        turn A
        end
        turn C
        end
        total 9
        roll 1 1  4 4
        expect C initiative 10
        """,
    )
