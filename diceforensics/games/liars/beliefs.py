"""What hidden hands are likely to hold, given the bids that their owners made."""

from __future__ import annotations

from functools import lru_cache

from diceforensics.games.liars.counts import at_least

tails = lru_cache(maxsize=20_000)(at_least)
