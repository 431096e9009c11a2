"""The faces of two like dice, from their totals alone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from diceforensics.bayes.fit import offsets, predictive, sampler
from diceforensics.bayes.fit.summaries import Fitted, bias_of, fitted_die
from diceforensics.dice import Die, Floats, Tally

_WIDE = 0.5
_METHOD = "two independent dice with the same chances, seen through their totals"


def one_of(pair: Die) -> Die:
    return Die.parse(pair.label.removeprefix("2"))


def totals_of(chances: Floats) -> Floats:
    faces = chances.shape[-1]
    totals = np.zeros((*chances.shape[:-1], 2 * faces - 1))
    for face in range(faces):
        totals[..., face : face + faces] += chances[..., face, None] * chances
    return totals


class Posterior:
    """For each row of totals, a point holds the score of its die's size, then of its offsets."""

    def __init__(self, counts: Floats) -> None:
        self._counts, self._faces = counts, (counts.shape[1] + 1) // 2
        self.dimensions = self._faces * len(counts)
        self._patterns, self._pull, self._information = map(
            np.array, zip(*map(_coordinates, counts), strict=True)
        )
        self._total_of = np.add.outer(np.arange(self._faces), np.arange(self._faces))

    def chances(self, point: Floats) -> Floats:
        return self._unpack(point)[2]

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        scores, shift, chances = self._unpack(point)
        totals = np.array([np.convolve(row, row) for row in chances])
        height = np.vdot(self._counts, np.log(totals)) - np.vdot(scores, scores) / 2
        partners = (self._counts / totals)[:, self._total_of] @ chances[..., None]
        rolled = 2 * chances * partners[..., 0]
        surplus = rolled - rolled.sum(1, keepdims=True) * chances
        by_score, by_log_scale, _, _ = shift.slopes((self._patterns @ surplus[..., None])[..., 0])
        by_size = offsets.SIZE_SIGMA * by_log_scale.sum(1, keepdims=True) - scores
        return float(height + shift.log_prior()), np.concatenate([by_size, by_score], 1).ravel()

    def _unpack(self, point: Floats) -> tuple[Floats, offsets.Standardised, Floats]:
        by_die = point.reshape(-1, self._faces)
        scale = offsets.size_at(by_die[:, :1]) / np.sqrt(self._faces - 1)
        shift = offsets.Standardised(by_die[:, 1:], scale, self._pull, self._information)
        chances = offsets.normalised((shift.offsets[:, None] @ self._patterns)[:, 0])
        return by_die[:, :1], shift, chances


def fit(tallies: Sequence[Tally], tolerance: float, draws: int, rng: np.random.Generator) -> Fitted:
    counts = np.array([tally.counts for tally in tallies], dtype=float)
    sample = sampler.sample(Posterior(counts), draws, rng)
    chances, die = sample.chances, one_of(tallies[0].die)
    fair = np.array(die.fair)
    prior = bias_of(offsets.prior_chances(fair, offsets.MEDIAN_SIZE, rng), fair)
    dice = tuple(
        fitted_die(tally, die, chances[:, i], prior, tolerance) for i, tally in enumerate(tallies)
    )
    checks = tuple(
        predictive.check_counts(tally, totals_of(chances[:, i]), len(tallies), rng)
        for i, tally in enumerate(tallies)
    )
    posterior: sampler.Variables = {"probabilities": (("die", "face"), chances)}
    return Fitted(dice, checks, sample, posterior, {"face": die.face_labels}, _METHOD)


def _coordinates(counts: Floats) -> tuple[Floats, Floats, Floats]:
    """Patterns that these totals measure independently, with the pull and information of each.

    The prior favours no pattern, so turning the patterns leaves it as it is.
    """
    faces = (len(counts) + 1) // 2
    patterns = offsets.contrasts(faces)

    def outcomes(at: Floats) -> tuple[Floats, Floats]:
        chances = offsets.chances_at(at, patterns)
        moves = chances * (patterns - (patterns @ chances)[:, None])
        totals = totals_of(chances)
        return totals, np.array([2 * np.convolve(move, chances) for move in moves]) / totals

    centre, matrix = offsets.peak(counts, outcomes, np.full(faces - 1, _WIDE))
    information, turn = np.linalg.eigh(matrix)
    return turn.T @ patterns, centre @ turn * (information + _WIDE**-2), np.maximum(information, 0)
