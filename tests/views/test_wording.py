"""Snapshots of the sentences that get read aloud. UPDATE_SNAPSHOTS=1 rewrites them."""

import os
import textwrap
from pathlib import Path

import pytest
from known import LABBY, SOAKED

import diceforensics as dfx
from diceforensics.views import numbers

CASES = {
    "biased": {"counts": SOAKED},
    "biased beyond any ordinary die": {"counts": [0, 0, 0, 0, 0, 120]},
    "named low": {"counts": [130, 120, 110, 90, 80, 90], "suspect": "low"},
    "suspicious": {"counts": [85, 95, 92, 104, 98, 126], "suspect": 6},
    "no evidence": {"counts": [9, 12, 8, 11, 7, 13]},
    "negligible": {"counts": LABBY},
    "fair": {"counts": [2030, 1950, 2041, 1987, 1962, 2030]},
    "too even": {"counts": [2000] * 6},
    "coin": {"counts": [46, 54], "die": "coin"},
    "totals": {"counts": [6, 6, 13, 22, 19, 33, 23, 26, 17, 8, 7], "die": "2d6"},
}
SNAPSHOT = Path(__file__).with_name("verdicts.txt")


def test_verdicts_read_as_before():
    paragraphs = []
    for name, options in CASES.items():
        die = dfx.analyse(**options).dice[0]
        said = [textwrap.fill(text, 100) for text in (die.summary, *die.cautions)]
        paragraphs.append("\n".join([f"[{name}] {die.headline}", *said]))
    text = "\n\n".join(paragraphs) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(text, "utf-8")
    assert text == SNAPSHOT.read_text("utf-8")


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (numbers.at_most(0.0301), "3.1%"),
        (numbers.at_most(0.05), "5%"),
        (numbers.at_most(1.541), "155%"),
        (numbers.chance(1.0), "over 99.9%"),
        (numbers.chance(0.996), "99.6%"),
        (numbers.chance(0.0), "under 0.1%"),
        (numbers.p_is(1e-300), "p < 1e-300"),
        (numbers.p_is(1e-9, "asymptotic upper bound"), "p ≤ 1.0e-9"),
    ],
)
def test_rounding_claims_no_more_than_is_known(shown, expected):
    assert shown == expected
