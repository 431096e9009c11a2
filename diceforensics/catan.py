"""What loaded dice are worth in Catan."""

from __future__ import annotations

from typing import Unpack

from diceforensics.analysis.settings import Settings
from diceforensics.api.inputs import Rolls, subjects_of
from diceforensics.arguments import DEFAULT_SEED, DEFAULT_THROWS, Numbers, checked_throws
from diceforensics.games.catan.players import Players, parse_players
from diceforensics.games.catan.production import Cards, expected_cards
from diceforensics.ingest import ReadOptions
from diceforensics.views.wording.catan_explain import explain_cards

__all__ = ["Cards", "cards"]


def cards(
    source: Rolls = None,
    *,
    probs: Numbers | None = None,
    player: Players | None = None,
    throws: int = DEFAULT_THROWS,
    seed: int = DEFAULT_SEED,
    **options: Unpack[ReadOptions],
) -> Cards:
    """Expected cards for each player's numbers, with these dice and with fair ones.

    Args:
        source: Rolls of one d6 (both dice are taken to be like it), of two, or 2d6 totals.
        probs: The true chance of each face, in place of rolls.
        player: Texts such as "Red=8,9,10/10,11,12", or a mapping of names to numbers.
            By default a player on the high numbers and one on the low.
        throws: Throws in a game.
        seed: For the verdict on the rolls, where that is simulated.
        **options: Those of `read`.

    >>> round(cards(example="soaked").advantage, 5)
    5.17506
    >>> mine = cards(probs="1/6,1/6,1/6,1/6,1/6,1/6", player={"me": [[6, 8, 5]]}, throws=36)
    >>> round(mine.players[0].cards, 9)
    14.0
    """
    players, throws = parse_players(player), checked_throws(throws)
    subjects = subjects_of(source, probs, options, Settings(seed=seed).checked())
    return explain_cards(expected_cards(subjects, players, throws), example=not player)
