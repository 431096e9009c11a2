"""The `catan` commands."""

from __future__ import annotations

from typing import Any

import typer

import diceforensics as dfx
from diceforensics.cli import options as flags
from diceforensics.cli.options import flag, takes
from diceforensics.cli.running import call, show

app = typer.Typer(no_args_is_help=True, help="What loaded dice are worth in Catan.")

_GAME = "The game"
_BUILD = flag(
    "build",
    str,
    "N,N,...",
    "Each Catan player adds a like settlement after these throws; or the preset 'article'.",
    _GAME,
)
_BOARD = flag(
    "board",
    str,
    "FILE|ROWS",
    "A Catan board, row by row: 'ore 10, sheep 2, wood 9 / wheat 12, ...'.",
    _GAME,
    default="random, from --seed",
)
_SEATS = flag(
    "seats", int, "N", "Catan players; 5 or 6 get the large board.", _GAME, default="4, or 6 on it"
)
REPORT_FLAGS = (flags.PLAYER, _BUILD, _BOARD, _SEATS)


@app.command()
@takes(*flags.INPUT, flags.PROBS, flags.PLAYER, flags.THROWS)
def cards(**options: Any) -> None:
    """Expected cards for each player's numbers, against fair dice.

    Example: diceforensics catan cards rolls.csv --player Red=8,9,10/5,6 --player Blue=4,5,6
    """
    show(call(dfx.catan.cards, options), options)
