"""Catan cards, as tables."""

from __future__ import annotations

from diceforensics.games.catan.production import Cards
from diceforensics.games.catan.result import CatanResult
from diceforensics.views import numbers as say
from diceforensics.views.blocks import Bar, Block, Callout, Table
from diceforensics.views.sections.analysis import what_was_read
from diceforensics.views.text import shortened
from diceforensics.views.wording import catan as words


def players(cards: Cards) -> list[Block]:
    rows = [
        [
            shortened(player.name, 40),
            " / ".join(",".join(map(str, numbers)) for numbers in player.settlements),
            f"{player.cards_per_throw:.4f}",
            f"{player.fair_cards_per_throw:.4f}",
            f"{player.cards:,.2f}",
            f"{player.fair_cards:,.2f}",
            words.signed(player.gain),
        ]
        for player in cards.players
    ]
    header = ["Player", "Numbers", "A throw", "If fair", "A game", "If fair", "Gain"]
    return [Table(header, rows, "wwrrrrr", words.LEFT_OUT)]


def other_notes(cards: Cards) -> list[str]:
    return [note for note in cards.notes if note not in cards.summary]


def screen(cards: CatanResult) -> list[Block]:
    if not isinstance(cards, Cards):
        raise TypeError(type(cards))
    longest = max(max(total.chance, total.fair_chance) for total in cards.sums)
    rows: list[list[str | Bar]] = [
        [
            str(total.total),
            say.share(total.chance, 2),
            say.share(total.fair_chance, 2),
            Bar(total.chance / longest, total.fair_chance / longest),
        ]
        for total in cards.sums
    ]
    title = "May be fair" if cards.may_be_fair else "Cards in Catan"
    return [
        Callout(title, " and ".join(map(shortened, cards.dice)), [cards.summary]),
        *players(cards),
        Table(["Total", "Chance", "Fair", "Against fair"], rows, "rrrl"),
        *what_was_read(cards.sources, other_notes(cards)),
    ]
