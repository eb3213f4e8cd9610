"""Usage: python benchmarks/page.py TABLE [ROUNDS]

Times the page's default fit beside the command's on one thread, turn about, and prints the table of
docs/page.md. It needs `scripts/web`, `cargo build --release`, Playwright and Chromium.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from printing import duration, header, row

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "dist" / "shallownet.html"
COMMAND = os.environ.get("SHALLOWNET", ROOT / "target" / "release" / "shallownet")

# Times are taken within the page, in milliseconds.
UNTIL = """window.until = (selector) => new Promise((found) => {
  const look = () => document.querySelector(selector) && found(performance.now());
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
});
window.answered = until(".verdict.yes");"""
TRAIN = """async () => {
  let [last, stall] = [performance.now(), 0];
  const began = last;
  const timer = setInterval(() => {
    [stall, last] = [Math.max(stall, performance.now() - last), performance.now()];
  }, 4);
  document.querySelector(".trainer .go button").click();
  const [model, report] = await Promise.all([until(".models"), until("iframe")]);
  clearInterval(timer);
  return [model - began, report - began, stall];
}"""


def in_page(table: Path) -> list[float]:
    """Each round has a new browser, so that nothing is compiled already."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(UNTIL)
        page.goto(PAGE.as_uri() + "#points")
        opened = page.evaluate("answered")
        page.get_by_role("button", name="Your data").click()
        page.get_by_label("Choose a file").set_input_files(table)
        page.locator(".trainer .hint").wait_for()
        return [own / 1000 for own in [opened, *page.evaluate(TRAIN)]]


def by_command(table: Path, *flags: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        words = [str(COMMAND), "train", str(table), "--threads", "1", *flags]
        subprocess.run(words, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


def main() -> None:
    table, count = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 7
    rounds = [
        [*in_page(table), by_command(table), by_command(table, "--report", "report.html")]
        for _ in range(count)
    ]
    opened, model, report, stall, fit, drawn = map(statistics.median, zip(*rounds, strict=True))
    header("From", "To", "The page", "The command", "Ratio")
    row("Opening the file", "The engine's first answer on the screen", duration(opened), "", "")
    for end, ours, theirs in [("The model", model, fit), ("Its report", report, drawn)]:
        row("Pressing Train", end, duration(ours), duration(theirs), f"{ours / theirs:.1f}")
    print(f"\nLongest stall: {duration(stall)}. The file: {PAGE.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
