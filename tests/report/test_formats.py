"""One report, read back from each of its formats by another library."""

import json
import re
import zipfile
from dataclasses import asdict

import docx
import lxml.html
import pybtex.database
import pypdfium2
import pytest
from pybtex.plugin import find_plugin
from PySide6.QtGui import QFontDatabase, QFontInfo, QImage

from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Column, Table
from wvexplorer.figures.export import Printout
from wvexplorer.figures.report import write_report
from wvexplorer.figures.specs import Bars
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import PARTS, Excerpt, Snapshot
from wvexplorer.report.bibliography import WORKS
from wvexplorer.report.text import directed, plain, runs_from_right

pytestmark = pytest.mark.usefixtures("qapp")
NEAR = "administration, responsibility, appropriations, recommendations, communications, circumstances"


def exported(folder, suffix, *results):
    """Each result is the fields of its entry, its tables and its figures."""
    methods = {part: [] for part in PARTS} | {"procedures": ["Words were scored by logDice (Rychlý 2008)."]}
    with Project.scratch() as project:
        entries = []
        for i, (entry, tables, figures) in enumerate(results):
            snapshot = Snapshot("A summary.", ["A caution."], list(map(Excerpt.of, tables)), figures, [], methods, "")
            project.put_bytes(f"report/{i}", json.dumps(asdict(snapshot)).encode())
            entries.append({"id": f"report/{i}", "title": "Ranking", "note": ""} | entry)
        write_report(project, folder / f"r{suffix}", entries)
    return folder / f"r{suffix}"


