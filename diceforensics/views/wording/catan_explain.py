"""Puts the plain words into each Catan result, so that JSON and every view carry the same ones."""

from __future__ import annotations

from dataclasses import replace

from diceforensics.games.catan.production import Cards
from diceforensics.views.wording import catan


def explain_cards(cards: Cards, *, example: bool) -> Cards:
    doubt = (catan.MAY_BE_FAIR,) if cards.may_be_fair else ()
    notes = (*doubt, *cards.notes, *((catan.EXAMPLE_PLAYERS,) if example else ()))
    return replace(cards, summary=catan.summary(cards), notes=notes)
