"""Whole commands on 4,132 rolls, beside a three-line pandas and scipy script.

Run: python benchmarks/startup.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

SOAKED = (622, 698, 650, 684, 666, 812)
ROUNDS = 9
SCRIPT = """
import pandas, scipy.stats
counts = pandas.read_csv("rolls.csv")["roll"].value_counts()
print(scipy.stats.chisquare(counts))
"""
PROGRAM = [sys.executable, "-m", "diceforensics"]
COMMANDS = {
    "script": ([sys.executable, "-c", SCRIPT], None),
    "analyse": ([*PROGRAM, "analyse", "rolls.csv"], 1.5),
    "report": ([*PROGRAM, "report", "rolls.csv", "-o", "rolls.pdf"], 4),
    "--help": ([*PROGRAM, "--help"], None),
}


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    times = {name: [] for name in COMMANDS}
    with tempfile.TemporaryDirectory() as folder:
        rolls = np.random.default_rng(0).permutation(np.repeat(range(1, 7), SOAKED))
        Path(folder, "rolls.csv").write_text("roll\n" + "\n".join(map(str, rolls)) + "\n")
        # The commands take turns, so that a busy moment slows them all. The first turn warms up.
        for _ in track(range(ROUNDS + 1), "Timing", console=Console(stderr=True)):
            for name, (command, _) in COMMANDS.items():
                times[name].append(seconds(command, folder))
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    missed = False
    for name, (_, limit) in COMMANDS.items():
        ratio = medians[name] / medians["script"]
        target = f"  target {limit}: {'met' if ratio <= limit else 'MISSED'}" if limit else ""
        missed |= bool(limit and ratio > limit)
        print(f"{name:8} {medians[name]:5.2f} s  {ratio:4.2f} x the script{target}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
