"""Charts and pages, for any tables."""

import csv
import re
import sys
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from analysis.pages.charts import PATH_MARKS, Panel, bar_chart, dot_chart, heat_map, line_chart, render
from analysis.pages.model import Exhibit, Facts, Finding, Findings, Line, Note, Page, Section
from analysis.pages.writing import LONGEST_OPEN, write_page
from simcore.errors import BadInput

NAMES = ["<b>x</b>", "$x^$", "=1+1", "日本\x01"]
TABLE = pd.DataFrame({"name": NAMES, "x": [1, 2, 3, 4], "y": [-0.1, 0.2, 0.3, None]})
PANEL = Panel("y", "$x^$", interval=None)


def page(*blocks):
    return Page("A title", "A subtitle", [Section("A section", blocks)])


def exhibit(name, figure=None):
    return Exhibit(name, "A question?", "How to read it.", TABLE, figure)


def texts(figure):
    return {text.text for text in ElementTree.fromstring(render(figure)[0]).iterfind(".//{*}text")}


@pytest.mark.parametrize(
    "draw",
    [
        lambda: dot_chart(TABLE, "name", PANEL, "Title"),
        lambda: dot_chart(TABLE, "x", PANEL, "Title", series="name"),
        lambda: line_chart(TABLE, "x", "x", PANEL, "Title", series="name"),
        lambda: heat_map(TABLE, "name", "x", "y", "Title"),
    ],
)
def test_names_stay_text_in_charts(draw):
    assert texts(draw()) >= set(NAMES[:3])


def test_a_path_keeps_its_colour_and_marker_whatever_else_is_drawn():
    table = pd.DataFrame({"path": ["Salvation", "other", "Harmony"], "y": [0.1, 0.2, 0.3]})
    for options in ({"path": "path"}, {"series": "path"}):
        lines = dot_chart(table, "path", PANEL, "Title", **options).axes[0].lines
        drawn = {line.get_xdata()[0]: (to_hex(line.get_color()), line.get_marker()) for line in lines}
        assert drawn[0.1] == (PATH_MARKS["Salvation"].colour, PATH_MARKS["Salvation"].marker)
        assert drawn[0.2][0] not in {mark.colour for mark in PATH_MARKS.values()}


def test_charts_neither_use_nor_change_the_users_settings():
    def drawn():
        return render(bar_chart(TABLE.dropna(), "x", "x", PANEL, "Title"))

    usual, had_pyplot = drawn(), "matplotlib.pyplot" in sys.modules
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "red"}):
        assert drawn() == usual
        assert matplotlib.rcParams["font.size"] == 30
    assert ("matplotlib.pyplot" in sys.modules) == had_pyplot


def test_markup_stays_text_in_every_kind_of_block(tmp_path):
    bold = NAMES[0]
    blocks = [
        bold,
        Note(bold),
        Facts({bold: bold}),
        Findings([Finding(bold, bold, lines=[Line(bold, bold, bold)])] * 2, shown=1),
        exhibit("a"),
    ]
    html = write_page(Page(bold, bold, [Section(bold, blocks)], bold), tmp_path).read_text(encoding="utf-8")
    assert "<b>" not in html
    assert html.count("&lt;b&gt;x&lt;/b&gt;") == 21


def test_a_table_is_folded_away_if_it_has_a_chart_or_is_long(tmp_path):
    long = replace(exhibit("long"), table=pd.DataFrame({"x": range(LONGEST_OPEN + 1)}))
    charted = exhibit("charted", dot_chart(TABLE, "name", PANEL, "Title"))
    html = write_page(page(exhibit("short"), long, charted), tmp_path).read_text(encoding="utf-8")
    assert re.findall('<details class="numbers"( open)?>', html) == [" open", "", ""]


def test_a_formula_stays_text_in_the_csv_and_a_negative_number_stays_a_number(tmp_path):
    write_page(page(exhibit("a")), tmp_path)
    with open(tmp_path / "tables/a.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[1:4] == [["<b>x</b>", "1", "-0.1"], ["$x^$", "2", "0.2"], ["'=1+1", "3", "0.3"]]


def test_writing_again_replaces_only_the_pages_own_files(tmp_path):
    write_page(page(exhibit("old", dot_chart(TABLE, "name", PANEL, "Title")), exhibit("kept")), tmp_path)
    for name in ("notes.txt", "tables/mine.csv", "figures/mine.png"):
        (tmp_path / name).write_text("mine")
    write_page(page(exhibit("kept")), tmp_path)
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert files == {"report.html", "tables/kept.csv", "notes.txt", "tables/mine.csv", "figures/mine.png"}


def test_an_edited_page_cannot_have_other_files_removed(tmp_path):
    (tmp_path / "run.json").write_text("{}")
    (tmp_path / "report.html").write_text('<meta name="files" content="run.json tables/../run.json">')
    write_page(page(exhibit("a")), tmp_path)
    assert (tmp_path / "run.json").exists()


def test_a_folder_that_cannot_be_written_is_bad_input(tmp_path):
    (tmp_path / "tables").write_text("a file in the way")
    with pytest.raises(BadInput, match="cannot write the report in"):
        write_page(page(exhibit("a")), tmp_path)


def test_exhibits_need_distinct_names_that_suit_files(tmp_path):
    with pytest.raises(ValueError, match="names files"):
        exhibit("../a")
    with pytest.raises(ValueError, match="two exhibits"):
        write_page(page(exhibit("a"), exhibit("a")), tmp_path)
