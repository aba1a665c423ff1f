import gc
import threading
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.toy import TOPICS
from wvexplorer.analysis.maps import projection
from wvexplorer.gui.panels.map.warming import warm_when_idle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(app, toy_model):
    """The map by PCA, which needs no other process."""
    app.session.remember("page/map", {"options": {"method": "pca"}})
    app.load(toy_model)
    return app.open("map")


def pixel(page, word):
    page.canvas.grab()
    x, y = page.canvas.drawing.pixels()
    index = page.result.words.index(word)
    return QPoint(round(x[index]), round(y[index]))


def choose(app, box, text):
    box.setCurrentIndex(box.findText(text))
    app.settle()


def test_a_click_selects_and_marks_without_mapping_again(app, page, toy_model):
    result = page.result
    QTest.keyClick(page.canvas, Qt.Key.Key_Plus)
    QTest.keyClick(page.canvas, Qt.Key.Key_Minus)
    view = page.canvas.drawing.view
    QTest.mouseClick(page.canvas.viewport(), LEFT, pos=pixel(page, "gold"))
    app.settle()
    figure, word = page.canvas.figure, app.session.word
    assert word in TOPICS["money"]  # they lie on top of each other
    assert (page.result, page.canvas.drawing.view) == (result, view)
    assert [figure.labels[each] for each in figure.highlighted] == [word]
    assert [figure.labels[each] for each in figure.marked] == [each for each, _ in toy_model.most_similar(word)]
    page.canvas.grab()
    assert word in [label.text for label in page.canvas.drawing.labels]
    page.rings.click()
    app.settle()
    assert not page.canvas.figure.marked


def test_search_centres_the_word_and_a_link_finds_one_off_the_map(app, page):
    app.type(page.search, "queen")
    app.settle()
    assert (pixel(page, "queen") - page.canvas.drawing.rect.center().toPoint()).manhattanLength() < 3

    app.session.go("map", words=tuple(TOPICS["water"]))
    app.settle()
    assert list(page.result.words) == TOPICS["water"]
    assert "not on this map" in page.hint.text()
    app.session.go("map")
    app.settle()
    assert "around “queen”" in page.title.text()
    result = page.result
    app.session.set_word("king")
    app.settle()
    assert page.result is result


def test_a_lasso_leads_to_a_list_and_to_a_new_map(app, page):
    app.session.go("map", words=(*TOPICS["water"], *TOPICS["money"]))
    app.settle()

    def lasso():
        app.click("Lasso")
        centre = pixel(page, "river")
        corners = [centre + QPoint(x, y) for x, y in ((-150, -300), (150, -300), (150, 300), (-150, 300))]
        QTest.mousePress(page.canvas.viewport(), LEFT, pos=corners[0])
        for corner in corners[1:]:
            QTest.mouseMove(page.canvas.viewport(), corner)
        QTest.mouseRelease(page.canvas.viewport(), LEFT, pos=corners[-1])
        menu = QApplication.activePopupWidget()
        menu.hide()
        return {action.text(): action for action in menu.actions()}

    app.session.add_to_list("wet", ())
    lasso()["Add to list"].menu().actions()[0].trigger()
    app.settle()
    assert list(app.session.word_lists["wet"]) == TOPICS["water"]
    lasso()["Map these 12 words"].trigger()
    app.settle()
    assert page.summary.text().startswith("12 of 43 words")


def test_lists_are_mapped_in_their_colours_and_exported(app, page, tmp_path):
    choose(app, page.source.kind, "Word lists")
    assert "no word lists" in page.message.label.text()
    for name in ("water", "money", "family"):
        app.session.add_to_list(name, TOPICS[name])
    page.source.lists.menu().aboutToShow.emit()
    page.source.lists.menu().actions()[2].trigger()
    app.settle()
    assert page.result.table["list"] == ["water"] * 12 + ["money"] * 12
    (tmp_path / "map.svg").write_bytes(page.plot.for_report()())
    assert (tmp_path / "map.svg").read_text().count("24 of 43 words") == 2  # described, and drawn


def test_own_axes_and_three_dimensions(app, page, toy_model):
    page.options.controls["dimensions"].box.setValue(3)
    app.settle()
    before = pixel(page, "gold")
    QTest.keyClick(page.canvas, Qt.Key.Key_Left)
    assert pixel(page, "gold") != before

    choose(app, page.options.controls["method"], "Own axes")
    assert page.result is not None  # the example axes suit the model
    app.type(page.options.controls["y_axis"], "gold")
    app.settle()
    assert page.result.points[page.result.words.index("coin"), 1] == pytest.approx(toy_model.similarity("coin", "gold"))


def test_pca_stands_in_and_umap_can_be_stopped_and_is_kept(app, page, monkeypatch):
    finish, runs = threading.Event(), []

    def arrange(unit, options, progress, start):
        runs.append(options.method)
        while not finish.wait(0.005):
            progress.check()
        return np.random.default_rng(0).random(start.shape)

    monkeypatch.setattr(projection, "arrange", arrange)
    method = page.options.controls["method"]
    method.setCurrentIndex(method.findText("UMAP"))
    app.until(lambda: page.job_line.isVisible() and runs and "UMAP has not finished" in page.notes.text())
    app.click("Stop", page)
    app.settle()
    assert page.notes.text().startswith("Stopped")
    finish.set()
    app.click("Start again", page)
    app.settle()
    for name in ("PCA", "UMAP"):
        choose(app, method, name)
    assert (page.result.method, runs) == ("umap", ["umap", "umap"])
    assert len(app.session.project.kept_keys("map/")) == 1


def test_warming_waits_for_a_model(app, toy_model, monkeypatch):
    warmed = []
    monkeypatch.setattr(projection, "warm_up", warmed.append)
    warm_when_idle(app.session, 1)
    QTest.qWait(20)
    assert not warmed
    app.load(toy_model)
    app.until(lambda: warmed)
    QTest.qWait(20)
    assert len(warmed) == 1


def test_the_map_of_a_list_follows_it_and_has_no_rings_for_an_outsider(app, page):
    words, outsider = tuple(TOPICS["money"][:5]), TOPICS["money"][5]
    app.session.edit_lists("make lists", {"Other": ("river",), "Money": words[:4]})
    app.session.set_word(outsider)
    app.session.go("map", words=words[:4])
    app.settle()
    assert page.source.lists.text() == "Money" and not len(page.canvas.figure.marked)
    app.session.add_to_list("Money", words[4:])
    app.settle()
    assert set(page.result.words) == set(words)


def test_a_deleted_model_is_let_go(app, page):
    name, model = app.session.model.name, weakref.ref(app.session.model)
    app.window.navigation.show_start()
    app.session.change_contents(lambda: app.session.project.remove_model(name))
    app.settle()
    gc.collect()
    assert model() is None
