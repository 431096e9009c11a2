"""One die against one, to an exploitability of 1e-3: `solve` beside OpenSpiel's C++ CFR+.

Run, with the dependency group `benchmarks` installed: python benchmarks/liars_solver.py

The doubts go to OpenSpiel. Our time is the whole call, with its checks of the exploitability.
OpenSpiel's is its iterations alone, and only up to the last check that it failed.
"""

import itertools
import statistics
import sys
import time

import numpy as np
import pyspiel

from diceforensics import liars

TOLERANCE, TARGET, ROUNDS = 1e-3, 100, 7
FACES = range(1, 7)
BIDS = [liars.Bid(quantity, face) for quantity in (1, 2) for face in FACES]
ACTIONS = [*BIDS, liars.CHALLENGE]


def clocks():
    return np.array([time.process_time(), time.perf_counter()])


def ours():
    start = clocks()
    found = liars.solve(dice=(1, 1), wild="sixes", bid_wild=True, tolerance=TOLERANCE)
    return found, clocks() - start


def as_openspiel_policy(solution):
    table = {}
    for length in range(len(BIDS) + 1):
        for face, bids in itertools.product(FACES, itertools.combinations(BIDS, length)):
            mix = solution.strategy(face, bids)
            legal = ACTIONS[BIDS.index(bids[-1]) + 1 :] if bids else BIDS
            state = " ".join([str(face), *(f"{bid.quantity}-{bid.face}" for bid in bids)])
            table[state] = [(ACTIONS.index(move), mix.get(move, 0.0)) for move in legal]
    return pyspiel.TabularPolicy(table)


def theirs(game):
    """The iterations and times at the last check that failed, and at the first that passed."""
    solver, done, taken, planned = pyspiel.CFRPlusSolver(game), 0, np.zeros(2), 10
    while True:
        failed = (done, taken)
        start = clocks()
        for _ in range(planned - done):
            solver.evaluate_and_update_policy()
        done, taken = planned, taken + clocks() - start
        exploitability = pyspiel.exploitability(game, solver.average_policy())
        print(f"OpenSpiel: {exploitability:.5f} after {done} iterations", file=sys.stderr)
        if exploitability <= TOLERANCE:
            return failed, (done, taken)
        # A check takes as long as a dozen iterations, so they come thick only near the end.
        planned = int(done * (1.6 if exploitability > 2.5 * TOLERANCE else 1.1))


def line(name, iterations, taken):
    print(f"{name:30} {iterations:4} iterations  {taken[0]:7.3f} s CPU  {taken[1]:7.3f} s elapsed")


if __name__ == "__main__":
    game = pyspiel.load_game("liars_dice")
    # Ours runs before and after, so that a busy spell does not fall on one side alone.
    runs = [ours() for _ in range(ROUNDS)]
    failed, passed = theirs(game)
    runs += [ours() for _ in range(ROUNDS)]
    found = runs[0][0]
    taken = np.array([statistics.median(times[at] for _, times in runs) for at in (0, 1)])
    by_their_measure = pyspiel.exploitability(game, as_openspiel_policy(found))
    same_game = abs(by_their_measure - found.exploitability) < TOLERANCE / 10
    ratios = failed[1] / taken
    met = same_game and min(ratios) >= TARGET
    line("Ours, with its checks", found.iterations, taken)
    line("OpenSpiel, last check failed", *failed)
    line("OpenSpiel, first check passed", *passed)
    print(f"Our exploitability: {found.exploitability:.6f}, by OpenSpiel {by_their_measure:.6f}")
    print(
        f"At least {ratios[0]:.0f} times as fast in CPU time, {ratios[1]:.0f} in elapsed time; "
        f"target {TARGET}: {'met' if met else 'MISSED'}"
    )
    sys.exit(not met)
