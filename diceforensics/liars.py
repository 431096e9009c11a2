"""Liar's Dice: exact odds, advice, bots that play whole games, and a solver."""

from __future__ import annotations

from diceforensics.api.liars.advice import advise
from diceforensics.api.liars.arena import arena
from diceforensics.api.liars.odds import odds
from diceforensics.api.liars.replay import replay
from diceforensics.api.liars.solving import solve
from diceforensics.api.liars.tuning import tune
from diceforensics.games.liars.advice import Advice
from diceforensics.games.liars.bids import CHALLENGE, Bid
from diceforensics.games.liars.bots.knobs import Weights
from diceforensics.games.liars.odds import Odds
from diceforensics.games.liars.replay import Replay
from diceforensics.games.liars.rules import Rules
from diceforensics.games.liars.solver.solution import Solution
from diceforensics.games.liars.standings import Arena
from diceforensics.games.liars.tuning import Tuning
from diceforensics.games.liars.view import Bot, Round, View

__all__ = [
    "CHALLENGE",
    "Advice",
    "Arena",
    "Bid",
    "Bot",
    "Odds",
    "Replay",
    "Round",
    "Rules",
    "Solution",
    "Tuning",
    "View",
    "Weights",
    "advise",
    "arena",
    "odds",
    "replay",
    "solve",
    "tune",
]


def __dir__() -> list[str]:
    return __all__
