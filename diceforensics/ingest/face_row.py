"""Finds a row of headings that are faces, as wide and joint tables have."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from diceforensics.dice import MAX_FACES
from diceforensics.ingest.amounts import is_amount
from diceforensics.ingest.cells import is_numeric, is_value, label_of
from diceforensics.ingest.grid import Grid, Row
from diceforensics.ingest.table import MOST_TITLE_ROWS, Table
from diceforensics.ingest.words import Role, is_comment, role_of

# `x1, x2` are as often two dice as two faces, and a lone `t` is as often a time as tails.
_TERSE = re.compile(r".|[A-Za-z][_.]?\d+")


@dataclass(frozen=True)
class FaceRow:
    table: Table
    line: int
    columns: list[int]
    is_complete: bool
    """No face is missing between the lowest and the highest."""
    is_telling: bool
    """The headings are words such as `Six` or `Face 6`, or the row is labelled as faces."""

    @property
    def labels(self) -> list[str]:
        return [self.table.header[at] for at in self.columns]


def find_face_row(grid: Grid) -> FaceRow | None:
    for at, row in enumerate(grid.rows[:MOST_TITLE_ROWS]):
        if is_comment(row.filled[0]):
            continue
        if found := _as_face_row(grid, at):
            return found
        if sum(map(is_value, row.cells[:20])) > 1:
            break
    return None


def _as_face_row(grid: Grid, position: int) -> FaceRow | None:
    row = grid.rows[position]
    if len(row.cells) > 2 * MAX_FACES:
        return None
    labelled = {at: label_of(cell) for at, cell in enumerate(row.cells) if cell}
    faces = {at: face for at, face in labelled.items() if face is not None and row.cells[at] != "-"}
    if "+" in row.cells and "-" in row.cells:
        faces[row.cells.index("-")] = -1
    if len(faces) < 2 or len(set(faces.values())) < len(faces):
        return None
    numbers = [face for face in faces.values() if isinstance(face, int)]
    in_words = sum(
        not is_numeric(row.cells[at]) and not _TERSE.fullmatch(row.cells[at]) for at in faces
    )
    is_telling = 2 * in_words > len(faces) or (
        role_of(row.filled[0]) is Role.FACE and len(faces) > 2
    )
    steps = {second - first for first, second in pairwise(sorted(numbers))}
    is_complete = not numbers or (steps == {1} and min(numbers) <= 4) or steps == {10}
    is_ordered = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    if not is_telling and not (is_complete and len(numbers) >= (3 if is_ordered else 6)):
        return None
    above = grid.rows[position - 1] if position else Row(0, [])
    is_headed = all(above.cell(at) and not is_value(above.cell(at)) for at in faces)
    # A first row of rolls can look like faces by chance, and a short one often does.
    is_long = len(faces) >= 6 and is_ordered
    is_short = len(faces) < 6 and numbers not in (
        [1, 2, 3],
        [1, 2, 3, 4],
        [1, 2, 3, 4, 5],
        [-1, 0, 1],
    )
    if not is_telling and ((is_headed and not is_long) or (is_short and min(numbers) != 0)):
        return None
    header = row.cells
    below = grid.rows[position + 1 : position + 4]
    if not below and not (is_telling and is_complete):
        return None
    if len(below) > 1 and all(one.cells == header for one in below):
        return None
    start = min(faces)
    if (
        below
        and not any(header[:start])
        and all(_has_label_at(one, start, len(faces), row) for one in below)
    ):
        header, faces = ["", *header], {at + 1: face for at, face in faces.items()}
    table = Table.under(grid, header, position + 1, grid.rows[:position])
    return FaceRow(table, row.line, sorted(faces), is_complete, is_telling)


def _has_label_at(row: Row, column: int, faces: int, heading: Row) -> bool:
    """Pasted tables often lose the empty corner cell, which shifts the headings left."""
    cell = row.cell(column)
    is_longer = len(row.filled) == faces + 1 > len(heading.filled) and not any(row.cells[:column])
    return cell not in ("", "-") and (not is_amount(cell) or is_longer)
