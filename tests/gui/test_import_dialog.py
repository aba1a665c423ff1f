import zipfile

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from wvexplorer.gui.shell import opening

BOOK = """Title: The Dairy

*** START OF THE PROJECT GUTENBERG EBOOK THE DAIRY ***

The maid carried the milk across the yard to the café, where the naïve
traveller sat with his crème brûlée and waited for the coach that was to
take him over the hills before the night came down upon the valley.

*** END OF THE PROJECT GUTENBERG EBOOK THE DAIRY ***
Licence boilerplate.
"""
PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><author>Anon</author></titleStmt>
<sourceDesc><bibl><date when="1601"/></bibl></sourceDesc></fileDesc></teiHeader><text><body><p>The Queene
<choice><orig>hath</orig><reg>has</reg></choice> a king<lb break="no"/>dom.<note>Gloss.</note></p></body></text>
</TEI>"""


def drop(app, *paths):
    app.session.go("open_paths", paths=list(paths))
    app.settle()
    return QApplication.activeModalWidget()


def pick(app, choice, text):
    choice.setCurrentIndex(choice.findText(text, Qt.MatchFlag.MatchContains))
    app.settle()


def finish(app, dialog):
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    app.settle()
    assert app.panel.key == "import_account"
    return app.session.corpus


def test_a_zip_of_books_is_previewed_and_accounted_for(app, tmp_path):
    with zipfile.ZipFile(tmp_path / "books.zip", "w") as archive:
        archive.writestr("dairy.txt", BOOK.encode("cp1252"))
        archive.writestr("other.txt", "More milk.".encode("utf-16"))
        archive.writestr("empty.txt", "")
        archive.writestr("__MACOSX/._dairy.txt", b"\0\5\x16\7")
    dialog = drop(app, tmp_path / "books.zip")
    shown = dialog.preview.toPlainText
    assert "naïve · traveller" in shown() and "boilerplate" not in shown()
    assert "One document is" in app.texts(dialog)
    pick(app, dialog.choices["encoding"], "cp1251")
    assert "cafй" in shown()
    pick(app, dialog.choices["encoding"], "Automatic")
    dialog.name.setText("Books")
    corpus = finish(app, dialog)
    assert (corpus.name, corpus.counts["milk"]) == ("Books", 2)
    assert [row[:2] for row in app.panel.result.table.rows()][:2] == [("empty.txt", "skipped"), ("dairy.txt", "read")]


def test_an_unclear_text_column_is_chosen_also_after_a_failed_import(app, tmp_path):
    (tmp_path / "poll.csv").write_text("question;answer\nWhat do you drink now?;I drink warm milk daily.\n")
    dialog = drop(app, tmp_path / "poll.csv")
    app.click("Import", dialog)
    app.settle()
    assert dialog.isVisible() and "choose the text column from" in dialog.message.label.text()
    pick(app, dialog.choices["text_column"], "answer")
    corpus = finish(app, dialog)
    assert "milk" in corpus.counts and "what" not in corpus.counts


def test_a_table_in_german_gets_its_language_and_no_options_for_plain_text(app, tmp_path):
    text = "Wenn wir nicht mit dem Zug fahren können, dann gehen wir eben durch den Wald, denn das ist auch schön."
    (tmp_path / "briefe.tsv").write_text(f"year\ttext\n1901\t{text}\n", "utf-8")
    dialog = drop(app, tmp_path / "briefe.tsv")
    assert "One document is" not in app.texts(dialog)
    assert finish(app, dialog).options.language == "de"


def test_tei_with_variants_a_stop_list_and_a_table_from_files(app, tmp_path):
    files = {
        "play.xml": PLAY,
        "v.txt": "queene -> queen\n",
        "stop.txt": "a\nthe\n",
        "m.csv": "file,genre\nplay,masque\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    dialog = drop(app, tmp_path / "play.xml")
    for act, name in (
        (dialog.tokeniser.lists["variants"].menu().actions()[0].trigger, "v.txt"),
        (dialog.tokeniser.lists["stop_list"].menu().actions()[0].trigger, "stop.txt"),
        (lambda: app.click("Choose…", dialog), "m.csv"),
    ):
        app.answer(tmp_path / name)
        act()
        app.settle()
    assert "queen · has · kingdom\n" in dialog.preview.toPlainText()
    corpus = finish(app, dialog)
    assert sorted(corpus.words) == ["has", "kingdom", "queen"]
    assert (corpus.metadata["year"], corpus.metadata["genre"]) == ([1601], ["masque"])


def test_lemmas_with_parts_of_speech_and_cancelling(app, tmp_path):
    (tmp_path / "a.conllu").write_text(
        "1\tMice\tmouse\tNOUN\t_\t_\t2\tx\t_\t_\n2\tran\trun\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    dialog = drop(app, tmp_path / "a.conllu")
    pick(app, dialog.tokeniser.form.controls["unit"], "part of speech")
    assert "mouse_NOUN · run_VERB" in dialog.preview.toPlainText()
    app.click("Cancel", dialog)
    app.settle()
    assert not app.session.project.corpus_names


def test_a_large_file_of_vectors_offers_its_first_words(app, tmp_path, monkeypatch):
    def two(dialog):
        app.click("Only the first", dialog)
        dialog.findChild(QSpinBox).setValue(2)
        app.click("Open", dialog)

    (tmp_path / "big.vec").write_text("3 2\none 1.0 0.5\ntwo 0.5 1.0\nthree 1.0 1.0\n")
    monkeypatch.setattr(opening, "LARGE_VECTORS", 10)
    app.answer(two)
    drop(app, tmp_path / "big.vec")
    assert list(app.session.model.words) == ["one", "two"]


def test_what_is_not_running_text_stops_the_import_until_the_user_decides(app, tmp_path):
    (tmp_path / "a.txt").write_text("The milk was warm. " * 2000)  # so that the preview does not reach the other
    (tmp_path / "b.txt").write_text("The cafÃ© didnâ€™t open.", "utf-8")
    dialog = drop(app, tmp_path / "a.txt", tmp_path / "b.txt")
    app.click("Import", dialog)
    app.settle()
    said = dialog.message.label.text()
    assert dialog.isVisible() and "cafÃ©" in said and "--" not in said and not app.session.project.corpus_names
    assert app.button("Leave such files out", dialog) and app.button("Read them as they are", dialog)
    app.click("Repair the letters", dialog)
    app.settle()
    assert dialog.reading.controls["repair_letters"].isVisible()
    assert finish(app, dialog).counts["café"] == 1
