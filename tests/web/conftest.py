"""A server for the page, and a headless browser to open it in."""

import os
import shutil
import threading
from contextlib import ExitStack

import pytest

from diceforensics.web.app import create_app
from diceforensics.web.routes import Workers
from diceforensics.web.server import listening
from diceforensics.web.worker import Worker

# Only a failing test waits this long.
PATIENCE_MS = 90_000
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Otherwise each window starts processes for an address bar, which doubles its cost.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="session")
def workers():
    # One process serves both tabs, which saves its start-up.
    worker = Worker(seconds=300)
    yield Workers(worker, worker)
    worker.close()


@pytest.fixture
def client(workers):
    return create_app(workers).test_client()


class Server:
    def __init__(self, workers):
        self._workers, self.port = workers, 0

    def start(self):
        self._stack = ExitStack()
        server = self._stack.enter_context(listening("127.0.0.1", self.port, self._workers))
        self.port, self.url = server.port, f"http://127.0.0.1:{server.port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self._stack.callback(server.shutdown)

    def stop(self):
        self._stack.close()


@pytest.fixture
def server(workers):
    running = Server(workers)
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        required = os.environ.get("DICEFORENSICS_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("there is no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def context(browser, server):
    """A fresh profile. A script error, a breach of the policy or a foreign request fails a test."""
    faults = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith((server.url, "data:", "blob:")):
            faults.append(request.url)

    with browser.new_context(viewport={"width": 1100, "height": 800}) as fresh:
        fresh.set_default_timeout(PATIENCE_MS)
        fresh.on("weberror", lambda error: faults.append(str(error.error)))
        fresh.on("console", on_console)
        fresh.on("request", on_request)
        yield fresh
    assert faults == []


@pytest.fixture
def open_page(context, server):
    def opened(tab="record", stored=None):
        page = context.new_page()
        if stored:
            page.goto(server.url + "static/icon.svg")
            page.evaluate("entries => Object.assign(localStorage, entries) && null", stored)
        page.goto(f"{server.url}#{tab}")
        page.locator(f"#{tab}-panel").wait_for()
        return page

    return opened
