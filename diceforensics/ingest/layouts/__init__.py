"""One module for each layout. To add a layout, add a file here with these two names:

`NAME` is what `--layout` calls it. `fit(table, settings)` returns None, or a `Fit` that says how
well the layout suits the table, why, and how to read it. It raises only for a bad option.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable

from diceforensics.ingest.record import Fit
from diceforensics.ingest.settings import Settings
from diceforensics.ingest.table import Table

_MODULES = [importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]

FITS: dict[str, Callable[[Table, Settings], Fit | None]] = {m.NAME: m.fit for m in _MODULES}
