"""Slow, plain ways to the numbers that the exact tests compute. They share no code with them."""

import math
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
from scipy import stats


def outcomes(n, weights):
    """Every list of counts of n rolls, with its chance as a fraction."""
    faces, total = len(weights), sum(weights)
    for bars in combinations(range(n + faces - 1), faces - 1):
        counts = [right - left - 1 for left, right in pairwise((-1, *bars, n + faces - 1))]
        orders = math.factorial(n) // math.prod(map(math.factorial, counts))
        yield counts, Fraction(orders * math.prod(map(pow, weights, counts)), total**n)


def brute_force_tails(counts, weights):
    """P(X² >= observed) and P(X² <= observed), in whole numbers and fractions."""
    common = math.lcm(*weights)

    def score(some):
        return sum(c * c * common // weight for c, weight in zip(some, weights, strict=True))

    observed = score(counts)
    scored = [(score(other), chance) for other, chance in outcomes(sum(counts), weights)]
    upper = sum(chance for other, chance in scored if other >= observed)
    lower = sum(chance for other, chance in scored if other <= observed)
    return float(upper), float(lower)


def dynamic_tails(counts):
    """The same for equal chances, by adding positive numbers face by face."""
    n, faces = sum(counts), len(counts)
    centre = n // faces
    observed = sum((count - centre) ** 2 for count in counts)
    beyond = observed + 1  # the last column holds every larger sum of squares
    table = np.zeros((n + 1, beyond + 1))
    table[0, 0] = 1
    weights = stats.poisson.pmf(np.arange(n + 1), n / faces)
    for _ in range(faces):
        from_here_on = np.cumsum(table[:, ::-1], axis=1)[:, ::-1]
        grown = np.zeros_like(table)
        for count, weight in enumerate(weights):
            square, rows = min((count - centre) ** 2, beyond), n + 1 - count
            grown[count:, square:beyond] += weight * table[:rows, : beyond - square]
            grown[count:, beyond] += weight * from_here_on[:rows, beyond - square]
        table = grown
    chances = table[n] / table[n].sum()
    return chances[observed:].sum(), chances[:beyond].sum()
