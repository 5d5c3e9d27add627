import pytest

from simcore.config.sheets import read_sheet
from simcore.errors import BadInput


@pytest.fixture
def cells(write):
    def read(text):
        sheet = read_sheet(write("a.csv", text), ["player"], ["glory"], {}, names=["player"])
        return [line.cells for line in sheet.lines]

    return read


@pytest.mark.parametrize(
    "shown",
    ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#WERT!", "#¿NOMBRE?", "#\u041d/Д", "#####", "Err:502"],
)
def test_a_formula_that_failed_is_refused_with_its_row(cells, shown):
    for row, column in ((f"Red,{shown}", "glory"), (f"{shown},4", "player")):
        with pytest.raises(BadInput, match=f"row 3: {column} is .* a formula that failed"):
            cells(f"player,glory\nBlue,1\n{row}\n")


def test_failed_formulas_do_no_harm_in_spare_columns_and_rows(cells):
    assert cells("player,glory,notes\n#1,4,#REF!\n#N/A,#N/A,\nNaN,NaN,\n") == [{"player": "#1", "glory": "4"}]


@pytest.mark.parametrize("name", ["Nan", "Na", "Null"])
def test_a_name_is_not_taken_for_a_blank(cells, name):
    assert cells(f"player,glory\n{name},3\nRed,{name}\n") == [
        {"player": name, "glory": "3"},
        {"player": "Red"},
    ]


def test_more_columns_than_a_spreadsheet_has_are_refused(cells):
    with pytest.raises(BadInput, match="row 1: more than 16,384 columns"):
        cells("player" + ",x" * 300_000 + "\nRed\n")
    assert cells("player" + "," * 16_383 + "\nRed\n") == [{"player": "Red"}]
