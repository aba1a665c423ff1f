"""Figures as a journal's production editor would check them. PDFium and an XML parser measure the files."""

import ctypes
import itertools
import struct
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontDatabase, QImage

import wvexplorer as wv
from wvexplorer.base.errors import UserError
from wvexplorer.cli.main import main
from wvexplorer.figures.export import Printout
from wvexplorer.figures.specs import Bars, HeatMap, Lines, Scatter, Series, Strips, View
from wvexplorer.figures.style import FigureStyle

pytestmark = pytest.mark.usefixtures("qapp")
MM = 72 / 25.4
POINTS, WORDS = np.random.default_rng(0).normal(size=(3000, 2)), [f"w{i}" for i in range(3000)]


def render(figure, suffix=".svg", labels=None, **style):
    return Printout(figure, FigureStyle(**style), labels=labels or {}).render(suffix)


def texts(proof):
    return [each.text for each in ElementTree.fromstring(proof.content).findall(".//{*}text")]


def greys(proof):
    image = QImage.fromData(proof.content).convertToFormat(QImage.Format.Format_Grayscale8)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)[:, : image.width()].copy()


def letters(page):
    """The size in points and the box of each."""
    text, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
    for index in (index for index in range(text.count_chars()) if text.get_text_range(index, 1).strip()):
        pypdfium2.raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
        yield pypdfium2.raw.FPDFText_GetFontSize(text, index) * np.hypot(matrix.a, matrix.b), text.get_charbox(index)


def test_files_have_the_stated_size_and_so_has_their_text(make):
    figure, style = make(12), {"width_mm": 85, "height_mm": 110.5, "font_size": 7, "dpi": 150}
    with pypdfium2.PdfDocument(render(figure, ".pdf", **style).content) as pdf:
        assert pdf[0].get_size() == pytest.approx((85 * MM, 110.5 * MM), abs=0.002)
        sizes, boxes = map(np.array, zip(*letters(pdf[0]), strict=True))
    assert sizes == pytest.approx(7, abs=0.01)
    assert boxes.min() > 0 and (boxes[:, 2:] < (85 * MM, 110.5 * MM)).all()

    svg = ElementTree.fromstring(render(figure, **style).content)
    assert (svg.get("width"), svg.get("height")) == ("85mm", "110.5mm")
    (size,) = {float(each.get("font-size")) for each in svg.findall(".//{*}text")}
    assert size * 85 * MM / float(svg.get("viewBox").split()[2]) == pytest.approx(7, abs=0.01)

    png = render(figure, ".png", **style).content
    assert struct.unpack_from(">II", png, png.index(b"IHDR") + 4) == (502, 653)
    assert struct.unpack_from(">IIB", png, png.index(b"pHYs") + 4) == (5906, 5906, 1)


def test_a_pdf_shows_what_the_preview_does(make):
    style = {"width_mm": 127, "height_mm": 101.6, "dpi": 300, "greyscale": True}
    png = greys(render(make(12), ".png", **style))
    with pypdfium2.PdfDocument(render(make(12), ".pdf", **style).content) as pdf:
        drawn = pdf[0].render(300 / 72).to_numpy()[:1200, :1500, 0]
    coarse = [each.reshape(20, 60, 25, 60).mean(axis=(1, 3)) for each in (png, drawn)]
    assert abs(coarse[0] - coarse[1]).max() < 30


def test_greyscale_has_no_colour(make):
    with pypdfium2.PdfDocument(render(make(12), ".pdf", greyscale=True).content) as pdf:
        assert not np.ptp(pdf[0].render().to_numpy()[..., :3], axis=2).any()
    svg = ElementTree.fromstring(render(make(12), greyscale=True).content)
    colours = {value for each in svg.iter() for name in ("fill", "stroke") if (value := each.get(name, ""))[:1] == "#"}
    assert colours and all(each[1:3] == each[3:5] == each[5:] for each in colours)


@pytest.mark.parametrize(
    "figure",
    [
        lambda group: Bars(["a"], [1], groups=[group]),
        lambda group: Scatter(np.zeros((1, 2)), groups=[group]),
        lambda group: Lines([*[Series("", [], [])] * group, Series("", [0, 1], [0, 1], markers=True)]),
    ],
)
def test_groups_differ_in_greyscale(figure):
    pictures = [greys(render(figure(g), ".png", width_mm=40, dpi=150, greyscale=True)).astype(int) for g in range(7)]
    assert all((abs(a - b) > 50).sum() > 15 for a, b in itertools.combinations(pictures, 2))


def test_negative_cells_are_hatched_and_as_dark_as_positive_ones():
    picture = greys(render(HeatMap(np.array([[-1.0, 1.0]]), [""], ["", ""]), ".png", width_mm=60, greyscale=True))
    negative, positive = picture[-80:-30, 80:130], picture[-80:-30, -100:-50]
    assert np.ptp(positive) == 0 and np.ptp(negative) > 100 and np.median(negative) == positive[0, 0]


@pytest.mark.parametrize(
    "figure",
    [
        Bars(["a", "b"], [1, 2]),
        Bars(["a", "b"], [-1, -2]),
        HeatMap(np.array([[1.0, 2]]), ["a"], ["b", "c"]),
        Strips(["a"], np.array([0]), np.array([0.5])),
        Scatter(POINTS[:200] * (6, 1)),
        Scatter(POINTS[:200] * (1, 6)),
        Scatter(np.c_[POINTS[:200], POINTS[200:400, 0]]),
    ],
)
def test_no_side_is_left_blank(figure):
    far_out = View([(-50, 50), (-50, 50)])
    for view in (View(), far_out):
        inked = greys(Printout(figure, FigureStyle(dpi=72), view).render(".png")) < 250
        assert all(np.ptp(np.flatnonzero(inked.any(axis))) > 0.75 * inked.shape[1 - axis] for axis in (0, 1))


