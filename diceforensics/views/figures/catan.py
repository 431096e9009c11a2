"""Figures of Catan."""

from __future__ import annotations

import numpy as np
from matplotlib.ticker import MaxNLocator

from diceforensics.games.catan.production import Cards
from diceforensics.views.figures.canvas import (
    INK,
    PERCENT,
    SKY,
    canvas,
)


def totals(cards: Cards) -> str:
    with canvas(1.9) as drawing:
        axes = drawing.figure.add_subplot()
        x = np.array([total.total for total in cards.sums])
        axes.bar(x, [total.chance for total in cards.sums], 0.7, color=SKY, label="these dice")
        fair = [total.fair_chance for total in cards.sums]
        axes.hlines(fair, x - 0.45, x + 0.45, INK, lw=1.5, label="fair dice")
        axes.set(xlabel="Total of two dice", ylabel="Chance", xticks=x)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PERCENT)
        axes.grid(axis="y")
    return drawing.svg
