"""The page as a user meets it, by its controls' names, and the command beside it."""

import csv
import io
import os
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[3]
PAGE = ROOT / "dist" / "shallownet.html"
COMMAND = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "shallownet"
DATA = os.environ.get("SHALLOWNET_DATA", "")
PATIENCE_MS = 90_000

needs_data = pytest.mark.skipif(not DATA, reason="SHALLOWNET_DATA is not set")


def command(folder, *arguments):
    done = subprocess.run(
        [COMMAND, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def column(rows, name):
    return [float(row[name]) for row in rows]


def numbers(text):
    found = re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text.replace("\N{MINUS SIGN}", "-"))
    return [float(own) for own in found]


class Tab:
    def __init__(self, browser, folder, fragment, file=PAGE, script="", width=1280, **options):
        options = {"locale": "en-GB", "viewport": {"width": width, "height": 800}} | options
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        self.page, self.folder, self.events = context.new_page(), folder, []
        for kind in ["console", "pageerror", "dialog"]:
            self.page.on(kind, lambda event: self.events.append(str(event)))
        context.on("request", lambda own: own.url == file.as_uri() or self.events.append(own.url))
        self.page.goto(file.as_uri() + fragment)
        self.alert = self.page.get_by_role("alert")
        self.report = self.page.locator("iframe:visible").content_frame

    def role(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.role("button", name).click()

    def go(self, step):
        self.role("navigation", "Steps").get_by_role("button", name=step).click()

    def unfold(self, title):
        summary = self.page.locator("summary:visible", has_text=title)
        if not summary.evaluate("own => own.parentElement.open"):
            summary.click()

    def control(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def set(self, values):
        for label, value in values.items():
            control = self.control(label)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("own => own.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(value)

    def give(self, path, label="Choose a file"):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label:visible", has_text=label).click()
        chooser.value.set_files(self.folder / path)

    def drop(self, *paths):
        """As the system does it, which folders need. What is at the corner is never redrawn."""
        data = {
            "items": [],
            "files": [str(self.folder / own) for own in paths],
            "dragOperationsMask": 1,
        }
        self.page.get_by_role("banner").wait_for()
        self.page.evaluate("scrollTo(0, 0)")
        session = self.page.context.new_cdp_session(self.page)
        for kind in ["dragEnter", "dragOver", "drop"]:
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 2, "y": 2, "data": data})

    def train(self, method=None):
        if method:
            self.unfold("Choose the method")
            self.set(method)
        self.press("Train")
        expect(self.role("button", "Download the report")).to_be_enabled()

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        path = self.folder / "downloads" / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def model(self):
        self.go("Download")
        return self.download("Download: Model")

    def predictions(self, path):
        self.go("Predict")
        self.give(path)
        expect(self.role("region", Path(path).name)).to_contain_text("Predicted")
        return rows_of(self.download("CSV").read_text(encoding="utf-8"))

    def expect_beside(self, label, words):
        """The control is marked, and described by a problem with these words."""
        expect(self.control(label)).to_have_attribute("aria-invalid", "true")
        expect(self.control(label)).to_have_accessible_description(re.compile(re.escape(words)))
