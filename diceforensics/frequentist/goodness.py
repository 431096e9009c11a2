"""Goodness of fit: do the counts of all faces together look like those of a fair die?"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from diceforensics import progress
from diceforensics.arguments import DEFAULT_SEED, Numbers, checked_seed, number_list
from diceforensics.dice import Die, Floats
from diceforensics.errors import InputError
from diceforensics.frequentist.significance import Significance, bounded


@dataclass(frozen=True)
class Goodness:
    """Every test of one die's counts against its fair chances."""

    pearson: Significance
    asymptotic_pvalue: float
    g: Significance
    too_even: Significance
    most_frequent: Significance | None


def chi_square(counts: ArrayLike, fair: ArrayLike) -> Floats:
    """Pearson's X² along the last axis."""
    observed = np.asarray(counts, dtype=float)
    expected = observed.sum(axis=-1, keepdims=True) * np.asarray(fair, dtype=float)
    return np.asarray(((observed - expected) ** 2 / expected).sum(axis=-1))


def _g(counts: ArrayLike, fair: Floats) -> Floats:
    observed = np.asarray(counts, dtype=float)
    expected = observed.sum(axis=-1, keepdims=True) * fair
    return np.asarray(2 * special.kl_div(observed, expected).sum(axis=-1))


def _one(counts: Sequence[int], fair: Floats, resolve: float, seed: int) -> Goodness:
    n, df = sum(counts), len(counts) - 1
    x2, g = float(chi_square(counts, fair)), float(_g(counts, fair))
    textbook = bounded(special.chdtrc(df, x2))
    if n * fair.min() >= 100:
        lower = bounded(special.chdtr(df, x2 + (df + 1) ** 2 / n))
        return Goodness(
            Significance(x2, textbook, "asymptotic"),
            textbook,
            Significance(g, bounded(special.chdtrc(df, g)), "asymptotic"),
            Significance(x2, lower, "asymptotic"),
            None,
        )
    draws = 500 if textbook > 0.1 else min(math.ceil(20 / resolve), 4_000_000 // len(counts))
    null = np.random.default_rng(seed).multinomial(n, fair, size=draws)

    def result(statistic: float, hits: int) -> Significance:
        p = (hits + 1) / (draws + 1)
        return Significance(statistic, p, "Monte Carlo", math.sqrt(p * (1 - p) / draws))

    null_x2 = chi_square(null, fair)
    return Goodness(
        result(x2, int((null_x2 >= x2 * (1 - 1e-12)).sum())),
        textbook,
        result(g, int((_g(null, fair) >= g * (1 - 1e-12)).sum())),
        result(x2, int((null_x2 <= x2 * (1 + 1e-12)).sum())),
        None,
    )


def goodness_of_fit(
    samples: Sequence[tuple[Sequence[int], Sequence[float]]], *, resolve: float, seed: int
) -> list[Goodness]:
    """Test every die of one run, given as (counts, fair chances)."""
    return [
        _one(counts, np.asarray(fair, dtype=float), resolve, seed)
        for counts, fair in progress.track("Testing dice", samples)
    ]


def exact_test(
    counts: Numbers, *, expected: Numbers | None = None, seed: int = DEFAULT_SEED
) -> Significance:
    """Pearson's test of the counts; `method` says how the p-value was computed."""
    numbers = number_list(counts, "counts")
    if len(numbers) < 2 or not any(numbers) or any(number % 1 for number in numbers):
        raise InputError("whole counts of two or more faces are needed.", place="counts")
    die = Die.with_sides(len(numbers))
    if expected is not None:
        die = die.with_weights(number_list(expected, "expected"))
    sample = ([int(number) for number in numbers], die.fair)
    return goodness_of_fit([sample], resolve=1e-4, seed=checked_seed(seed))[0].pearson
