"""Where to settle, and what knowing the dice is worth."""

from __future__ import annotations

from dataclasses import dataclass

from diceforensics.games.catan.result import CatanResult


@dataclass(frozen=True)
class Placement(CatanResult):
    """The corners of a board, and the opening draft."""

    dice: tuple[str, ...]
