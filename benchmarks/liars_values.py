"""The published values of one round of Liar's Dice, beside what `solve` finds by default.

Run: python benchmarks/liars_values.py
"""

import sys
import time

from diceforensics import liars

WITHIN = 1e-3
NONE, ONES, SIXES = {"wild": "none"}, {"wild": "ones", "bid_wild": False}, {"wild": "sixes"}
# From Thomas Ahle's snyd, but for the wild sixes, which are the rules of OpenSpiel.
PUBLISHED = [
    (NONE, (1, 1), -1 / 9),
    (NONE, (2, 1), 0.2748),
    (NONE, (1, 2), -22 / 81),
    (ONES, (1, 1), -7 / 327),
    (ONES, (2, 1), 7 / 27),
    (ONES, (1, 2), -5 / 54),
    (SIXES, (1, 1), -7 / 258),
]

if __name__ == "__main__":
    all_met = True
    print("Wild   Dice      Exact     Found       Low      High  Iterations  CPU s")
    for options, dice, exact in PUBLISHED:
        start = time.process_time()
        found = liars.solve(dice=dice, **options)
        taken = time.process_time() - start
        met = abs(found.value - exact) <= WITHIN
        all_met &= met
        figures = "  ".join(f"{x:+.5f}" for x in (exact, found.value, found.low, found.high))
        print(
            f"{options['wild']:6} {dice[0]} v {dice[1]}  {figures}  {found.iterations:10,}"
            f"  {taken:5.2f}  {'met' if met else 'MISSED'}"
        )
    sys.exit(not all_met)
