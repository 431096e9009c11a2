"""The Catan part of a report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from diceforensics.analysis.subject import Subject, Subjects
from diceforensics.games.catan import production
from diceforensics.games.catan.placing import Placement
from diceforensics.games.catan.players import Players, parse_players
from diceforensics.games.catan.production import Cards
from diceforensics.views.wording.catan_explain import explain_cards

__all__ = ["BoardSource", "Builds", "CatanRequest", "Players"]

Builds: TypeAlias = str | Sequence[int]
BoardSource: TypeAlias = str


class CatanParts(NamedTuple):
    cards: tuple[Cards, ...]
    placements: tuple[Placement, ...]
    notes: tuple[str, ...]


class CatanRequest:
    """A report's Catan options, checked before any rolls are read."""

    def __init__(
        self,
        player: Players | None,
        build: Builds | None,
        board: BoardSource | None,
        seats: int | None,
        throws: int,
        seed: int,
    ) -> None:
        self._players, self._throws = parse_players(player), throws
        self.options: dict[str, object] = {
            "player": [p.as_option() for p in self._players] if player else None
        }
        self.paths: list[str] = []

    def answer(self, subjects: tuple[Subject, ...]) -> CatanParts:
        named = bool(self.options["player"])
        cards = tuple(
            explain_cards(
                production.expected_cards(Subjects(dice), self._players, self._throws),
                example=not named,
            )
            for dice in _catan_dice(subjects)
        )
        unused = ("--player was not used: Catan needs a d6 or 2d6.",) if named and not cards else ()
        return CatanParts(cards, (), unused)


def _catan_dice(subjects: tuple[Subject, ...]) -> Sequence[tuple[Subject, ...]]:
    """A lone pair is thrown together. Of more dice, the first is shown, and any that is biased."""
    if production.is_pair(subjects):
        return [subjects]
    playable = [subject for subject in subjects if production.is_playable(subject.die)]
    return [(s,) for position, s in enumerate(playable) if not position or not s.may_be_fair]
