"""The browser that the tests of reports and of the page share."""

import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    # The Python package's own tests run without Playwright.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "install Chromium, or run scripts/test"
        yield playwright.chromium.launch(executable_path=chromium)
