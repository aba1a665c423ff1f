"""What is on screen never passes for the answer to another question."""

import threading

from wvexplorer.analysis.neighbours import nearest


def test_a_result_is_veiled_while_its_successor_is_slow(app, toy_model, monkeypatch):
    app.load(toy_model)
    panel, go_on, real = app.open("neighbours"), threading.Event(), nearest.nearest_words
    monkeypatch.setattr(nearest, "nearest_words", lambda *args: go_on.wait(30) and real(*args))
    assert not panel.veil.isVisible()
    app.session.set_word("river")
    app.until(panel.veil.isVisible, 10)
    assert panel.veil.geometry().contains(panel.stack.rect()) and "river" not in panel.title.text()
    go_on.set()
    app.settle()
    assert not panel.veil.isVisible() and "river" in panel.title.text()


def test_other_texts_bring_the_offer_to_train(app, toy, toy_model):
    app.load(toy_model)
    panel = app.open("neighbours")
    app.load(toy.select([0, 1, 2], "Few"))
    assert panel.result is None
    app.click("Train a model", panel)
    assert app.panel.key == "train"


def test_one_click_gives_the_pure_cosine(app, toy_model):
    app.load(toy_model)
    panel = app.open("neighbours")
    assert "weighted" in panel.result.table.names
    app.click("Pure cosine", panel)
    app.settle()
    assert panel.result.table["word"] == [word for word, _ in toy_model.most_similar(app.session.word, topn=20)]
