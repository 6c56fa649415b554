import os
import shutil
from pathlib import Path

import pytest

BROWSERS = (
    "chromium-headless-shell",  # It opens a page in less than half the time.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium. Without one, tests are skipped, unless NEED_BROWSER is set."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        stop = pytest.fail if "NEED_BROWSER" in os.environ else pytest.skip
        stop("no chromium or chrome on PATH: install one to test the HTML outputs")

    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Open a local file: `open_page(path, color_scheme="dark")`, with any of new_context's options.

    The test fails if the page raises or logs an error, or asks for anything but a local file.
    """
    contexts, faults = [], []

    def guard(route):
        if route.request.url.startswith("file:"):
            route.continue_()
        else:
            faults.append(f"request for {route.request.url}")
            route.abort()

    def log(message):
        if message.type == "error":
            faults.append(f"console: {message.text}")

    def open_file(path, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.route("**/*", guard)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"page error: {error}"))
        page.on("console", log)
        page.goto(Path(path).resolve().as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults
