"""Fits that several tests share, and what happens to those tests without PyMC."""

import importlib.util
import io
import os

import pytest
from known import flat
from rich.console import Console

from diceforensics.api.fitting import fit
from diceforensics.views import html, terminal
from diceforensics.views.sections import fit_report
from diceforensics.views.sections.fit import screen


@pytest.fixture(scope="session")
def pm():
    if importlib.util.find_spec("pymc") is None:
        if os.environ.get("CI"):
            pytest.fail("CI must run with the mcmc extra")
        pytest.skip("needs the mcmc extra")
    return importlib.import_module("pymc")


@pytest.fixture(scope="session")
def fitted(pm):
    return fit


@pytest.fixture
def on_screen():
    def show(result):
        page = io.StringIO()
        terminal.show(screen(result), Console(file=page, width=100))
        return flat(page.getvalue())

    return show


@pytest.fixture
def in_report():
    return lambda result: html.fragment(fit_report.blocks(result))
