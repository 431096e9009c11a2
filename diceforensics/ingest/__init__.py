"""Reads rolls as people keep them."""

from __future__ import annotations

import csv
import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, TypeAlias, TypedDict

import numpy as np

from diceforensics.arguments import Numbers, number_list
from diceforensics.dice import Die, Pair, Reading, Source, Tally
from diceforensics.errors import InputError

Input: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str] | Reading | Iterable[Any]
Names: TypeAlias = str | Sequence[str]
EXAMPLES = ("soaked", "wolf", "labby", "weldon")
LAYOUTS = ("counts", "wide", "joint", "rolls", "list", "log")


class ReadOptions(TypedDict, total=False):
    counts: Numbers | None
    example: str | None
    die: str | Die | None
    expected: Numbers | None
    layout: str | None
    column: Names | None
    by: Names | None
    where: Names | Mapping[str, object] | None
    pool: bool
    sheet: Names | None
    encoding: str | None
    skip_invalid: bool


def read(
    source: Input | None = None,
    *,
    counts: Numbers | None = None,
    example: str | None = None,
    die: str | Die | None = None,
    expected: Numbers | None = None,
    layout: str | None = None,
    column: Names | None = None,
    by: Names | None = None,
    where: Names | Mapping[str, object] | None = None,
    pool: bool = False,
    sheet: Names | None = None,
    encoding: str | None = None,
    skip_invalid: bool = False,
) -> Reading:
    """Read typed counts, a published example or a file with one roll a line."""
    if isinstance(source, Reading):
        return source

    def tally(
        name: str, numbers: Sequence[float], named: str | Die | None, order: Any = None
    ) -> Tally:
        kind = named if isinstance(named, Die) else Die.parse(named or f"d{len(numbers)}")
        if expected is not None:
            kind = kind.with_weights(number_list(expected, "--expected"))
        return Tally(name, kind, tuple(int(number) for number in numbers), order)

    if counts is not None:
        found = tally("counts", number_list(counts, "--counts"), die)
        return Reading((found,), sources=(Source("--counts", "typed counts"),))
    if example in EXAMPLES:
        data = (Path(__file__).parents[2] / "data" / f"{example}.csv").read_bytes()
        table = np.array([row[1:] for row in csv.reader(data.decode().split()[1:])], dtype=int)
        sources = (Source(example, "a table of counts", hashlib.sha256(data).hexdigest()),)
        if example == "wolf":
            both = (
                tally("white", table.sum(1).tolist(), die),
                tally("red", table.sum(0).tolist(), die),
            )
            return Reading(both, (), sources, (Pair(0, 1, tuple(map(tuple, table.tolist()))),))
        named = "12d6:5+" if example == "weldon" else die
        notes = ("The counts add up to 4,132, though the article says 4,310.",) * (
            example == "soaked"
        )
        return Reading((tally(example, table[:, 0].tolist(), named),), notes, sources)
    if not isinstance(source, str | Path) or not Path(source).is_file():
        raise InputError("there is no such file.", place=str(source), fix="Check the path.")
    path = Path(source)
    cells = [line.split(",")[-1] for line in path.read_text().split()]
    order = np.array([int(cell) - 1 for cell in cells if cell.isdigit()], dtype=np.uint16)
    found = tally(path.stem, np.bincount(order).tolist(), die, order)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    return Reading((found,), sources=(Source(path.name, "a column of rolls", digest),))