def pages(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [(page.get_width() > page.get_height(), page.get_textpage().get_text_range()) for page in pdf]


def ranking(rows=60, numbers=8):
    return Table(
        Column("word", [f"word{i}" for i in range(rows)], "word"),
        *(Column(f"score {j}", [-1000.5 - 100 * j - i for i in range(rows)], "number") for j in range(numbers)),
        Column("p_value", [i / 1e6 for i in range(rows)], "number", "p", "Two-sided.", digits=6),
        Column("runs", [None] * rows, "count"),
        *(Column(f"near {j}", [NEAR] * rows) for j in range(2)),
    )


@pytest.fixture(scope="module")
def bars(qapp):
    return Printout(Bars(["river", "lake"], [2, 1], title="Ranking")).render(".svg").content.decode()


@pytest.mark.parametrize("numbers", [8, 25])
def test_a_wide_table_lies_sideways_with_every_word_and_number_whole(tmp_path, numbers):
    table = ranking(numbers=numbers)
    *printed, methods = pages(exported(tmp_path, ".pdf", ({}, [table], [])))
    assert [sideways for sideways, _ in (*printed, methods)] == [True] * len(printed) + [False]
    assert len(printed) <= (3 if numbers == 8 else 6)
    assert all("Table 1" in text and "Word" in text for _, text in printed)
    words = " ".join(text for _, text in printed).split()
    assert all(words.count(column.text(row)) == 1 for column in table.columns[1:-3] for row in range(2, 25))
    assert all(words.count(word) == 50 for word in NEAR.split())
    assert "word25" not in words and "Runs" not in words
    assert all(part in " ".join(words) for part in ("The first 25 of 60 rows.", "< 0.000001", "p: Two-sided."))


def test_a_row_taller_than_a_page_loses_nothing(tmp_path):
    words = [f"w{i}" for i in range(2500)]
    printed = pages(exported(tmp_path, ".pdf", ({}, [Table(Column("text", ["short", " ".join(words)]))], [])))
    assert re.findall(r"w\d+", " ".join(text for _, text in printed)) == words


def test_word_has_styles_fields_header_rows_and_alternative_text(tmp_path, bars):
    small = Table(Column("word", ["river", "lake"]), Column("count", [1200, 3], "count"))
    document = docx.Document(
        exported(tmp_path, ".docx", ({}, [small], [bars]), ({"title": "Wide"}, [ranking(9, 5)], []))
    )

    def styled(name):
        return [each.text for each in document.paragraphs if each.style.name == name]

    assert styled("Heading 1") == ["1. Ranking", "2. Wide", "Methods", "References"]
    assert styled("Caption") == ["Figure 1. Ranking.", "Table 1. Ranking.", "Table 2. Wide."]
    assert [each.split()[:2] for each in document.element.xpath("//w:instrText/text()")] == [
        ["SEQ", kind] for kind in ("Figure", "Table", "Table")
    ]
    assert styled("Bibliography")[0].startswith("Rychlý, P. (2008). A lexicographer-friendly association score. In")
    first, wide = document.tables
    assert [[cell.text for cell in row.cells] for row in first.rows] == [
        ["Word", "Count"],
        ["river", "1,200"],
        ["lake", "3"],
    ]
    assert [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in first.rows] == [True, False, False]
    assert [each.page_width > each.page_height for each in document.sections] == [False, True, False]
    sideways = document.sections[1]
    assert sum(each.width for each in wide.columns) <= sideways.page_width - 2 * sideways.left_margin
    (alternative,) = document.element.xpath("//wp:docPr/@descr")
    assert "river, lake" in alternative


def test_a_figure_keeps_its_width_in_millimetres(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="85mm" height="34mm" viewBox="0 0 500 200"/>'
    (shape,) = docx.Document(exported(tmp_path, ".docx", ({}, [], [svg]))).inline_shapes
    assert (shape.width.mm, shape.height.mm) == pytest.approx((85, 34), abs=0.01)


def test_a_figure_in_word_keeps_its_typeface_and_the_weight_of_its_lines(tmp_path):
    def printed(shapes):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 48">{shapes}</svg>'
        with zipfile.ZipFile(exported(tmp_path, ".docx", ({}, [], [svg]))) as archive:
            return QImage.fromData(archive.read("word/media/image1.png"))

    line = printed('<g stroke="#000" stroke-width="2"><path vector-effect="non-scaling-stroke" d="M48,0 V48"/></g>')
    ink = sum(1 - line.pixelColor(x, 75).lightnessF() for x in range(line.width()))
    assert (line.width(), ink) == (300, pytest.approx(2 * 300 / 96, abs=0.3))
    family = QFontInfo(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)).family()
    listed, alone = (f'<text y="20" font-family="{each}">mill</text>' for each in (f"'{family}', serif", family))
    assert printed(listed) == printed(alone)


def test_chosen_rows_columns_and_captions_decide_what_is_shown(tmp_path, bars):
    choices = {
        "table 1": {"rows": [1, 40], "columns": [0, 9], "caption": "Two words"},
        "figure 1": {"left_out": True},
        "text": {"lines": [0]},
    }
    html = lxml.html.parse(exported(tmp_path, ".html", ({"choices": choices}, [ranking()], [bars]))).getroot()
    assert html.xpath("//td/text()") == ["word1", "0.000001", "word40", "0.000040"]
    assert "Table 1. Two words. A selection of 2 of 60 rows." in html.text_content()
    assert not html.xpath("//img") and "A summary." in html.text_content() and "caution" not in html.text_content()


def test_a_comparison_shows_the_first_rows_of_each_group(tmp_path):
    table = Table(Column("rank", range(1200), "count"), Column("group", ["Austen"] * 700 + ["Brontë"] * 500))
    html = lxml.html.parse(exported(tmp_path, ".html", ({}, [table], []))).getroot()
    assert html.xpath("//td[1]/text()") == [str(i) for i in (*range(12), *range(700, 712))]
    assert "The first for each group: 24 of 1,200 rows." in html.text_content()


def test_users_text_stays_text(tmp_path):
    cells = ["<b>&amp;</b>", "a\x00b\x1b\ud800", "שלום (עולם)", "中文的句子"]
    result = ({"title": "<i>\x07", "note": "مرحبا Word بكم!\nSecond line"}, [Table(Column("<s>", cells))], [])
    expected = [cells[0], "a\ufffdb\ufffd\ufffd", *cells[2:]]

    html = lxml.html.parse(exported(tmp_path, ".html", result)).getroot()
    assert html.xpath("//td/text()") == expected and html.xpath("//h2/text()")[0] == "<i>\ufffd"
    assert html.xpath("//*[@dir='rtl']/text()") == ["مرحبا Word بكم!", cells[2]]

    document = docx.Document(path := exported(tmp_path, ".docx", result))
    assert [cell.text for cell in document.tables[0].columns[0].cells] == ["<s>", *expected]
    assert document.element.xpath("//w:p[w:pPr/w:bidi]/w:r[w:rPr/w:rtl]/w:t/text()") == ["مرحبا ", " بكم!", cells[2]]
    assert b"python-docx" not in zipfile.ZipFile(path).read("docProps/core.xml")

    assert all(text in pages(exported(tmp_path, ".pdf", result))[0][1] for text in ("<s>", cells[0], "Second line"))


def test_our_sentences_run_from_the_left_whatever_they_quote():
    sentence = plain("“שלום” (120 uses)")
    assert not runs_from_right(sentence)
    assert directed(sentence, False) == [("“", False), ("שלום", True), ("”\u200e (120 uses)", False)]


def test_bibtex_holds_what_is_cited(tmp_path):
    (entry,) = pybtex.database.parse_file(exported(tmp_path, ".bib", ({}, [], []))).entries.values()
    assert (entry.type, entry.fields["pages"]) == ("inproceedings", "6--9")
    with pytest.raises(UserError, match=r"\.docx"):
        exported(tmp_path, ".doc", ({}, [], []))


def test_a_bibtex_style_sets_every_work_as_we_list_it():
    source = "\n".join(work.bibtex() for work in WORKS)
    entries = pybtex.database.parse_string(source, "bibtex").entries.values()
    style = find_plugin("pybtex.style.formatting", "unsrt")()  # it refuses an entry that lacks a field
    assert source.isascii()
    for work, entry in zip(WORKS, style.format_entries(entries), strict=True):
        text = entry.text.render_as("text")
        surnames = [name.partition(",")[0] for name in work.authors.split("; ")]
        facts = (work.title[1:], work.year[:4], work.journal, work.booktitle, work.pages, work.arxiv, *surnames)
        assert [fact for fact in facts if fact.replace("’", "'") not in text.replace("\xa0", " ")] == []
