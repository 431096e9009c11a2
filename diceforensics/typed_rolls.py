"""What one word means when someone types rolls at the table."""

from __future__ import annotations

import re
from functools import lru_cache

from diceforensics.dice import Die

_SHORT_FORMS = {
    "coin": {"h": "heads", "t": "tails"},
    "dF": {"-": "-1", "+": "1"},
    "d10": {"0": "10"},
    "d100": {"00": "100"},
}


@lru_cache(maxsize=4096)
def position_of(word: str, die: Die) -> int | None:
    """The position among the faces of a typed roll; None for a typo.

    >>> position_of("0", Die.parse("d10")), position_of("3+4", Die.parse("2d6"))
    (9, 5)
    """
    text = word.strip().lower()
    if die.kind == "sums" and re.fullmatch(r"\d{1,4}(\+\d{1,4})+", text):
        one_die = Die.parse(die.label.removeprefix(str(die.dice)))
        faces = [int(face) for face in text.split("+")]
        if len(faces) != die.dice or not set(faces) <= set(one_die.faces):
            return None
        text = str(sum(faces))
    return die.index_of(_SHORT_FORMS.get(die.label, {}).get(text, text))
