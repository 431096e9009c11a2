"""Figures of how evidence grows with play."""

from __future__ import annotations

from collections.abc import Sequence

from diceforensics.analysis.detection import Curve
from diceforensics.analysis.observers import ObserverName
from diceforensics.views.figures.canvas import (
    BLUE,
    GREEN,
    PERCENT,
    VERMILION,
    canvas,
    log_axis,
)


def power_curves(curves: Sequence[Curve], labels: dict[ObserverName, str], alpha: float) -> str:
    looks = {"face": (VERMILION, "-"), "all-faces": (BLUE, "--"), "sums": (GREEN, ":")}
    with canvas(2.2) as drawing:
        axes = drawing.figure.add_subplot()
        for curve in curves:
            if curve.alpha == alpha:
                colour, line = looks[curve.observer]
                label = labels[curve.observer]
                axes.plot(curve.games, curve.powers, line, c=colour, lw=1.8, label=label)
        axes.margins(x=0)
        log_axis(axes, lambda games: f"{games:,.0f}")
        axes.set(xlabel="Games played", ylabel="Chance of being caught", ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(PERCENT)
        axes.grid(axis="y")
    return drawing.svg
