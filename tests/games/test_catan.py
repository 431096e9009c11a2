import itertools

import numpy as np
import pytest
from known import SOAKED

import diceforensics as dfx


def test_soaked_cards():
    cards = dfx.catan.cards(example="soaked")
    assert [total.chance for total in cards.sums] == pytest.approx(
        np.array([22660, 50858, 75896, 102984, 129199, 165700, 144506, 115190, 91040, 63349, 38618])
        / 1e6,
        abs=5e-7,
    )
    assert [player.name for player in cards.players] == ["naughty", "nice"]
    assert [p.cards_per_throw for p in cards.players] == pytest.approx(
        [0.543744, 0.457493], abs=5e-7
    )
    assert [p.fair_cards_per_throw for p in cards.players] == pytest.approx([0.5, 0.5])
    assert cards.advantage == pytest.approx(5.17506, abs=5e-6)


def test_two_different_dice_match_a_count_over_all_throws():
    white, red = (np.array(tally.counts) / 20_000 for tally in dfx.read(example="wolf").tallies)
    numbers = [6, 8, 8, 11]
    expected = sum(
        white[a] * red[b] * numbers.count(a + b + 2)
        for a, b in itertools.product(range(6), repeat=2)
    )
    cards = dfx.catan.cards(example="wolf", player="me=6,8/8,11", throws=10)
    assert cards.players[0].cards == pytest.approx(10 * expected)
    assert cards.advantage is None


def test_totals_are_used_as_they_are():
    counts = [6, 6, 13, 22, 19, 33, 23, 26, 17, 8, 7]
    cards = dfx.catan.cards(counts=counts, die="2d6", player={"me": [2, 9]}, throws=180)
    assert cards.players[0].cards == pytest.approx(6 + 26)


def test_noise_is_not_presented_as_an_edge():
    assert dfx.catan.cards(counts=[8, 9, 10, 10, 11, 14]).summary.startswith(
        "These dice may be fair"
    )
    assert not dfx.catan.cards(counts=SOAKED).may_be_fair


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("8,9", "no name"),
        ("me=", "no numbers"),
        ("me=6,7", "no tile carries '7'"),
        ("me=13", "no tile carries '13'"),
        ("me=six", "no tile carries 'six'"),
        (["me=6", "me=8"], "given twice"),
    ],
)
def test_bad_players(player, message):
    with pytest.raises(dfx.InputError, match=message):
        dfx.catan.cards(counts=SOAKED, player=player)
