"""Cuts a long block of plain rows all at once. A block that needs judgement is declined."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from diceforensics.ingest.table import Table
from diceforensics.ingest.words import is_comment, is_remark, is_summary

SMALLEST_BLOCK = 1 << 19
"""Below this, the plain path is quick enough, and pandas is not worth loading."""

_Coded: TypeAlias = tuple[list[str], NDArray[Any]]
_WORD = 8
_LONGEST_PACKED = 4 * _WORD
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_WORD + 1)], dtype=np.uint64)


class Parsed(NamedTuple):
    columns: dict[int, _Coded]
    offsets: NDArray[np.int32]
    """Of each row's line from the start of the block."""
    line_count: int


def parse(block: str, separator: str, table: Table, wanted: Sequence[int]) -> Parsed | None:
    """The same cells as the plain path would give, or None to leave the block to it."""
    if len(block) < SMALLEST_BLOCK or len(separator.encode()) > 1 or "\0" in block:
        return None
    data = block.encode(errors="replace")
    raw = np.frombuffer(data, dtype=np.uint8)
    is_mark = raw == ord(separator)
    is_mark |= raw == ord("\n")
    marks = np.flatnonzero(is_mark)
    last_marks = np.flatnonzero(raw.take(marks) == ord("\n"))
    ends = marks[last_marks]
    starts = np.concatenate([[0], ends[:-1] + 1])
    widths = np.diff(last_marks, prepend=-1)
    # A separator at the very end of a line adds no cell.
    if (
        widths.max() > table.width
        and (widths - (raw[ends - 1] == ord(separator))).max() > table.width
    ):
        return None

    filled = ends > starts
    first_bytes = raw.take(starts)[filled]
    # Rows that start with a digit are never set aside, so their first cell, often a
    # time that differs in every row, need not be read.
    check_first = bool(((first_bytes < ord("0")) | (first_bytes > ord("9"))).any())
    read = sorted({*wanted, 0} if check_first else wanted)
    columns = None
    if '"' not in block:
        columns = _cut_at_marks(data, marks, last_marks, read)
    if columns is None:
        width = max(table.width, int(widths.max()))
        columns = _cut_by_pandas(data, separator, width, read, len(ends))
    if columns is None:
        return None
    if not filled.all():
        columns = {at: (texts, codes[filled]) for at, (texts, codes) in columns.items()}
    if check_first and _may_hold_asides(columns, table):
        return None
    offsets = np.flatnonzero(filled).astype(np.int32)
    return Parsed({at: columns[at] for at in wanted}, offsets, len(ends))


def _cut_at_marks(
    data: bytes, marks: NDArray[np.intp], last_marks: NDArray[np.intp], read: list[int]
) -> dict[int, _Coded] | None:
    """Short unquoted cells, compared eight bytes at a time, which beats pandas."""
    padded = data + bytes(_LONGEST_PACKED + _WORD)
    raw = np.frombuffer(padded, dtype=np.uint8)
    words = np.ndarray((len(data) + _LONGEST_PACKED,), "V8", padded, strides=(1,))

    def numbered_part(starts: NDArray[np.intp], sizes: NDArray[np.intp]) -> NDArray[np.intp]:
        return _numbered(words[starts].view("<u8") & _MASKS.take(sizes, mode="clip"))

    columns = {}
    for at, (starts, sizes) in zip(read, _spans(marks, last_marks, read), strict=True):
        if (longest := int(sizes.max())) > _LONGEST_PACKED:
            return None
        if longest == 1 == sizes.min():
            codes = _numbered(raw.take(starts))
        else:
            codes = numbered_part(starts, sizes)
        for offset in range(_WORD, longest, _WORD):
            more = numbered_part(starts + offset, sizes - offset)
            codes = _numbered(codes * (more.max() + 1) + more)
        examples = np.empty(codes.max() + 1, dtype=np.intp)
        examples[codes] = np.arange(len(codes))
        spans = zip(starts[examples].tolist(), sizes[examples].tolist(), strict=True)
        texts = [data[start : start + size].decode().strip() for start, size in spans]
        columns[at] = texts, codes.astype(np.min_scalar_type(len(texts)))
    return columns


def _spans(
    marks: NDArray[np.intp], last_marks: NDArray[np.intp], read: list[int]
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each column, where its cells start and how long they are; 0 where a row is short."""
    widths = np.diff(last_marks, prepend=-1)
    width = int(widths.max())
    for at in read:
        if 0 < at < width and len(marks) == width * len(widths):
            starts = marks[at - 1 :: width] + 1
            yield starts, marks[at::width] - starts
        else:
            closing = last_marks - np.maximum(widths - 1 - at, 0)
            starts = np.where(closing > 0, marks[closing - 1] + 1, 0)
            yield starts, (marks[closing] - starts) * (at < widths)


def _numbered(keys: NDArray[Any]) -> NDArray[np.intp]:
    """The keys as 0, 1, 2 and so on. Small ones need no search."""
    if keys.min() == keys.max():
        return np.zeros(len(keys), dtype=np.intp)
    if keys.max() < 1 << 16:
        small = keys.astype(np.intp)
        numbers: NDArray[np.intp] = np.cumsum(np.bincount(small) > 0) - 1
        return numbers.take(small)
    ordered = np.sort(keys)
    return np.searchsorted(ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])], keys)


def _cut_by_pandas(
    data: bytes, separator: str, width: int, read: list[int], line_count: int
) -> dict[int, _Coded] | None:
    import pandas as pd

    # A first row of words keeps pandas from making numbers of the cells, and 0 of 00.
    words = separator.join("x" * width).encode() + b"\n"
    try:
        frame = pd.read_csv(
            io.BytesIO(words + data),
            sep=separator,
            header=None,
            names=range(width),
            usecols=read,
            index_col=False,
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except ValueError:
        return None
    if len(frame) != line_count + 1:
        return None  # A quoted cell spans lines.
    cut = {at: frame[at].cat for at in read}
    return {
        at: ([text.strip() for text in column.categories], column.codes.to_numpy()[1:])
        for at, column in cut.items()
    }


def _may_hold_asides(columns: dict[int, _Coded], table: Table) -> bool:
    texts, codes = columns[0]
    beside = np.zeros(len(codes), dtype=bool)
    for at, (others, other_codes) in columns.items():
        if at:
            beside |= np.array([bool(text) for text in others])[other_codes]
    present = [texts[code] for code in np.flatnonzero(np.bincount(codes))]
    alone = [texts[code] for code in np.flatnonzero(np.bincount(codes[~beside]))]
    return any(
        not text or is_comment(text) or is_summary(text) or table.repeats_heading(text)
        for text in present
        if not text[:1].isdigit()
    ) or any(map(is_remark, alone))
