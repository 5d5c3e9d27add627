"""The page in a real browser, at a phone's width."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no chromium on PATH")

# A headless window cannot be as narrow as a phone, but a frame in it can.
PROBE = """<!DOCTYPE html>
<iframe src="PAGE" style="width: 360px; height: 700px; border: 0"></iframe><pre></pre>
<script>
onload = () => {
  const page = frames[0].document;
  const sorted = (id, column) => {
    page.querySelectorAll(`#${id} th button`)[column].click();
    const cells = [...page.querySelectorAll(`#${id} tbody tr`)].map((row) => row.cells[column]);
    return cells.map((cell) => cell.firstChild.textContent.trim());
  };
  document.querySelector("pre").textContent = JSON.stringify({
    width: page.documentElement.scrollWidth,
    charts: [...page.images].map((image) => [image.naturalWidth, image.width]),
    tops: [".led img", ".findings li"].map((part) => page.querySelector(part).getBoundingClientRect().top),
    bold: page.querySelectorAll("b").length,
    names: sorted("win_rate_by_leader", 0),
    down: sorted("least_built", 2),
    up: sorted("least_built", 2),
    gaps: [sorted("labs", 4), sorted("labs", 4)],
  });
};
</script>"""


@pytest.fixture(scope="module")
def seen(reported, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    shutil.copy(reported.folder / "report.html", folder)  # alone, without its tables and figures
    (folder / "probe.html").write_text(PROBE.replace("PAGE", "report.html"))
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync"
    flags += " disable-component-update allow-file-access-from-files dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    options = [f"--{flag}" for flag in [*flags.split(), f"user-data-dir={folder / 'profile'}"]]
    command = [BROWSER, *options, (folder / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=180).stdout
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom)[1]))


def test_every_chart_renders_and_nothing_overflows(seen, reported):
    assert len(seen["charts"]) == len(list(reported.folder.glob("figures/*.svg")))
    assert all(natural > 0 and 280 < shown <= 360 for natural, shown in seen["charts"])
    assert seen["width"] <= 360


def test_the_picture_and_then_the_first_finding_are_on_the_first_screen(seen):
    picture, finding = seen["tops"]
    assert picture < 250 < finding < 800  # under a note of changed rules, too


def test_names_are_shown_as_text_and_sort(seen):
    assert seen["bold"] == 0
    assert seen["names"] == sorted(seen["names"])
    assert "<b>x</b>" in seen["names"]


def test_numbers_sort_both_ways_with_missing_ones_last(seen):
    down, up = ([int(text.replace(",", "")) for text in seen[way]] for way in ("down", "up"))
    assert down == sorted(down, reverse=True)
    assert up == sorted(down)
    assert [order[-1] for order in seen["gaps"]] == ["\N{EN DASH}"] * 2
