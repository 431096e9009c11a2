"""Catan in the report."""

from __future__ import annotations

from collections.abc import Sequence

from diceforensics.games.catan.production import Cards
from diceforensics.games.catan.result import CatanResult
from diceforensics.views.blocks import Block, Figure, Heading, Paragraph
from diceforensics.views.figures.catan import totals
from diceforensics.views.sections import catan
from diceforensics.views.text import shortened


def blocks(results: Sequence[CatanResult]) -> list[Block]:
    cards = [result for result in results if isinstance(result, Cards)]
    found: list[Block] = [Heading("What it is worth in Catan")] if cards else []
    for worth in cards:
        if len(cards) > 1:
            found.append(Heading(shortened(worth.dice[0]), 2))
        caption = "The chance of each total, from the observed shares."
        found += [
            Paragraph(worth.summary),
            Figure(totals(worth), caption, f"{caption} {worth.summary}"),
            *catan.players(worth),
            Paragraph(" ".join(catan.other_notes(worth)), aside=True),
        ]
    return found
