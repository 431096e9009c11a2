"""Checks on the numbers that users pass as options, with messages that name the flag."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from diceforensics.errors import InputError

DEFAULT_SEED = 0

Numbers = str | Iterable[float]


def between(value: float, option: str, low: float, high: float, example: str) -> float:
    """The value as a float, which must lie strictly between the bounds."""
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not low < number < high:
        limits = f"above {low:g}" + (f" and below {high:g}" if math.isfinite(high) else "")
        raise InputError(
            f"{value} is not a number {limits}.", place=option, fix=f"Try {option} {example}."
        )
    return number


def whole(value: int, option: str, low: int, high: int) -> int:
    """The value as an int, which must lie within the bounds."""
    try:
        valid = not isinstance(value, bool) and value == int(value) and low <= value <= high
    except (TypeError, ValueError, OverflowError):
        valid = False
    if not valid:
        raise InputError(
            f"{value} cannot be used.",
            place=option,
            fix=f"Give a whole number from {low:,} to {high:,}.",
        )
    return int(value)


def checked_seed(seed: int) -> int:
    return whole(seed, "--seed", 0, 2**64 - 1)


def number_list(values: Numbers, option: str) -> list[float]:
    """Finite numbers, none negative, from a sequence or from text such as `1/6, 0.2, 15%`."""
    if isinstance(values, str):
        items: list[object] = list(values.replace(",", " ").replace(";", " ").split())
    else:
        items = list(values) if isinstance(values, Iterable) else [values]
    numbers = []
    for position, item in enumerate(items, 1):
        number = _as_number(str(item))
        if not 0 <= number < math.inf:
            raise InputError(
                f"value {position} is '{item}', which is not a number of zero or more.",
                place=option,
                fix="Give one number for each face, with commas between: 0.2, 1/5 or 20%.",
            )
        numbers.append(number)
    return numbers


def _as_number(text: str) -> float:
    try:
        if "/" in text:
            return float(Fraction(text))
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except (ValueError, ZeroDivisionError, OverflowError):
        return math.nan
