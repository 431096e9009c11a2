"""The `liars` commands."""

from __future__ import annotations

import typer

app = typer.Typer(no_args_is_help=True, help="Liar's Dice: odds, advice, bots and a solver.")
