"""How a result shows in a notebook."""

from __future__ import annotations

from diceforensics.results import Result
from diceforensics.views import html
from diceforensics.views.screens import screen


def display(result: Result) -> str:
    return html.fragment(screen(result))
