"""Which blocks show which result of Liar's Dice."""

from __future__ import annotations

from diceforensics.games.liars.result import LiarsResult
from diceforensics.views.blocks import Block


def screen(result: LiarsResult) -> list[Block]:
    raise TypeError(f"{type(result).__name__} has no screen")
