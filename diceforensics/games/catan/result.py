"""What the results of all the Catan commands share."""

from __future__ import annotations

from diceforensics.results import Result


class CatanResult(Result):
    """Lets a view recognise a Catan result without loading the code that computes one."""
