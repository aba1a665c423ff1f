from PySide6.QtWidgets import QLineEdit

from wvexplorer.corpus.importing.load import corpus_from_texts


def test_a_wrong_lemma_is_corrected_and_the_correction_undone(app):
    app.load(corpus_from_texts(["Uma casa, uma cara e um rio. Uma porta."], language="pt", unit="lemma"))
    panel = app.open("corpus")
    assert next(iter(panel.result.table.rows()))[:4] == ("umar", 3, 1, "uma")

    def fill(dialog):
        table = dialog.focusWidget()
        table.edit(table.currentIndex())
        app.type(dialog.findChild(QLineEdit), "um", enter=False)
        app.click("Correct", dialog)

    app.click_cell(panel.tables[0], 0)
    app.answer(fill)
    app.click("Correct a lemma…")
    app.settle()
    assert next(iter(panel.result.table.rows()))[:4] == ("um", 4, 1, "uma, um")
    assert len(app.session.project.corpus_names) == 1
    app.session.undo.undo()
    app.settle()
    assert app.session.corpus.counts["umar"] == 3
