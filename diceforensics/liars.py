"""Liar's Dice: exact odds, advice, bots that play whole games, and a solver."""

from __future__ import annotations

from diceforensics.api.liars.odds import odds
from diceforensics.api.liars.replay import replay
from diceforensics.api.liars.solving import solve
from diceforensics.games.liars.bids import CHALLENGE, Bid
from diceforensics.games.liars.odds import Odds
from diceforensics.games.liars.replay import Replay
from diceforensics.games.liars.rules import Rules
from diceforensics.games.liars.solver.solution import Solution

__all__ = [
    "CHALLENGE",
    "Bid",
    "Odds",
    "Replay",
    "Rules",
    "Solution",
    "odds",
    "replay",
    "solve",
]
