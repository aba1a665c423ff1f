def test_sentences_targets_and_the_other_views(app, toy_model):
    app.load(toy_model)
    page = app.open("inside")
    first = page.result.sentence
    assert page.result.word == app.session.word
    app.click("Another sentence")
    app.settle()
    assert page.result.sentence != first

    app.type(page.sentence, "The king of unheard gold, and a boat")
    app.settle()
    app.click("gold", page)
    app.settle()
    assert app.session.word == "gold"
    assert [word for word, pair, *_ in page.pairs.table.rows() if pair == "true"] == ["king", "of", "and", "a"]
    assert [value > 0 for value in page.changes.canvas.figure.values] == page.result.true.tolist()

    page.view.setCurrentIndex(1)
    app.settle()
    assert page.curve_table.table["word"] == list(toy_model.words)
    page.view.setCurrentIndex(2)
    app.type(page.glove_options.controls["x_max"], "10")
    app.settle()
    assert dict(page.curve_table.table.rows())[10] == 1


def test_imported_vectors_lead_to_training(app, toy_model):
    app.load(toy_model.replace(target=None, context=None))
    app.click("Train a model", app.open("inside"))
    assert app.panel.key == "train"


def test_a_model_of_summed_vectors_still_shows_the_target_vector(app, toy_skipgram):
    app.load(toy_skipgram.with_vectors("sum"))
    step = app.open("inside").result
    assert step.target[0].tolist() == toy_skipgram.target[step.row].tolist()
