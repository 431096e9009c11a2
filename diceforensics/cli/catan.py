"""The `catan` commands."""

from __future__ import annotations

from typing import Any

import typer

import diceforensics as dfx
from diceforensics.cli import options as flags
from diceforensics.cli.options import takes
from diceforensics.cli.running import call, show

app = typer.Typer(no_args_is_help=True, help="What loaded dice are worth in Catan.")


@app.command()
@takes(*flags.INPUT, flags.PROBS, flags.PLAYER, flags.THROWS)
def cards(**options: Any) -> None:
    """Expected cards for each player's numbers, against fair dice.

    Example: diceforensics catan cards rolls.csv --player Red=8,9,10/5,6 --player Blue=4,5,6
    """
    show(call(dfx.catan.cards, options), options)
