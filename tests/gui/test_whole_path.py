"""The main job, click by click, from the start page to a model that is saved and opened again."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest


def test_from_the_sample_to_a_saved_model(app, tmp_path):
    session = app.session
    app.click("Try the sample")
    app.until(lambda: app.panel and app.panel.key == "train" and app.panel.plots[0].canvas.figure)
    app.until(lambda: app.panel.key == "neighbours")
    app.type(app.window.top_bar.word, "army")
    app.settle()
    neighbours = list(app.panel.result.table["word"])
    assert "navy" in neighbours[:10]
    app.click_cell(app.panel.tables[0], neighbours.index("navy"), app.panel.result.table.names.index("word"))
    assert session.word == "navy"

    words = app.open("corpus").result.table
    assert words["word"][0] == "the" and f"{session.corpus.n_tokens:,}" in " ".join(app.texts(app.panel))

    (curve,) = app.open("train").result.curves
    assert [view.points[-1][1] < view.points[0][1] for view in curve.by_view()] == [True] * 4

    page = app.open("analogies")
    for box, word in zip(page.terms, ("he", "his", "they"), strict=True):
        app.type(box, word)
    app.settle()
    assert "their" in list(page.result.table["word"])[:3]

    assert app.open("matrices").is_answered

    page = app.open("map", wait=False)
    method = page.controls["options"].controls["method"]
    QTest.keyClicks(method, "PCA")  # which cancels UMAP
    app.settle()
    page.canvas.grab()
    x, y = page.canvas.drawing.pixels()
    outermost = int(np.argmax(x))
    QTest.mouseClick(
        page.canvas.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(round(x[outermost]), round(y[outermost]))
    )
    word = page.result.words[outermost]
    assert session.word == app.window.top_bar.word.text() == word
    assert word in app.open("neighbours").title.text()
    assert word in app.open("concordance").title.text()

    trained = session.model
    app.answer(tmp_path / "speeches")
    app.menu("Model", "Save or export…")
    app.settle()
    app.answer("Discard them")
    app.menu("File", "New project")
    app.until(lambda: app.panel is None)
    app.answer(tmp_path / "speeches.wvx")
    app.click("Open vectors…")
    app.until(lambda: app.panel)
    app.type(app.window.top_bar.word, "army")
    app.settle()
    assert np.array_equal(session.model.vectors, trained.vectors)
    assert list(app.panel.result.table["word"]) == neighbours
