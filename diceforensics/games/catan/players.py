"""Players and the numbers beside their settlements."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from diceforensics.errors import InputError

Numbers = str | Iterable[int] | Iterable[Iterable[int]]
Players = str | Iterable[str] | Mapping[str, Numbers]

TOKENS = frozenset(range(2, 13)) - {7}
EXAMPLE = ("naughty=8,9,10/10,11,12", "nice=6,5,4/4,3,2")
_HOW = "Write --player NAME=8,9,10/10,11,12, with a slash between settlements."


@dataclass(frozen=True)
class Player:
    name: str
    settlements: tuple[tuple[int, ...], ...]

    def as_option(self) -> str:
        return f"{self.name}={'/'.join(','.join(map(str, s)) for s in self.settlements)}"


def parse_players(players: Players | None) -> tuple[Player, ...]:
    """Players from `NAME=8,9,10/10,11,12` texts, or from a mapping of names to numbers."""
    given = players or EXAMPLE
    pairs: list[tuple[str, Numbers]]
    if isinstance(given, Mapping):
        pairs = [(str(name), numbers) for name, numbers in given.items()]
    else:
        texts = [given] if isinstance(given, str) else [str(text) for text in given]
        pairs = [_split(text) for text in texts]
    names = [name for name, _ in pairs]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"'{name}' is given twice.", place="--player", fix=_HOW)
    return tuple(Player(name, _settlements(name, numbers)) for name, numbers in pairs)


def _split(text: str) -> tuple[str, str]:
    name, _, numbers = text.rpartition("=")
    if not name.strip():
        raise InputError(f"'{text}' has no name before an equals sign.", place="--player", fix=_HOW)
    return name.strip(), numbers


def _settlements(name: str, numbers: Numbers) -> tuple[tuple[int, ...], ...]:
    groups: list[list[object]]
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        groups = [re.findall(r"[^,;\s]+", group) for group in str(numbers).split("/")]
    else:
        items = list(numbers)
        nested = [list(i) for i in items if isinstance(i, Iterable) and not isinstance(i, str)]
        groups = [list(g) for g in (nested if len(nested) == len(items) else [items])]
    place = f"--player {name}"
    if not groups or not all(groups):
        raise InputError("a settlement has no numbers.", place=place, fix=_HOW)
    return tuple(tuple(_token(item, place) for item in group) for group in groups)


def _token(item: object, place: str) -> int:
    text = str(item)
    if re.fullmatch(r"\d{1,2}", text) and int(text) in TOKENS:
        return int(text)
    raise InputError(
        f"no tile carries '{text}'.",
        place=place,
        fix="Tiles carry 2 to 12, without 7. Leave out the desert and the sea.",
    )
