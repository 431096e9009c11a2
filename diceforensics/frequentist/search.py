"""Finding where a rising or falling function passes a mark."""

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


def crossing(falling: Callable[[float], float], low: float, high: float) -> float:
    """Where a falling function passes zero, or the end of the range that is nearest to it.

    This is the Illinois method. Importing scipy's solvers would add a sixth to every command.

    >>> round(crossing(lambda x: 2 - x * x, 0, 5), 6)
    1.414214
    """
    if (above := falling(low)) <= 0:
        return low
    # Doubling first keeps the search off a long flat stretch at the far end.
    while 0 < 2 * low < high and (doubled := falling(2 * low)) > 0:
        low, above = 2 * low, doubled
    high = min(high, 2 * low) if low else high
    if (below := falling(high)) >= 0:
        return high
    moved = 0
    while high - low > 1e-8 * high:
        middle = low + (high - low) * above / (above - below)
        if not low < middle < high:
            middle = (low + high) / 2
        if (value := falling(middle)) == 0:
            return middle
        if value > 0:
            low, above, below, moved = middle, value, below / (2 if moved > 0 else 1), 1
        else:
            high, below, above, moved = middle, value, above / (2 if moved < 0 else 1), -1
    return (low + high) / 2
