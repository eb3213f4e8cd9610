"""Opens dist/shallownet.html in headless Chromium. Run `scripts/web` and `cargo build` first."""

import shutil

import pytest
from playwright.sync_api import expect
from support import PATIENCE_MS, ROOT, Tab

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def visit(browser, folder):
    """Opens the page. In no test may it log, throw, raise a dialog or ask for anything."""
    tabs = []

    def open_tab(fragment="", **options):
        tabs.append(Tab(browser, folder, fragment, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
        assert tab.events == []


@pytest.fixture
def tab(visit):
    return visit()
