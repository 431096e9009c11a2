"""The Catan commands, as whole processes, beside one `analyse`.

Run: python benchmarks/catan.py
"""

import sys

from timing import PROGRAM, compare

ROUNDS = 5
SOAKED = ["--example", "soaked"]
DRAFT = ["catan", "place", *SOAKED, "--boards", "1000"]
COMMANDS = {
    "analyse": (["analyse", *SOAKED], None),
    "cards": (["catan", "cards", *SOAKED, "--build", "article"], None),
    "place, 1,000 boards": (DRAFT, 10),
    "place, six players": ([*DRAFT, "--seats", "6"], 10),
    "frontier": (["catan", "frontier", *SOAKED], None),
}

if __name__ == "__main__":
    commands = {name: ([*PROGRAM, *words], limit) for name, (words, limit) in COMMANDS.items()}
    sys.exit(not compare(commands, ROUNDS))
