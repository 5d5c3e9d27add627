"""How long after an edit in the lab its fairness picture appears, in Chromium, and from how many games.

    python -m benchmarks.lab [--edits 10]

Each edit is made while the games of the one before are still being played.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import Page, sync_playwright

from benchmarks.other_commit import ROOT, running_in
from benchmarks.rounds import show


def edit(page: Page, water: int) -> tuple[float, int]:
    """The seconds from Enter to the variant's bars, and its games by the third second."""
    cost = page.get_by_label("Cost", exact=True)
    cost.fill(f"{water} water")
    page.evaluate("document.querySelector('main').dataset.old = ''")
    began = time.perf_counter()
    cost.press("Enter")
    page.wait_for_selector("main:not([data-old]) #fairness tbody td:nth-child(4) small")
    seconds = time.perf_counter() - began
    page.wait_for_timeout(max(3 - seconds, 0) * 1000)
    return seconds, int(str(page.get_attribute("#fairness-live", "data-games")).split()[-1])


def edits(page: Page, address: str, label: str, waters: range) -> None:
    page.goto(f"{address}bench/card?card=leaders.zaida")
    page.wait_for_selector("#fairness table")
    seconds, games = zip(*(edit(page, water) for water in waters), strict=True)
    show(label, f"{statistics.median(seconds):.2f} s", f"at most {max(seconds):.2f}")
    show("games after 3 s", f"{statistics.median(games):,.0f}", f"at least {min(games):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--edits", type=int, default=10)
    count = parser.parse_args().edits
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "anasim", "lab", "--no-browser", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **running_in(ROOT)) as lab:
            try:
                assert lab.stdout
                address = lab.stdout.readline().strip()
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_default_timeout(120_000)
                edits(page, address, "from Enter to the picture", range(3, 3 + count))
                page.goto(f"{address}questions/?ask=full-report")
                page.get_by_role("button", name="Ask", exact=True).click()
                page.get_by_role("button", name="Stop").wait_for()
                edits(page, address, "while a question runs", range(3 + count, 3 + 2 * count))
            finally:
                lab.terminate()


if __name__ == "__main__":
    main()
