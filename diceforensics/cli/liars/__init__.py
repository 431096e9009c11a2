"""The `liars` commands."""

from __future__ import annotations

import typer

from diceforensics.cli.liars.bots import advise, arena, tune
from diceforensics.cli.liars.odds import odds
from diceforensics.cli.liars.play import play
from diceforensics.cli.liars.replay import replay
from diceforensics.cli.liars.solve import solve

app = typer.Typer(no_args_is_help=True, help="Liar's Dice: odds, advice, bots and a solver.")
app.command()(odds)
app.command()(advise)
app.command()(play)
app.command()(arena)
app.command()(tune)
app.command()(replay)
app.command()(solve)
