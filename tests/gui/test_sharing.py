"""Every result goes into the report, and can be copied as lines that give the same numbers."""

import base64
import shlex

import lxml.html
import pypdfium2
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import wvexplorer as wv
from tests.gui.answering import answered
from tests.gui.reproducing import as_csv, copied_python
from wvexplorer.base.call import Call
from wvexplorer.base.progress import Progress
from wvexplorer.cli.main import main
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.figures.report import write_report
from wvexplorer.gui.pages import PLACES
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import read_snapshot, report_contents
from wvexplorer.report.snapshot import keep_snapshot


def copied_lines_give_the_result_in_view(app, capsys):
    shown = as_csv(copied_python(app).table)
    app.menu("Edit", "Copy as a command")
    copied = QGuiApplication.clipboard().text()
    if not copied.startswith("import"):
        capsys.readouterr()
        _, command, *rest = shlex.split(copied)
        assert main([command, "--format", "csv", *rest]) == 0
        assert capsys.readouterr().out.splitlines() == shown, copied
    return copied


@pytest.fixture
def saved(app, toy_model, tmp_path):
    app.load(toy_model)
    app.session.add_to_list("waters", ("river", "lake", "sea"))
    app.answer(tmp_path / "my work")
    app.menu("File", "Save project")
    app.settle()
    return tmp_path / "my work"


@pytest.mark.parametrize("key", [key for key in PLACES if key not in ("train", "report")])
def test_every_result_can_be_reproduced_and_reported(app, saved, key, capsys):
    panel = answered(app, key, saved.parent)
    copied_lines_give_the_result_in_view(app, capsys)
    app.menu("Edit", "Add to report")
    app.settle()
    assert app.open("report").result.table["result"] == [panel.result.title]


def test_a_page_without_a_result_has_nothing_to_report(app):
    app.open("neighbours")
    app.menu("Edit", "Add to report")
    assert app.problems() == ["There is no result in view; open a page that shows one."]


def test_the_train_pages_lines_train_the_same_models(app, saved, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app.open("train").receive(settings={"window": "2, 3", "epochs": 2})
    app.settle()
    expected = wv.train(toy, window=3, epochs=2).vectors
    app.menu("Edit", "Copy as Python")
    exec(QGuiApplication.clipboard().text(), names := {})
    names["project"].close()
    assert (wv.load_vectors("model-2.wvx").vectors == expected).all()
    app.menu("Edit", "Copy as a command")
    _, second = QGuiApplication.clipboard().text().replace("model-2", "again").splitlines()
    assert main(shlex.split(second)[1:]) == 0
    assert (wv.load_vectors("again.wvx").vectors == expected).all()
    app.menu("Edit", "Add to report")
    app.settle()
    assert app.open("report").result.table["result"] == ["Train on “Toy”"]


def test_changed_options_reach_both_kinds_of_lines(app, saved, capsys):
    panel = app.open("analogies")
    app.session.go(
        "analogies", form="sum", sum="-man + king + woman", options={"method": "mul", "n": 3, "with_inputs": True}
    )
    app.settle()
    assert len(panel.result.table) == 3
    assert "--method=mul -n=3 --with-inputs" in copied_lines_give_the_result_in_view(app, capsys)


def test_the_report_has_figures_tables_notes_and_methods(app, saved, toy, tmp_path):
    app.open("analogies")
    app.menu("Edit", "Add to report")
    app.settle()
    page = app.open("report")
    QTest.keyClicks(page.note, "<b>My note</b> & more")
    app.click("Remove")
    app.settle()
    assert page.result is None
    app.session.undo.undo()
    app.settle()

    app.answer(tmp_path / "report.html")
    page.export_button.menu().aboutToShow.emit()
    page.export_button.menu().actions()[0].trigger()
    app.settle()
    html = lxml.html.parse(tmp_path / "report.html").getroot()
    (source,) = html.xpath("//@src | //@href")
    assert b"woman" in base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"))
    assert len(html.xpath("//tr")) == 11 and not html.xpath("//b | //script")

    assert main(["report", str(saved), "-o", str(tmp_path / "report.pdf")]) == 0
    with pypdfium2.PdfDocument(tmp_path / "report.pdf") as pdf:
        printed = " ".join(" ".join(each.get_textpage().get_text_range() for each in pdf).split())
        first = pdf[0].get_textpage().get_text_range()
    assert first.count("woman") > html.body.text_content().count("woman")  # the figure's labels are text
    for text in (html.text_content(), printed):
        for fact in (
            "<b>My note</b> & more",
            toy.hash,
            "24,000 tokens",
            "a window of 4 words",
            "random seed 1",
            "numba",
            "(Mikolov et al. 2013)",
            "Mikolov, T., Chen, K., Corrado, G. and Dean, J. (2013)",
            "cosine × uses / (uses + 5)",
        ):
            assert fact in text


def test_an_arabic_concordance_is_reported_in_reading_order(app):
    app.load(corpus_from_texts(["الإنسان يحب السلام"]))
    app.session.set_word("يحب")
    app.open("concordance")
    app.menu("Edit", "Add to report")
    app.settle()
    (entry,) = app.session.recall("report")
    table = read_snapshot(app.session.project, entry).tables[0]
    assert [cell.strip() for cell in table.rows[0][:3]] == ["السلام", "يحب", "الإنسان"]
    assert table.alignments[:3] == ["right", "centre", "left"]

    app.session.project.put_bytes(entry["id"], b"{")
    assert "is damaged" in app.open("report").preview.toPlainText()


def test_outlines_in_a_pdf_report_are_not_thickened(qapp, tmp_path):
    bar = '<g fill="#ff0000" stroke="none" transform="scale(1)"><path d="M10,10 h200 v2 h-200 z"/></g>'
    figure = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 30">{bar}</svg>'.encode()
    call = Call(report_contents, ["bar"])
    with Project.scratch() as project:
        entry = keep_snapshot(project, call, call.run(Progress()), [], [figure])
        write_report(project, tmp_path / "r.pdf", [entry])
    with pypdfium2.PdfDocument(tmp_path / "r.pdf") as pdf:
        paths = [each.get_bounds() for each in pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    assert [top - bottom for _, bottom, _, top in paths] == [pytest.approx(1.5, abs=0.1)]  # points


def test_a_removed_result_is_deleted_once_undo_cannot_bring_it_back(app, saved):
    app.open("analogies")
    for _ in range(2):
        app.menu("Edit", "Add to report")
        app.settle()
    app.open("report")
    app.click("Remove")
    app.settle()
    assert len(app.session.project.kept_keys("report/")) == 2
    app.session.switch_to(Project.open(saved))
    app.settle()
    assert app.session.project.kept_keys("report/") == [entry["id"] for entry in app.open("report").entries]


def test_an_empty_report_is_explained(tmp_path, capsys):
    with Project.scratch() as project:
        project.save_as(tmp_path / "p")
    assert main(["report", str(tmp_path / "p"), "-o", str(tmp_path / "r.html")]) == 1
    assert "Add to report" in capsys.readouterr().err
