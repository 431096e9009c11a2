"""Finding the first whole number that is enough."""

from __future__ import annotations

from collections.abc import Callable


def first_enough(
    enough: Callable[[int], bool], limit: int, guess: int = 1, precision: float = 0.0
) -> int | None:
    """The smallest n from 1 to `limit` with `enough(n)`, which must stay true from there on.

    A good guess saves calls, which may each be a simulation. So does a `precision`: the
    fraction by which the answer may be too large.

    >>> first_enough(lambda n: n * n >= 1000, limit=100, guess=40)
    32
    """
    start = min(max(guess, 1), limit)
    step = max(1, start // 16)
    if enough(start):
        high = start
        while (low := max(0, high - step)) and enough(low):
            high, step = low, 2 * step
    else:
        low = start
        while low < limit and not enough(high := min(limit, low + step)):
            low, step = high, 2 * step
        if low == limit:
            return None
    while high - low > max(1, precision * high):
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
