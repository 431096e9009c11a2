"""Arenas of 600 heads-up games, as whole processes, beside one `analyse`.

Run: python benchmarks/liars_arena.py
"""

import sys

from timing import PROGRAM, compare

ROUNDS = 5
PAIRS = [
    ("expert", "odds", "classic"),
    ("expert", "knobs", "bluff"),
    ("expert", "expert", "classic"),
]

if __name__ == "__main__":
    commands = {"analyse": ([*PROGRAM, "analyse", "--example", "soaked"], None)}
    for first, second, rules in PAIRS:
        words = ["liars", "arena", first, second, "--rules", rules, "--games", "600"]
        # On one worker, so that the ratio does not depend on the number of cores.
        words += ["--workers", "1"]
        commands[f"{first} {second} {rules}"] = ([*PROGRAM, *words], 10)
    sys.exit(not compare(commands, ROUNDS))
