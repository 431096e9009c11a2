"""From face bias to the chances of each total to the cards that each player collects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from diceforensics.analysis.subject import Subject, Subjects
from diceforensics.dice import Die, Source, total_chances
from diceforensics.errors import InputError
from diceforensics.games.catan.players import Player
from diceforensics.games.catan.result import CatanResult
from diceforensics.results import plain


@dataclass(frozen=True)
class Total:
    total: int
    chance: float
    fair_chance: float


@dataclass(frozen=True)
class PlayerCards:
    """Expected cards, with these dice and with fair ones."""

    name: str
    settlements: tuple[tuple[int, ...], ...]
    cards_per_throw: float
    fair_cards_per_throw: float
    cards: float
    fair_cards: float
    gain: float


@dataclass(frozen=True)
class Cards(CatanResult):
    """What the dice are worth in a game of Catan. `to_frame` gives a row for each player."""

    notes: tuple[str, ...]
    sources: tuple[Source, ...]
    dice: tuple[str, ...]
    may_be_fair: bool
    """If true, the figures may describe noise, and not the dice."""
    from_rolls: bool
    throws: int
    players: tuple[PlayerCards, ...]
    advantage: float | None
    """The first player's cards less the second's; None for a lone player."""
    fair_advantage: float | None
    sums: tuple[Total, ...]
    method: str = "exact expectation; the robber, trade, ports and later building are left out"
    summary: str = ""

    def rows(self) -> list[dict[str, Any]]:
        return [plain(player) for player in self.players]


def is_playable(die: Die) -> bool:
    return die.label in ("d6", "2d6") and not die.open_top


def is_pair(subjects: Sequence[Subject]) -> bool:
    return len(subjects) == 2 and all(s.die.label == "d6" and is_playable(s.die) for s in subjects)


def expected_cards(given: Subjects, players: Sequence[Player], throws: int) -> Cards:
    subjects = given.dice
    chances, how = _chances_of_totals(subjects)
    two_dice = Die.parse("2d6")
    sums = {
        total: Total(total, chance, fair)
        for total, chance, fair in zip(range(2, 13), chances, two_dice.fair, strict=True)
    }
    rows = []
    for player in players:
        tiles = [sums[number] for settlement in player.settlements for number in settlement]
        rate, fair = sum(t.chance for t in tiles), sum(t.fair_chance for t in tiles)
        cards, fair_cards = rate * throws, fair * throws
        rows.append(
            PlayerCards(
                player.name, player.settlements, rate, fair, cards, fair_cards, cards - fair_cards
            )
        )
    rivals = len(rows) > 1
    return Cards(
        notes=(*given.notes, how),
        sources=given.sources,
        dice=tuple(subject.name for subject in subjects),
        may_be_fair=all(subject.may_be_fair for subject in subjects),
        from_rolls=subjects[0].ruling is not None,
        throws=throws,
        players=tuple(rows),
        advantage=rows[0].cards - rows[1].cards if rivals else None,
        fair_advantage=rows[0].fair_cards - rows[1].fair_cards if rivals else None,
        sums=tuple(sums.values()),
    )


def _chances_of_totals(subjects: Sequence[Subject]) -> tuple[list[float], str]:
    first = subjects[0]
    if is_pair(subjects):
        how = f"'{first.name}' and '{subjects[1].name}' were taken as the two dice of a throw."
        how += "".join(
            f" '{subject.name}' may be fair, and its part may be noise."
            for subject in subjects
            if subject.may_be_fair
        )
        return total_chances(first.chances, subjects[1].chances).tolist(), how
    if len(subjects) > 1:
        raise InputError(
            f"Catan is played with two d6, and the input holds {len(subjects):,} tallies.",
            fix="Pick one or two d6 with --column or --where, or join like dice with --pool.",
        )
    if not is_playable(first.die):
        raise InputError(
            f"Catan is played with two d6, and this is a {first.die.label}"
            + (" with an open last bin." if first.die.open_top else "."),
            place=first.name,
            fix="Give the rolls of a d6, or totals from 2 to 12 with --die 2d6.",
        )
    if first.die.kind == "sums":
        return list(first.chances), "The totals were used as they are."
    both = total_chances(first.chances, first.chances).tolist()
    return both, "Both dice of a throw were taken to have these chances."
