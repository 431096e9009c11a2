"""Counts with no faces written beside them: one line for each die, or one column."""

from __future__ import annotations

from itertools import pairwise

from diceforensics.dice import MAX_FACES
from diceforensics.errors import InputError
from diceforensics.ingest import groups
from diceforensics.ingest.amounts import (
    CLEAR_ODDS,
    are_shares,
    count_of,
    is_amount,
    odds_of_rolls,
    only_shares,
)
from diceforensics.ingest.cells import STANDARD_SIDES
from diceforensics.ingest.count_lines import Entry
from diceforensics.ingest.face_row import find_face_row
from diceforensics.ingest.grid import Row
from diceforensics.ingest.record import Findings, Fit, Strength
from diceforensics.ingest.roll_columns import SAYS_ROLLS
from diceforensics.ingest.settings import Settings
from diceforensics.ingest.table import MOST_TITLE_ROWS, Table, unread_note
from diceforensics.ingest.tokens import are_digit_strings
from diceforensics.ingest.typed import unlabelled_record
from diceforensics.ingest.words import Role, is_comment, is_generic, role_of

NAME = "bare"
_PHRASE = "counts in the order of the faces"
_USUAL_LENGTHS = (2, 11, *STANDARD_SIDES)

_Line = tuple[str, list[Entry]]


def fit(table: Table, settings: Settings) -> Fit | None:
    lines = _down(table) or _across(table)
    if not lines:
        return None

    def rated(strength: Strength, contested: bool = False) -> Fit:
        return Fit(strength, _PHRASE, lambda: _read(table, lines, settings), contested=contested)

    sizes = {len(entries) for _, entries in lines}
    numbers = [count_of(entry.text) or 0 for _, entries in lines for entry in entries]
    die = settings.die
    if all(role_of(name) is Role.COUNT for name, _ in lines):
        return rated(Strength.LABELLED if len(lines) == 1 else Strength.CLEAR)
    if not sizes <= set([len(die.faces)] if die else _USUAL_LENGTHS) or sizes == {2} != {
        len(numbers)
    }:
        return rated(Strength.FORCED)
    says_rolls = any(role_of(name) in (*SAYS_ROLLS, Role.TOTAL) for name, _ in lines)
    says_rolls = says_rolls and min(numbers) <= 100
    firsts = [count_of(entries[0].text) or 0 for _, entries in lines]
    has_faces = len(firsts) > 2 and all(second == first + 1 for first, second in pairwise(firsts))
    if (
        says_rolls
        or has_faces
        or find_face_row(table.grid)
        or (die and set(numbers) <= set(die.faces))
    ):
        return rated(Strength.FORCED)
    if are_digit_strings([entry.text for _, entries in lines for entry in entries]):
        return rated(Strength.FORCED)
    middle = sorted(numbers)[len(numbers) // 2]
    if middle > (max(die.values or [0]) if die else 100):
        return rated(Strength.CERTAIN)
    could_be_faces = max(numbers) <= max(6, *sizes) and min(numbers) <= 2 and len(numbers) <= 12
    is_even = odds_of_rolls([number or 1 for number in numbers]) < (
        0 if max(sizes) > 6 else CLEAR_ODDS
    )
    is_short = len(numbers) == 6 and max(numbers) > 20
    if not could_be_faces and (is_even or is_short) and max(numbers) > 6:
        return rated(Strength.POSSIBLE, contested=True)
    return rated(Strength.FORCED)


def _down(table: Table) -> list[_Line]:
    """One column of numbers, or several that are headed as counts."""
    columns = [at for at, cells in enumerate(table.columns) if any(cells)]
    if len(columns) > 1 and any(table.role(at) is not Role.COUNT for at in columns):
        return []
    lines = [
        (table.heading(at), [Entry("", row.cell(at), row.line, at) for row in table.body])
        for at in columns
        if 2 <= len(table.body) <= 1000
    ]
    return lines if all(is_amount(e.text) for _, entries in lines for e in entries) else []


def _across(table: Table) -> list[_Line]:
    if any(table.header[1:]):
        return []
    lines: list[_Line] = []
    for position, row in enumerate(table.grid.rows):
        if len(row.cells) > 2 * MAX_FACES or (not lines and position > MOST_TITLE_ROWS):
            return []
        entries = [Entry("", cell, row.line, at) for at, cell in enumerate(row.cells) if cell]
        name = "" if is_amount(entries[0].text) else entries.pop(0).text
        if is_comment(name) or not any(is_amount(entry.text) for entry in entries):
            continue
        if len(entries) < 2 and not lines:
            continue
        if not 2 <= len(entries) <= 1000 or not all(is_amount(entry.text) for entry in entries):
            return []
        lines.append((name.rstrip(":"), entries))
    return lines


def _read(table: Table, lines: list[_Line], settings: Settings) -> Findings:
    grid, notes = table.grid, list[str]()
    settings.refuse(["by", "where"], _PHRASE, grid.name)
    records = []
    for number, (name, entries) in enumerate(lines, 1):
        if are_shares([entry.text for entry in entries]):
            raise only_shares(grid.name)
        if len(entries) not in _USUAL_LENGTHS and not settings.die:
            raise InputError(
                f"{len(entries)} counts with no faces beside them fit no standard die.",
                place=grid.place(entries[-1].line, entries[-1].column),
                fix=f"If the last is a total, remove it. Otherwise add --die d{len(entries)}, or "
                "name another die.",
            )
        own = (name or f"row {number}") if len(lines) > 1 else "" if is_generic(name) else name
        records.append(unlabelled_record(own, entries, grid, settings, notes))
    used = {entry.line for _, entries in lines for entry in entries}
    unread: list[Row] = [r for r in grid.rows if r.line not in used and r.cells != table.header]
    records = groups.picked(records, settings, _PHRASE, grid.name)
    return Findings(_PHRASE, records, notes + unread_note(grid, unread), table.context)
