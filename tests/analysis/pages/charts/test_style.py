"""Our matplotlib settings and the caller's stay apart."""

import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pandas as pd

from analysis.pages.charts import Panel, dot_chart, fonts, heat_map, line_chart, render, styled

TABLE = pd.DataFrame({"name": ["$a_b$", "c"], "x": [1, 2], "y": [-0.1, 0.2]})
PANEL = Panel("y", "Gain", interval=None)
THEIRS = {
    "font.family": "serif",
    "font.weight": "bold",
    "font.size": 30,
    "text.usetex": True,
    "axes.grid": True,
    "lines.markeredgewidth": 4,
    "figure.dpi": 30,
    "figure.autolayout": True,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "svg.fonttype": "path",
    "path.sketch": (2, 50, 2),
}


def drawn():
    fonts.letter_width.cache_clear()
    return [
        render(dot_chart(TABLE, "name", PANEL, "Title")),
        render(line_chart(TABLE, "x", "x", PANEL, "Title", series="name")),
        render(heat_map(TABLE, "name", "x", "y", "Title")),
    ]


def test_threads_draw_the_usual_charts_whatever_the_callers_settings():
    usual = drawn()
    with matplotlib.rc_context(THEIRS), ThreadPoolExecutor(2) as threads:
        before = repr(matplotlib.rcParams), list(warnings.filters)
        assert [each.result() for each in [threads.submit(drawn) for _ in range(2)]] == [usual] * 2
        assert (repr(matplotlib.rcParams), warnings.filters) == before


def test_a_thread_that_begins_later_and_ends_later_leaves_no_setting_changed():
    entered, first_left = threading.Event(), threading.Event()

    def later():
        with styled():
            entered.set()
            first_left.wait(10)

    with matplotlib.rc_context({"font.size": 30}):
        thread = threading.Thread(target=later)
        with styled():
            thread.start()
            entered.wait(0.2)
        first_left.set()
        thread.join()
        assert matplotlib.rcParams["font.size"] == 30
