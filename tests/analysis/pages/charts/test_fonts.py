"""Letters that matplotlib's own font lacks, on a machine with just the fonts that a test installs."""

import io
import warnings

import matplotlib
import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.image import imread

from analysis.pages.charts import Panel, dot_chart, fonts, line_chart, render
from analysis.pages.model import Exhibit, Page, Section
from analysis.pages.writing import write_page

PANEL = Panel("y", "y", interval=None)


def forget():
    for cached in (fonts._installed, fonts.family_of, fonts.letter_width):
        cached.cache_clear()
    font_manager.fontManager._findfont_cached.cache_clear()


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Installs a font that draws some letters as solid squares, after matplotlib has made its list."""
    manager = font_manager.fontManager
    own = [font for font in manager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(map(str, tmp_path.glob("*.ttf"))))
    (tmp_path / "damaged.ttf").write_text("not a font")

    def install(letters):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, 900), (900, 900), (900, 0)):
            pen.lineTo(corner)
        pen.closePath()
        font = FontBuilder(1000)
        font.setupGlyphOrder([".notdef", "square"])
        font.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
        font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
        font.setupHorizontalMetrics(dict.fromkeys([".notdef", "square"], (1000, 0)))
        font.setupHorizontalHeader(ascent=900, descent=-100)
        font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
        font.setupOS2(usWeightClass=400)
        font.setupPost()
        font.save(tmp_path / "squares.ttf")

    forget()
    yield install
    forget()


def dots(label="a", title="Title"):
    return dot_chart(pd.DataFrame({"name": [label], "y": [0.5]}), "name", PANEL, title)


def line(axis):
    return line_chart(pd.DataFrame({"x": [1, 2], "y": [0.1, 0.2]}), "x", axis, PANEL, "Title")


def written(folder, *figures):
    table = pd.DataFrame({"x": [1]})
    exhibits = [Exhibit(f"e{number}", "", "", table, figure) for number, figure in enumerate(figures)]
    with warnings.catch_warnings(action="error"):
        write_page(Page("", "", [Section("", exhibits)]), folder)


def has_a_solid_square(figure):
    dark = imread(io.BytesIO(render(figure)[1]))[..., 0] < 0.5
    return np.lib.stride_tricks.sliding_window_view(dark, (13, 13)).all(axis=(2, 3)).any()


def test_any_installed_font_draws_the_letters_that_it_has(install, tmp_path, capsys, caplog):
    install("城")
    figures = [dots(label="a城"), dots(title="a城"), line("a城")]
    assert all(map(has_a_solid_square, figures))
    assert not has_a_solid_square(dots(label="a門"))
    written(tmp_path, *figures)
    assert (capsys.readouterr().err, caplog.text) == ("", "")


@pytest.mark.filterwarnings("error:Glyph")
def test_a_vowel_sign_that_joins_its_letter_gives_no_warning(install, tmp_path, capsys):
    install("ผู")
    written(tmp_path, dots("ผู"))
    assert capsys.readouterr().err == ""


def test_one_warning_names_the_missing_letters_and_fonts_for_them(install, tmp_path, capsys):
    install("城")
    written(tmp_path, dots("城門 Ørsted"), dots(title="門"), line("क"))
    (warning,) = capsys.readouterr().err.splitlines()
    assert "boxes for 門 क, which" in warning
    assert "Noto Sans CJK and Noto Sans Devanagari" in warning
    assert "城門 Ørsted" in (tmp_path / "figures/e0.svg").read_text(encoding="utf-8")


def test_usual_letters_need_no_search_for_fonts(install, monkeypatch, tmp_path, capsys):
    monkeypatch.delattr(font_manager, "findSystemFonts")
    written(tmp_path, dots("Łucja, Ωμέγα, Жанна"))
    assert capsys.readouterr().err == ""
