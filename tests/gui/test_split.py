"""One split, chosen in the top bar, serves every page."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.answering import answered
from wvexplorer import Project
from wvexplorer.gui.split import Split


def groups_on_every_page(app, folder):
    app.session.set_word("bank")
    app.open("matrices").by.setChecked(True)
    app.settle()
    grid = app.panel.result.grid
    return [
        [grid.heading(column) for column in range(grid.shape[1])],
        app.open("frequency").result.table.columns[0].values,
        app.open("word_change").result.periods,
        app.open("meaning").result.table["group"],
        app.open("sense_shares").result.groups,
        answered(app, "bias_by_period", folder).result.table["period"],
    ]


@pytest.mark.parametrize(
    ("choice", "labels"),
    [
        ({"cut": "New periods at", "amount": "1910, 1945"}, ["1900–1909", "1910–1944", "1945–1959"]),
        ({"amount": "3"}, ["1900–1919", "1920–1939", "1940–1959"]),
        ({"cut": "Years in a period", "amount": "20"}, ["1900–1919", "1920–1939", "1940–1959"]),
        ({"by": "party"}, ["Left", "Right"]),
    ],
)
def test_every_page_has_the_same_groups(app, toy_model, tmp_path, choice, labels):
    app.load(toy_model)
    app.split(**choice)
    assert list(map(list, groups_on_every_page(app, tmp_path))) == [labels] * 6


def test_it_is_kept_and_a_number_that_is_typed_counts_without_enter(app, toy, tmp_path):
    app.load(toy)
    control = app.window.top_bar.split
    app.click("year")
    app.type(control.amount, "4", enter=False)
    QTest.keyClick(control.amount, Qt.Key.Key_Escape)
    app.settle()
    app.session.project.save_as(tmp_path / "kept")
    app.session.switch_to(Project.scratch())
    assert not control.button.isEnabled()
    app.session.switch_to(Project.open(tmp_path / "kept"))
    app.settle()
    assert control.button.text() == "year, 4 periods"


def test_a_bad_number_is_explained_only_where_the_split_is_used(app, toy):
    app.load(toy)
    app.split(amount="some")
    assert "cannot be 'some'" in app.open("word_change").message.label.text()
    assert app.open("matrices").is_answered


def test_the_split_of_a_page_of_release_1_0_becomes_that_of_all():
    ranked = {"by": "year", "cut": "breaks", "amount": "1865", "equal_size": True, "view": "lines"}
    settings = {"page": "map", "page/change": ranked, "page/frequency": {"by": "year", "period": 25}}
    assert Split.stored(settings.get) == Split("year", "breaks", "1865", True)
    assert Split.stored((settings | {"page": "frequency"}).get) == Split("year", "period_length", "25")
    assert Split.stored((settings | {"split": {"by": "party"}}).get) == Split("party")
    assert Split.stored({"page/frequency": {"by": "split"}, "page/matrices": {"by": True}}.get) == Split()
