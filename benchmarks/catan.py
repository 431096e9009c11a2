"""The Catan commands, as whole processes, beside one `analyse`.

Run: python benchmarks/catan.py
"""

import statistics
import subprocess
import sys
import time

from rich.console import Console
from rich.progress import track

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


def seconds(words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "diceforensics", *words], check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    times = {name: [] for name in COMMANDS}
    # The commands take turns, so that a busy moment slows them all. The first turn warms up.
    for _ in track(range(ROUNDS + 1), "Timing", console=Console(stderr=True)):
        for name, (words, _) in COMMANDS.items():
            times[name].append(seconds(words))
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    missed = False
    for name, (_, limit) in COMMANDS.items():
        ratio = medians[name] / medians["analyse"]
        target = f"  target {limit}: {'met' if ratio <= limit else 'MISSED'}" if limit else ""
        missed |= bool(limit and ratio > limit)
        print(f"{name:20} {medians[name]:5.2f} s  {ratio:4.2f} x analyse{target}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
