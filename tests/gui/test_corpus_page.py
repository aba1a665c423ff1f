from PySide6.QtWidgets import QLineEdit


def trigger(menu, text):
    next(action for action in menu.actions() if action.text() == text).trigger()


def test_sizes_search_and_the_way_to_the_lines(app, toy):
    app.load(toy)
    panel = app.open("corpus")
    assert [each.text() for each in panel.sizes.values()] == ["60", "24,000", "43", "0"]
    app.type(panel.tables[0].filter, "riv", enter=False)
    app.settle()
    app.click_cell(panel.tables[0], 0, double=True)
    app.settle()
    assert app.panel.result.title == "Concordance of “river”"


def test_options_preview_and_then_make_a_new_view(app, toy):
    app.load(toy)
    panel, before = app.open("tokenising"), app.session.corpus
    assert not panel.apply.isEnabled() and " the · " in panel.preview.toPlainText()
    panel.form.lists["variants"].value = ("nonsense",)
    app.click("Drop stop words")
    app.settle()
    assert "not a pair" in panel.message.label.text()
    app.click("Reset")
    app.settle()
    app.click("Drop stop words")
    app.settle()
    assert " the · " not in panel.preview.toPlainText()
    app.click("Apply")
    app.settle()
    after = app.session.corpus
    assert app.session.project.corpus_names == ["Toy", "Toy (drop stop words)"]
    assert after.store == before.store and "the" not in after.counts and "the" in before.counts


def test_a_subcorpus_is_made_renamed_and_deleted(app, toy):
    app.load(toy)
    panel = app.open("documents")
    panel.receive(where={"party": ["Right"], "year": {"from": 1900, "to": 1909}})
    app.settle()
    app.click_cell(panel.table, 0)
    assert panel.reader.text.toPlainText() == toy.document_text(1)
    app.answer("OK")
    app.click("Make a subcorpus…")
    app.settle()
    assert app.session.corpus.name == "Toy (Right; year 1900–1909)"
    assert app.session.corpus.metadata["year"] == [1901, 1903, 1905, 1907, 1909]

    app.answer(lambda dialog: app.type(dialog.findChild(QLineEdit), "Early"))
    trigger(panel.corpus_menu, "Rename…")
    app.settle()
    assert panel.title.text() == "Documents of “Early”"
    app.answer("Delete")
    trigger(panel.corpus_menu, "Delete…")
    app.settle()
    assert app.session.project.corpus_names == ["Toy"] and len(panel.result.table) == 60
