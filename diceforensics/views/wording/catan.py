"""What the dice are worth in Catan, in plain words."""

from __future__ import annotations

from diceforensics.games.catan.production import Cards
from diceforensics.views import numbers as say
from diceforensics.views.text import shortened

MAY_BE_FAIR = (
    "These dice may be fair, or as good as fair, and then give nobody an edge. The figures take "
    "the observed shares as the truth, and may be nothing but noise."
)
LEFT_OUT = (
    "These are expected cards from settlements that stand all game; the robber, trade, ports and "
    "later building are left out."
)
EXAMPLE_PLAYERS = (
    "The players are an example: naughty has the high numbers and nice the low ones, which is the "
    "best case against the worst for dice that roll high. Sensible opponents lose less. "
    "Name your own with --player."
)


def signed(cards: float) -> str:
    return f"{cards:+,.2f}" if abs(cards) >= 0.005 else "0.00"


def _more(cards: float) -> str:
    if abs(cards) < 0.005:
        return "as many cards as"
    return f"{abs(cards):,.2f} {'more' if cards > 0 else 'fewer'} cards than"


def summary(cards: Cards) -> str:
    first = cards.players[0]
    name, game = shortened(first.name), say.counted(cards.throws, "throw")
    if cards.advantage is None or cards.fair_advantage is None:
        worth = f"Over {game}, {name} can expect {_more(first.gain)} with fair dice."
    else:
        second = shortened(cards.players[1].name)
        fair = (
            "they would be level"
            if abs(cards.fair_advantage) < 0.005
            else f"it would be {_more(cards.fair_advantage)} {second}"
        )
        worth = (
            f"Over {game}, {name} can expect {_more(cards.advantage)} {second}. "
            f"With fair dice {fair}."
        )
    if cards.may_be_fair:
        return f"{MAY_BE_FAIR} {worth}"
    return f"{worth} This takes the observed shares as the truth." if cards.from_rolls else worth
