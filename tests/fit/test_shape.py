"""The shape model names the flaw that was put in, and no other."""

import numpy as np
import pytest
from known import FAIR_D6, LABBY, SOAKED, named
from scipy import special

from diceforensics.bayes.fit.shape import explanations

RNG = np.random.default_rng(0)
DICE = {
    "heavy six side": RNG.multinomial(30_000, special.softmax([0.1, 0, 0, 0, 0, -0.1])),
    "shaved": RNG.multinomial(30_000, special.softmax([0, 0.15, 0, 0, 0.15, 0])),
    "fair": RNG.multinomial(600, FAIR_D6),
    "one face": [2000, 2000, 2000, 2700, 2000, 2000],
    "wolf white": [3246, 3449, 2897, 2841, 3635, 3932],
    "soaked": SOAKED,
    "labby": LABBY,
    "all sixes": [0, 0, 0, 0, 0, 120],
}


@pytest.fixture(scope="module")
def result(fitted):
    return fitted(named(DICE), model="shape")


@pytest.fixture(scope="module")
def dice(result):
    assert result.diagnostics.converged
    return {die.name: die for die in result.dice}


def test_each_die_gets_its_cause(dice):
    assert {name: die.shape.cause for name, die in dice.items()} == {
        "heavy six side": "mass",
        "shaved": "axes",
        "fair": "not-shown",
        "one face": "both",
        "wolf white": "both",
        "soaked": "mass",
        "labby": "axes",
        "all sixes": "none-fits",
    }


def test_the_size_and_direction_of_a_flaw_are_recovered(dice):
    trade, together = (
        dice["heavy six side"].shape.axes[0].trade,
        dice["shaved"].shape.axes[1].together,
    )
    assert -0.25 < trade.low < np.expm1(-0.2) < trade.high < -0.1
    assert 0.07 < together.low < np.expm1(0.1) < together.high < 0.14
    assert "as if the 6 side were heavier" in dice["heavy six side"].summary
    assert "The 2 and 5 both" in dice["shaved"].summary
    assert "shorter between them" in dice["shaved"].summary


def test_published_dice_read_as_their_histories_suggest(dice):
    assert "as if the 1 side were heavier" in dice["soaked"].summary
    assert "The 3 and 4 both" in dice["wolf white"].summary
    assert "longer between them" in dice["wolf white"].summary
    assert "too slightly to matter" in dice["labby"].headline


def test_one_odd_face_is_offered_as_the_simpler_story(dice):
    assert dice["one face"].shape.lone_face == 4
    assert dice["one face"].headline == "Face 4 is off, and the cause is open"
    assert dice["wolf white"].shape.lone_face is None


def test_an_account_that_cannot_give_the_counts_fails_its_check(dice):
    checks = {one.cause: one.predictive_p_value for one in dice["shaved"].shape.explanations}
    assert max(checks["neither"], checks["mass"]) < 0.001 < 0.01 < checks["axes"]


def test_a_die_that_no_account_fits_is_not_explained(result, dice, on_screen, in_report):
    assert not result.trusted
    assert [check.name for check in result.checks if check.failed] == ["all sixes"]
    assert "heavier" not in dice["all sixes"].summary
    assert "NONE OF THE FOUR CAUSES FITS: all sixes" in on_screen(result)
    assert in_report(result).count("<figure") == len(DICE) - 1


def test_the_chances_of_the_accounts_do_not_depend_on_the_seed():
    (tally,) = named({"soaked": SOAKED}).tallies
    first, second = (explanations(tally, np.random.default_rng(seed)) for seed in (1, 2))
    assert [one.probability for one in first] == [one.probability for one in second]
    assert sum(one.probability for one in first) == pytest.approx(1)
