"""Liar's Dice: exact odds, advice, bots that play whole games, and a solver."""

from __future__ import annotations

from diceforensics.games.liars.bids import CHALLENGE, Bid
from diceforensics.games.liars.rules import Rules

__all__ = [
    "CHALLENGE",
    "Bid",
    "Rules",
]
