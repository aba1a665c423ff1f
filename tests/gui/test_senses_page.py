import csv
import shutil

from PySide6.QtWidgets import QLineEdit, QMenu

from tests.analysis.senses.test_scoring import write_wic
from tests.analysis.senses.test_senses import topic
from tests.analysis.senses.tiny import tiny_elmo
from tests.gui.reproducing import copied_python, reported
from wvexplorer import Project
from wvexplorer.analysis.senses.encoders.hub import Download
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.gui.panels import encoder_box


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return answer


def pick(app, menu, text):
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == text).trigger()
    app.settle()


def choose(app, box, text):
    box.setCurrentIndex(box.findText(text))
    app.settle()


def opened(app, toy_model):
    app.load(toy_model)
    app.session.set_word("bank")
    return app.open("senses")


def test_read_name_correct_chart_and_export(app, toy_model, tmp_path):
    panel = opened(app, toy_model)
    assert panel.result.names == ["Unsorted"]
    assert not panel.rename.isEnabled()
    panel.plot.canvas.clicked.emit(200)
    assert panel.result.uses[200].text in panel.sentence.toPlainText()
    choose(app, panel.number, "4")

    app.click_cell(panel.overview, 0)
    app.answer(typing("<b>water"))
    app.click("Rename…")
    app.settle()
    assert "<b>water" in panel.sentence.toPlainText()
    app.click_cell(panel.overview, 3)
    pick(app, panel.merge.menu(), "Sense 2")
    panel.plot.canvas.lassoed.emit([0, 1, 499])
    app.answer(typing("odd"))
    pick(app, panel.move_to.menu(), "New sense…")
    assert panel.result.names == ["<b>water", "Sense 2", "Sense 3", "odd"]
    assert panel.result.overview["uses"][-1] == 3
    assert copied_python(app, tmp_path).names == panel.result.names

    app.click("Sort afresh")
    app.settle()
    assert panel.result.names[0] == "Sense 1"
    for _ in range(2):
        app.session.undo.undo()
        app.settle()
    assert panel.result.names == ["<b>water", "Sense 2", "Sense 3"]

    menu = QMenu(panel)
    panel.add_exports(menu)
    app.answer(tmp_path / "lines.csv")
    pick(app, menu, "Table of lines…")
    rows = list(csv.DictReader((tmp_path / "lines.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["sense"], len(rows[0]["year"])) == (500, "<b>water", 4)

    shares = app.open("sense_shares")
    assert [each.name for each in shares.plot.canvas.figure.series] == panel.result.names
    app.click_cell(shares.shares, 1)
    assert shares.lines.table["sense"] == ["Sense 2"] * shares.result.table["uses"][1]


def teach(app, panel, lines):
    """Sort so many lines by their topic, without waiting between the keys."""
    for _ in range(lines):
        name, names = topic(panel.sentence.toPlainText()), list(panel.asked_about.sorting or ())
        if name not in names:
            app.answer(typing(name))
        app.keys(str(names.index(name) + 1) if name in names else "N")
    app.settle()


def test_teach_by_keys_then_study_every_use_by_sense(app, toy, toy_model, tmp_path):
    opened(app, toy_model)
    panel = app.open("teach_senses")
    teach(app, panel, 12)
    assert sum(map(len, panel.asked_about.sorting.values())) == 12
    assert "accuracy is unknown" in panel.summary.text()
    last = panel.sentence.toPlainText()
    teach(app, panel, 1)
    app.session.undo.undo()
    app.settle()
    assert panel.sentence.toPlainText() == last
    app.keys("S")
    assert panel.sentence.toPlainText() != last
    teach(app, panel, 30)
    assert "About 100% are right" in panel.summary.text()
    assert panel.result.table["sense"] == [topic(use.text) for use in panel.result.uses]
    assert copied_python(app, tmp_path).summary == panel.result.summary

    first = app.open("senses")
    app.click_cell(first.overview, 0)
    app.answer(typing("mine"))
    app.click("Rename…")
    app.settle()
    assert (first.result.confidence == 1).sum() == 42  # the others still follow

    every = app.open("sense_lines")
    assert sum(every.result.overview["uses"]) == toy.counts["bank"] > 500
    app.click_cell(every.senses, 1)
    name, size, _ = list(every.result.overview.rows())[1]
    app.click("Frequency", every)
    app.settle()
    assert sum(app.panel.result.table["count"]) == size
    assert f"{size:,} uses of “bank” as “{name}”" in app.open("collocates").result.summary
    lines = app.open("concordance")
    assert {topic(lines.result.sentence(row)[0]) for row in range(size)} == {name}
    assert len(copied_python(app, tmp_path).table) == size
    app.session.undo.undo()
    app.settle()
    assert len(lines.result.table) == toy.counts["bank"]


def test_a_project_keeps_senses_and_vectors_even_without_the_encoder(app, toy_model, tmp_path):
    tiny_elmo(tmp_path / "elmo")
    panel = opened(app, toy_model)
    app.answer(tmp_path / "elmo")
    choose(app, panel.encoder.choice, "A folder (BERT or ELMo)…")
    assert "ELMo" in panel.summary.text()
    app.click_cell(panel.overview, 0)
    app.answer(typing("mine"))
    app.click("Rename…")
    app.settle()
    before = list(panel.result.table.rows())
    app.session.project.save_as(tmp_path / "project")
    app.session.switch_to(Project.scratch())
    app.settle()
    shutil.rmtree(tmp_path / "elmo")
    app.session.switch_to(Project.open(tmp_path / "project"))
    app.settle()
    assert list(app.open("senses").result.table.rows()) == before
    assert panel.encoder.choice.currentText() == "elmo"


def test_nothing_is_downloaded_until_the_user_agrees(app, toy_model, monkeypatch):
    fetched, asked = [], []
    monkeypatch.setattr(encoder_box, "missing_download", lambda name, _: Download(name, {"weights": 268_000_000}))
    monkeypatch.setattr(encoder_box, "download_encoder", lambda download, _: fetched.append(download.name))
    box = app.open("encoders").encoder
    app.answer(lambda dialog: (asked.append(dialog.text()), dialog.reject()))
    choose(app, box.choice, "DistilBERT (English)")
    assert "268 MB" in asked[0]
    assert (fetched, box.choice.currentText()) == ([], "Averaged word vectors")
    app.answer("Download")
    choose(app, box.choice, "DistilBERT (English)")
    assert fetched == [box.value] == [box.choice.value] == ["distilbert/distilbert-base-uncased"]


def test_two_sentences_and_scores(app, toy_model, tmp_path):
    app.load(toy_model)
    panel = app.open("two_sentences")
    app.type(panel.first, "River bank fish.")
    for sentence, alike in (("Lake bank boat.", True), ("Bank loan debt.", False)):
        app.type(panel.second, sentence)
        app.settle()
        assert (panel.result.table["cosine"][1] > 0.5) == alike

    panel = app.open("encoders")
    app.answer(write_wic(tmp_path, "dev"))
    app.click("Choose STS or WiC files…")
    app.settle()
    assert panel.tables[0].table["score"] == [1]
    for file in tmp_path.glob("dev.*"):
        file.unlink()
    panel.ask_again()
    app.settle()
    assert panel.result.table["score"] == [1]
    assert "(Pilehvar and Camacho-Collados 2019)" in reported(app, tmp_path)


def test_without_a_model_a_quick_one_is_trained(app, toy):
    app.load(toy)
    app.session.set_word("bank")
    assert "Quick model" in app.open("senses").result.summary


def test_a_group_without_the_word_has_no_bars(app):
    texts = {"a": "river fish boat. " * 9, "b": "river bank fish. loan bank debt. " * 9}
    app.load(corpus_from_texts(texts, {"kind": ["none", "with"]}))
    app.session.set_word("bank")
    panel = app.open("sense_shares")
    assert set(panel.plot.canvas.figure.labels) == {"with"}
    panel.plot.canvas.clicked.emit(0)
    assert [panel.result.table["group"][row] for row in panel.shares.selected_rows()] == ["with"]
