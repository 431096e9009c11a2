"""Tuned weights on disk. Every later release must open these files: see docs/liars-bots.md."""

from __future__ import annotations

import json
from dataclasses import asdict, fields
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from diceforensics.errors import InputError
from diceforensics.games.liars.bots.knobs import Weights
from diceforensics.games.liars.rules import Rules
from diceforensics.phrases import listing, quoted

FORMAT = "diceforensics-liars-weights"
VERSION = 1
_LONGEST = 1 << 20
_FIX = "Give a file that `liars tune -o FILE.json` wrote."
_PRESET_BY_LOSSES = {"one": "classic", "difference": "bluff", "none": "karaoke"}


class Saved(NamedTuple):
    weights: Weights
    rules: object
    """Those that they were tuned for, as JSON."""


def weight_file(weights: Weights, rules: Rules, made: dict[str, Any]) -> bytes:
    """`made` says how they came about. It is for people, and is not read back."""
    saved = {"format": FORMAT, "version": VERSION, "weights": asdict(weights)}
    return json.dumps({**saved, "rules": rules.to_json_value(), **made}, indent=2).encode() + b"\n"


def shipped(rules: Rules) -> Saved:
    """The weights of the preset that takes dice away as these rules do."""
    name = f"knobs-{_PRESET_BY_LOSSES[rules.losses]}.json"
    return _parsed((files("diceforensics.games.liars.bots") / "shipped" / name).read_bytes(), name)


def read_weights(path: Path) -> Saved:
    try:
        with path.expanduser().open("rb") as file:
            return _parsed(file.read(_LONGEST), str(path))
    except OSError as error:
        cause = f"it cannot be read: {error.strerror or error}."
        raise InputError(cause, place=str(path), fix=_FIX) from error


def _parsed(data: bytes, place: str) -> Saved:
    try:
        saved = json.loads(data)
    except json.JSONDecodeError as error:
        cause = f"it is not JSON: {error.msg.lower()}."
        raise InputError(cause, place=f"{place}, line {error.lineno}", fix=_FIX) from error
    except (ValueError, RecursionError) as error:
        raise InputError("it is not JSON.", place=place, fix=_FIX) from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("it is not a file of weights.", place=place, fix=_FIX)
    if saved.get("version") != VERSION:
        raise InputError(
            f"its format has version {quoted(str(saved.get('version')))}, and this release reads "
            f"version {VERSION}.",
            place=place,
            fix="Install a newer diceforensics, or tune again.",
        )
    return Saved(_weights(saved.get("weights"), place), saved.get("rules"))


def _weights(given: object, place: str) -> Weights:
    names = [field.name for field in fields(Weights)]
    named = given if isinstance(given, dict) else {}
    fix = f"It needs a number for each of {listing(names, len(names))}."
    if unknown := [name for name in named if name not in names]:
        raise InputError(f"no weight is called {quoted(unknown[0])}.", place=place, fix=fix)
    if missing := [name for name in names if name not in named]:
        raise InputError(f"the weight {missing[0]} is missing.", place=place, fix=fix)
    try:
        return Weights(**named)
    except InputError as error:
        raise InputError(error.cause, place=f"{place}, {error.place}", fix=error.fix) from None