def test_long_text_wraps_and_can_be_replaced_or_removed():
    long = "a rather long name that needs two lines"
    figure = Bars([long], [1], groups=[0], group_names=[f"{long} {long}"], title="Old", x_label=f"{long} {long}")
    proof = render(figure, width_mm=85)
    assert " ".join(texts(proof)).count(long) == 5 and not proof.notes
    edited = texts(render(figure, title="New", x_label=""))
    assert "New" in edited and "Old" not in edited and " ".join(edited).count(long) == 3


def test_what_did_not_fit_is_told_to_the_author_and_not_printed():
    proof = render(Scatter(np.zeros((60, 2)), WORDS[:60]), width_mm=85)
    assert set(texts(proof)) < set(WORDS)
    assert proof.notes[0].startswith(f"{60 - len(texts(proof))} labels did not fit")
    assert "Not every row" in render(Bars(WORDS[:60], np.arange(60)), height_mm=60).notes[0]
    wide = render(HeatMap(np.ones((1, 70)), ["a"], WORDS[:70]))
    assert set(WORDS[:70]) < set(texts(wide)) and not wide.notes


def test_crowded_labels_move_out_without_overlapping():
    proof = render(Scatter(np.r_[POINTS[:12] / 30, [[-1, -1], [1, 1]]], WORDS[:14]), width_mm=85)
    assert set(proof.labels) == set(WORDS[:14])
    assert not any(QRectF(*a).intersects(QRectF(*b)) for a, b in itertools.combinations(proof.labels.values(), 2))


def test_labels_are_pinned_hidden_and_moved_by_word():
    plain = render(Scatter(POINTS, WORDS), ".png", dpi=72)
    assert "w0" in plain.labels and not {"w2998", "w2999"} & set(plain.labels)
    for order in (slice(None), slice(None, None, -1)):
        figure = Scatter(POINTS[order], WORDS[order])
        proof = render(figure, ".png", {"w2998": (40, -30)}, dpi=72, pin=("w2999", "nowhere"), hide=("w0",))
        assert "w2999" in proof.labels and "w0" not in proof.labels and "nowhere" in proof.notes[0]
        middle = QRectF(*proof.labels["w2998"]).center()
        assert (middle.x(), middle.y()) - proof.places[proof.words.index("w2998")] == pytest.approx((40, -30))


def test_a_moved_label_has_a_leader_and_stays_on_the_page():
    figure = Scatter(np.array([[0, 0], [1, 1.0]]), ["a", "a"])
    proof = render(figure, ".png", {"a": (80, 0), "a (2)": (900, -900)}, dpi=144)
    x, y = (2 * proof.places[0]).round().astype(int)
    assert (greys(proof)[y - 1 : y + 2, x + 20 : x + 130].min(axis=0) < 200).all()
    assert QRectF(0, 0, *proof.size).contains(QRectF(*proof.labels["a (2)"]))


def test_names_that_would_bury_a_small_map_go_into_the_legend():
    names = [f"three words, here {i}" for i in range(14)]
    figure = Scatter(POINTS, WORDS, np.digitize(POINTS[:, 0], np.linspace(-2, 2, 13)), names, name_groups=True)
    assert set(names) & set(texts(render(figure)))
    assert set(names) < {text.partition(": ")[2] for text in texts(render(figure, width_mm=85))}
    near = Printout(figure, FigureStyle(width_mm=85), View([(0.1, 0.2), (-0.5, 0.5)])).render(".svg")
    assert [text for text in texts(near) if "three" in text] == [names[7]]


def test_the_typeface_is_used_or_refused():
    family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    family = next(filter(QFontDatabase.isFixedPitch, QFontDatabase.families()), family)
    assert f"'{family}'".encode() in render(Bars(["a"], [1]), typeface=family.lower()).content
    with pytest.raises(UserError, match="not installed"):
        render(Bars(["a"], [1]), typeface="No Such Sans")


def test_impossible_sizes_are_refused():
    with pytest.raises(UserError, match="no room"):
        render(Bars(["a"], [1], title="word " * 40), width_mm=40, height_mm=20)
    with pytest.raises(UserError, match="lower the resolution"):
        render(Bars(["a"], [1]), ".png", width_mm=1000, height_mm=1000, dpi=2400)


def test_the_command_and_python_write_the_same_figure(toy_model, tmp_path, capsys):
    toy_model.save(model := tmp_path / "toy.wvx")
    command = ["neighbours", str(model), "river", "--width-mm", "85", "--greyscale", "--title", "", "--hide", "river"]
    assert main([*command, "-o", str(tmp_path / "a.svg")]) == 0
    result = wv.neighbours(wv.load_vectors(model), "river")
    assert wv.save_figure(result, tmp_path / "b.svg", width_mm=85, greyscale=True, title="", hide="river") == []
    svg = (tmp_path / "a.svg").read_bytes()
    assert svg == (tmp_path / "b.svg").read_bytes() and b'width="85mm"' in svg and b">river<" not in svg

    assert main(command) == 1 and "add -o" in capsys.readouterr().err
    for wrong, message in (({"widht_mm": 85}, "try width_mm"), ({"moved": {"lake": "up"}}, "two numbers")):
        with pytest.raises(UserError, match=message):
            wv.save_figure(result, tmp_path / "c.svg", **wrong)
    with pytest.raises(UserError, match="no figure"):
        wv.save_figure(toy_model, tmp_path / "c.svg")


@pytest.mark.parametrize("count", [0, 1])
def test_next_to_nothing_can_be_printed(make, count):
    assert "A &amp; <i>" in texts(render(make(count), greyscale=True))
