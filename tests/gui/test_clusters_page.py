from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.toy import TOPICS


def test_a_semantic_field_is_cut_into_lists_and_exported(app, toy_model, tmp_path):
    app.load(toy_model)
    app.session.go("clusters", words=tuple(word for topic in TOPICS.values() for word in topic))
    app.settle()
    page, canvas = app.panel, app.panel.plot.canvas
    assert len(page.result.names) > 3

    area, heights = canvas.drawing.area, page.result.linkage[:, 2]
    start, end = (QPoint(round(area.pixels(at, 0)[0]), 200) for at in (page.result.cut, heights[-3:-1].mean()))
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(canvas.viewport(), end)
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=end)
    app.settle()
    assert page.result.table["cluster"] == (canvas.drawing.clusters()[:36] + 1).tolist()
    app.click("List them all")
    assert sorted(map(sorted, app.session.word_lists.values())) == sorted(map(sorted, TOPICS.values()))
    app.session.undo.undo()
    assert not app.session.word_lists

    (tmp_path / "tree.svg").write_bytes(page.plot.for_report()())
    assert all(f">{word}<" in (tmp_path / "tree.svg").read_text() for word in page.result.words)
    app.type(page.options.controls["clusters"], "2")
    app.settle()
    assert len(page.result.names) == 2
    page.heat_map.click()
    assert canvas.figure.similarities is None


def test_kmeans_opens_the_current_words_cluster(app, toy_model):
    app.load(toy_model)
    page = app.open("kmeans")
    app.type(page.options.controls["clusters"], "4")
    app.settle()
    app.session.set_word("gold")
    assert set(page.members.table["word"]) >= set(TOPICS["money"])
    app.click_cell(page.clusters.table, page.result.cluster_of("river"))
    app.click("Make a list")
    (made,) = app.session.word_lists.values()
    assert "lake" in made
    assert list(made) == page.members.table["word"]
