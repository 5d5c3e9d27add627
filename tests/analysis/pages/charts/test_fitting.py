"""Long names stay within their charts, leave room for the data, and can be told apart."""

import itertools

import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from analysis.pages.charts import Panel, bar_chart, dot_chart, heat_map, line_chart, render, styled
from analysis.pages.charts.fitting import labels, text_width

LONG = ["W" * 80, "Щ" * 80, "城の番人" * 20, "The Grand Vizier of the Nine Provinces " * 2]


def charts(name):
    table = pd.DataFrame({"name": [name + end for end in "12"], "x": [1, 2], "y": [0.1, 1.0]})
    panel = Panel("y", name, interval=None, reference=0.5, reference_name=name)
    wide = pd.DataFrame([(name, f"{name}{x}", 1.0) for x in range(8)], columns=["name", "x", "y"])
    return [
        dot_chart(table, "name", panel, name, heading="name"),
        dot_chart(table, "name", [panel] * 4, name),
        line_chart(table, "x", name, panel, name, series="name"),
        bar_chart(table, "x", name, panel, name),
        heat_map(wide, "name", "x", "y", name, column_axis=name),
    ]


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("name", LONG, ids=["wide", "cyrillic", "japanese", "words"])
def test_long_names_neither_leave_a_chart_nor_crush_it(name):
    for figure in charts(name):
        render(figure)
        assert all(axes.bbox.width / figure.dpi > 0.7 for axes in figure.axes)
        texts = [*figure.texts, figure.axes[0].xaxis.label, figure.axes[0].yaxis.label]
        with styled():
            renderer = FigureCanvasAgg(figure).get_renderer()
            figure.draw(renderer)
            boxes = [text.get_window_extent(renderer).padded(-1, -3) for text in texts if text.get_text()]
        assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
        assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


@styled()
def test_the_numbers_under_narrow_panels_stay_apart():
    table = pd.DataFrame({"name": LONG[:2], "y": [0.0, 1.0]})
    figure = dot_chart(table, "name", [Panel("y", "Share", interval=None)] * 3, "Title")
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [
        text.get_window_extent(renderer)
        for axes in figure.axes
        for text in axes.get_xticklabels()
        if text.get_text() in ("0%", "100%")
    ]
    assert len(boxes) == 6
    assert all(left.x1 + 3 < right.x0 for left, right in itertools.pairwise(boxes))


@styled()
def test_a_name_that_fits_is_whole_and_the_others_show_where_they_differ():
    start = "A cautious player who saves its water, "
    names = ["Harmony", start + "take 1", start + "take 2", start + "take 1"]
    assert labels(names, 2) == ["Harmony", *(f"A cautious pl…take {number}" for number in "121")]


@pytest.mark.parametrize("inches", [0.4, 1, 2.4])
@styled()
def test_different_names_get_different_labels(inches):
    names = ["x" * 50 + "".join(ends) for ends in itertools.product(["", "a" * 40, "b"], ["", "1", "2"])]
    shown = labels(names, inches)
    assert len(set(shown)) == len(names)
    assert max(map(text_width, shown)) <= inches
