"""What the GM forces or sets has the effect that the log gives it."""

from playing import enemy, fight, play, player, who


def duel(ap):
    """Nobody rolls a die, so each attacks at 10. Bor has too few AP for an attack."""
    ann, bor = player("Ann", dice_count=0), enemy("Bor", dice_count=0, wp=20, athletics=30)
    session = fight("age-of-magic", ann, bor, enemy("Cai", dice_count=0), dice="typed")
    play(session, f"turn Ann\nset Bor ap {ap}")
    return session


def test_an_attack_forced_against_an_advance_meets_it():
    session = duel(1)
    log = play(session, "do advance-and-attack at Bor\nforce react Bor stand-and-attack\npass")
    assert "Ann hits Bor by 0.5" in log
    assert not who(session, "Ann").stats["wounds"]


def test_an_attack_forced_after_a_block_is_at_the_attacker():
    script = "do stand-and-attack at Bor\nreact Bor block\nforce react Bor stand-and-attack"
    assert "Stand and attack at Ann" in play(duel(1), script)


def test_an_opening_answers_only_whoever_gave_it():
    session = duel(8)
    play(session, "do move\nrefuse react Bor stand-and-attack at Cai because must be at Ann")


def test_setting_impairment_says_that_it_follows_the_wounds():
    log = play(duel(8), "set Ann impairment -3\nexpect Ann impairment 0")
    assert log == "Ann: Impairment stays 0. Always follows the worst wound."


def test_a_blow_that_has_hit_lands_though_its_attacker_is_removed():
    # 10 against 8, for 11 and a die that shows 3.
    play(
        duel(0),
        "do stand-and-attack at Bor damage_dice=1\npass\nremove Ann\n"
        "roll 3\nexpect Bor wounds serious",
    )
