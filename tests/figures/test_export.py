import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PySide6.QtGui import QColor, QImage, QPalette

from wvexplorer.base.errors import UserError
from wvexplorer.figures.export import Printout
from wvexplorer.figures.specs import HeatMap, Scatter
from wvexplorer.figures.style import FigureStyle

SVG = "{http://www.w3.org/2000/svg}"
pytestmark = pytest.mark.usefixtures("qapp")


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + "text")]


def as_svg(figure):
    return Printout(figure).render(".svg").content


def as_viewed(canvas):
    return Printout(canvas.figure, view=canvas.drawing.view)


def test_every_format_holds_the_figure_and_its_text_as_written(make, tmp_path):
    for name in ("a.PNG", "a.svg", "a.pdf"):
        Printout(make(12), FigureStyle(width_mm=170)).save(tmp_path / name)
    assert sorted(os.listdir(tmp_path)) == ["a.PNG", "a.pdf", "a.svg"]
    image = QImage(str(tmp_path / "a.PNG"))
    assert image.width() > 2000
    assert round(image.dotsPerMeterX() * 0.0254) == 300
    svg = (tmp_path / "a.svg").read_bytes()
    assert {"<b>", "A &amp; <i>"} <= set(texts(svg))
    assert b"<image" not in svg
    stroked = [each for group in ElementTree.fromstring(svg).findall(".//{*}g[@stroke-width]") for each in group]
    assert stroked and all(each.get("vector-effect") != "non-scaling-stroke" for each in stroked)
    assert all(
        text.get("font-family").endswith("sans-serif") for text in ElementTree.fromstring(svg).iter(SVG + "text")
    )
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        assert len(pdf) == 1
        assert "<b>" in "".join(pdf[0].get_textpage().get_text_range().split())
        assert not list(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_every_point_is_a_vector():
    svg = as_svg(Scatter(np.random.default_rng(0).normal(size=(6000, 2))))
    assert svg.count(b"<circle") + svg.count(b"<ellipse") == 6000


@pytest.mark.parametrize("word", ["حرية", "שלום", "自由"])
def test_other_scripts_are_outlined_and_searchable(word):
    plain, other = (as_svg(Scatter(np.zeros((1, 2)), [label])) for label in ("word", word))
    assert other.count(b"<path") == plain.count(b"<path") + 1
    assert texts(other) == [word]
    plain, other = (as_svg(HeatMap(np.eye(1), [label], [label])) for label in ("word", word))
    assert other.count(b"<path") == plain.count(b"<path") + 2


def test_a_canvas_exports_its_view_on_white(canvas, tmp_path):
    canvas.setPalette(QPalette(QColor("black")))
    canvas.show_figure(Scatter(np.c_[np.arange(1000), np.zeros(1000)], [f"w{i}" for i in range(1000)]))
    assert "w0" in texts(as_viewed(canvas).render(".svg").content)
    canvas.focus_on(900)
    shown = texts(as_viewed(canvas).render(".svg").content)
    assert shown and all(800 < int(text[1:]) < 1000 for text in shown)
    as_viewed(canvas).save(tmp_path / "map.png")
    assert QImage(str(tmp_path / "map.png")).pixelColor(2, 2).name() == "#ffffff"


def test_another_thread_exports_the_same_view(canvas):
    canvas.show_figure(Scatter(np.random.default_rng(0).normal(size=(400, 3)), [f"w{i}" for i in range(400)]))
    canvas.focus_on(7)
    render = as_viewed(canvas).render
    canvas.show_figure(None)
    with ThreadPoolExecutor(1) as pool:
        assert texts(pool.submit(render, ".svg").result().content) == texts(render(".svg").content)


def test_a_wrong_name_leaves_the_file_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(UserError, match=r"\.png, \.svg or \.pdf"):
        Printout(Scatter(np.eye(2))).save(path)
    assert path.read_text() == "mine"


def test_a_script_exports_without_a_display(tmp_path):
    script = (
        "import sys\nfrom wvexplorer.figures import export, specs\nassert 'PySide6' not in sys.modules\n"
        "export.Printout(specs.Bars(['war'], [1])).save(sys.argv[1])"
    )
    environment = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.svg"], env=environment, check=True)
    assert "war" in texts((tmp_path / "a.svg").read_bytes())
