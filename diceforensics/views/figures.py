"""Vector figures. They hold no user's text, and never rely on colour alone."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from diceforensics.analysis.detection import Curve
from diceforensics.analysis.die import DieResult
from diceforensics.analysis.observers import ObserverName
from diceforensics.analysis.verdict import SUSPICION
from diceforensics.games.catan.production import Cards
from diceforensics.views import numbers as say
from diceforensics.views.wording.verdicts import outcome

# Okabe and Ito's palette.
_BLUE, _VERMILION, _GREEN, _SKY, _INK = "#0072B2", "#D55E00", "#009E73", "#56B4E9", "#333333"
_WIDTH = 6.7
_STYLE: dict[str, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _INK,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    # Without a fixed salt, the ids in an SVG differ from run to run.
    "svg.hashsalt": "diceforensics",
}
_PERCENT = FuncFormatter(lambda value, _: f"{100 * value:.6g}%")


class _Drawing:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.svg = ""

    def legend(self) -> None:
        entries: dict[str, Any] = {}
        for axes in self.figure.axes:
            handles, labels = axes.get_legend_handles_labels()
            entries.update(zip(labels, handles, strict=True))
        self.figure.legend(entries.values(), entries, loc="outside upper center", ncols=3)


@contextmanager
def _drawing(height: float) -> Iterator[_Drawing]:
    with matplotlib.style.context(["default", _STYLE]):
        drawing = _Drawing(Figure(figsize=(_WIDTH, height), layout="constrained"))
        yield drawing
        drawing.legend()
        buffer = io.StringIO()
        drawing.figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
        drawing.svg = buffer.getvalue()


def _intervals(
    axes: Axes,
    x: np.ndarray,
    points: Sequence[tuple[float, float, float]],
    marked: Sequence[bool],
    labels: tuple[str, str],
) -> None:
    """Points with their ranges; the marked ones differ in shape and in colour."""
    middle, low, high = np.array(points).T
    crowded = len(x) * len(axes.figure.axes) > 45
    for wanted, colour, marker in ((False, _BLUE, "o"), (True, _VERMILION, "D")):
        if (chosen := np.array(marked) == wanted).any():
            axes.vlines(x[chosen], low[chosen], high[chosen], colour, lw=0.8 if crowded else 1.8)
            size = 2.2 if crowded else 5
            axes.plot(x[chosen], middle[chosen], marker, c=colour, ms=size, label=labels[wanted])
    axes.set_xlim(x[0] - 0.6, x[-1] + 0.6)
    axes.yaxis.set_major_formatter(_PERCENT)
    axes.grid(axis="y")


def _face_axis(axes: Axes, die: DieResult, room: int) -> None:
    kind, faces = die.tally.die, len(die.faces)
    edges = np.arange(faces + 1) - 0.5
    axes.stairs(kind.fair, edges, baseline=None, color=_INK, ls="--", lw=1, label="fair share")
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 200, 500) if faces / s <= room)
    ticks = range(step - 1, faces, step)
    axes.set_xticks(ticks, [kind.face_labels[i] for i in ticks])
    axes.set_xlabel(outcome(kind).capitalize())


def faces(dice: Sequence[DieResult], titles: Sequence[str] = ()) -> str:
    """Each face's share and simultaneous interval, in a panel for each die."""
    columns = min(2, len(dice))
    rows = math.ceil(len(dice) / columns)
    with _drawing(2.7 if len(dice) == 1 else 0.5 + 1.5 * rows) as drawing:
        panels = [drawing.figure.add_subplot(rows, columns, i + 1) for i in range(len(dice))]
        for position, (axes, die) in enumerate(zip(panels, dice, strict=True)):
            _intervals(
                axes,
                np.arange(len(die.faces)),
                [(face.share, face.low, face.high) for face in die.per_face],
                [face.p_adjusted <= SUSPICION for face in die.per_face],
                ("share of rolls, with range", "stands out from fair"),
            )
            _face_axis(axes, die, 26 // columns)
            axes.set_ylabel("Share" if position % columns == 0 else "")
            if titles:
                axes.set_title(titles[position], loc="left")
    return drawing.svg


def posterior(die: DieResult) -> str:
    """The posterior of each face, beside the Bayes factor for each size of bias."""
    with _drawing(2.3) as drawing:
        left, right = drawing.figure.subplots(1, 2)
        after = die.posterior
        points = list(zip(after.mean, after.low, after.high, strict=True))
        x = np.arange(len(points))
        _intervals(left, x, points, [False] * len(points), ("posterior mean, 95% interval", ""))
        _face_axis(left, die, 12)
        left.set_ylabel("Chance")

        sizes, logs = np.array([p for p in die.bayes_factor.by_size if 0.002 < p[0] < 1.1]).T
        right.plot(sizes, logs, c=_GREEN, lw=1.8, label="Bayes factor")
        right.axhline(0, c=_INK, lw=0.6)
        _log_axis(right, lambda size: f"{100 * size:g}%")
        right.set_xlabel("Bias that the prior expects")
        right.set_ylim(min(-1.05, max(logs.min(), -4)), max(1.05, 1.1 * logs.max()))
        right.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        right.yaxis.set_major_formatter(lambda log, _: say.factor(log).removesuffix(".0"))
        right.grid(axis="y")
    return drawing.svg


def _log_axis(axes: Axes, label: Callable[[float], str]) -> None:
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axes.xaxis.set_major_formatter(lambda value, _: label(value))
    axes.xaxis.set_minor_formatter(NullFormatter())


def detection(curves: Sequence[Curve], labels: dict[ObserverName, str], alpha: float) -> str:
    looks = {"face": (_VERMILION, "-"), "all-faces": (_BLUE, "--"), "sums": (_GREEN, ":")}
    with _drawing(2.2) as drawing:
        axes = drawing.figure.add_subplot()
        for curve in curves:
            if curve.alpha == alpha:
                colour, line = looks[curve.observer]
                label = labels[curve.observer]
                axes.plot(curve.games, curve.powers, line, c=colour, lw=1.8, label=label)
        axes.margins(x=0)
        _log_axis(axes, lambda games: f"{games:,.0f}")
        axes.set(xlabel="Games played", ylabel="Chance of being caught", ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(_PERCENT)
        axes.grid(axis="y")
    return drawing.svg


def totals(cards: Cards) -> str:
    with _drawing(1.9) as drawing:
        axes = drawing.figure.add_subplot()
        x = np.array([total.total for total in cards.sums])
        axes.bar(x, [total.chance for total in cards.sums], 0.7, color=_SKY, label="these dice")
        fair = [total.fair_chance for total in cards.sums]
        axes.hlines(fair, x - 0.45, x + 0.45, _INK, lw=1.5, label="fair dice")
        axes.set(xlabel="Total of two dice", ylabel="Chance", xticks=x)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_PERCENT)
        axes.grid(axis="y")
    return drawing.svg


def biases(ranked: Sequence[DieResult], tolerance: float) -> str:
    """Every die's bias and its bounds, in the order of the ranking."""
    with _drawing(2.3) as drawing:
        axes = drawing.figure.add_subplot()
        _intervals(
            axes,
            np.arange(1, len(ranked) + 1),
            [(die.bias.estimate, die.bias.low, die.bias.high) for die in ranked],
            [die.verdict == "biased" for die in ranked],
            ("not shown to be biased", "biased"),
        )
        axes.axhline(tolerance, c=_INK, ls="--", lw=1, label="tolerance")
        axes.set(xlabel="Die, by its number in the ranking", ylabel="Bias")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return drawing.svg
