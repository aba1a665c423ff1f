import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QPalette, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel
from scipy.cluster import hierarchy

from wvexplorer.figures.export import Printout
from wvexplorer.figures.kinds.lines import decimate
from wvexplorer.figures.specs import Bars, Dendrogram, HeatMap, Lines, Scatter, Series
from wvexplorer.figures.style import FigureStyle

LEFT, SHIFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.NoModifier
SQUARE = Scatter(np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]]), list("abcd"))


def picture(canvas):
    image = canvas.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def at(canvas, x, y):
    return canvas.drawing.area.mapViewToScene(QPointF(x, y)).toPoint()


def span(canvas):
    return canvas.drawing.area.viewRect().width()


def drag(qtbot, canvas, path, modifier=PLAIN):
    qtbot.mousePress(canvas.viewport(), LEFT, modifier, path[0])
    for point in path[1:]:
        qtbot.mouseMove(canvas.viewport(), point)
    qtbot.mouseRelease(canvas.viewport(), LEFT, modifier, path[-1])


def heard(signal):
    values = []
    signal.connect(values.append)
    return values


def cloud(n, **details):
    points = np.random.default_rng(0).normal(size=(n, 2))
    return Scatter(points, [f"word{i}" for i in range(n)], **details)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 400])
def test_every_figure_survives_use_and_returns_to_its_first_view(qtbot, canvas, make, n):
    canvas.show_figure(make(n))
    first = picture(canvas)
    assert len(np.unique(first[40:-40])) > 1 or n == 0
    for key in [Qt.Key.Key_Plus] * 50 + [Qt.Key.Key_Up, Qt.Key.Key_Return]:
        qtbot.keyClick(canvas, key)
    picture(canvas)
    for key in [Qt.Key.Key_Minus] * 70:
        qtbot.keyClick(canvas, key)
    if n:
        canvas.focus_on(n - 1)
    for x in range(10, 700, 99):
        qtbot.mouseClick(canvas.viewport(), LEFT, pos=QPoint(x, 90))
    canvas.resize(30, 30)
    picture(canvas)
    canvas.resize(700, 500)
    qtbot.keyClick(canvas, Qt.Key.Key_0)
    QApplication.sendEvent(canvas.viewport(), QEvent(QEvent.Type.Leave))
    assert np.array_equal(picture(canvas), first)


def test_a_figure_whose_parts_disagree_is_refused_before_it_is_painted():
    with pytest.raises(ValueError, match="labels has 1 items, not 2"):
        Scatter(np.eye(2), ["a"])
    with pytest.raises(ValueError, match="no point 2"):
        Scatter(np.eye(2), arrows=[(0, 2)])


def test_colours_follow_the_palette(canvas, make):
    canvas.show_figure(make(5))
    picture(canvas)
    palette = canvas.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#102030"))
    canvas.setPalette(palette)
    assert picture(canvas)[3, 3] == 0xFF102030


@pytest.mark.parametrize("n", [40, 1500, 100_000])
def test_labels_never_overlap_and_chosen_words_come_first(canvas, n):
    canvas.show_figure(cloud(n, highlighted=[n - 1], marked=[n - 2]))
    picture(canvas)
    labels = canvas.drawing.labels
    assert len(labels) > 25
    items = [label.item for label in labels]
    assert items == [n - 1, n - 2, *sorted(items[2:])]
    assert items[2] < 3
    assert not any(a.rect.intersects(b.rect) for a, b in itertools.combinations(labels, 2))
    assert all(canvas.drawing.rect.contains(label.rect) for label in labels)


def test_group_names_give_way_to_words(canvas):
    groups = (cloud(2000).points[:, 0] > 0).astype(int)
    canvas.show_figure(cloud(2000, groups=groups, group_names=["west", "east"], name_groups=True))
    picture(canvas)
    assert {label.text for label in canvas.drawing.labels if label.style != "small"} == {"west", "east"}
    canvas.focus_on(1999)
    picture(canvas)
    assert all(label.text.startswith("word") and label.style == "plain" for label in canvas.drawing.labels)
    assert canvas.drawing.central() == 1999


def test_points_and_their_labels_are_picked(qtbot, canvas):
    canvas.show_figure(SQUARE)
    picture(canvas)
    clicks, menus = heard(canvas.clicked), heard(canvas.context_requested)
    for place in (at(canvas, 1, 1), at(canvas, 0.5, 0.5), canvas.drawing.labels[3].rect.center().toPoint()):
        qtbot.mouseClick(canvas.viewport(), LEFT, pos=place)
    QApplication.sendEvent(
        canvas.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at(canvas, 1, 0), QPoint())
    )
    QApplication.sendEvent(
        canvas.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at(canvas, 0.5, 0.5), QPoint())
    )
    qtbot.mouseMove(canvas.viewport(), at(canvas, 0, 0))
    assert (clicks, menus, canvas.hovered.text) == ([2, 3], [1, None], "a")


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(qtbot, canvas):
    canvas.show_figure(SQUARE)
    clicks, start = heard(canvas.clicked), at(canvas, 1, 1)
    drag(qtbot, canvas, [start, end := start + QPoint(-60, 90)])
    assert (at(canvas, 1, 1), clicks) == (end, [])
    size, phase = span(canvas), Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(end), QPointF(), QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(canvas.viewport(), wheel)
    assert (at(canvas, 1, 1) - end).manhattanLength() <= 2
    assert span(canvas) == pytest.approx(size / 1.25)
    assert canvas.drawing.area.getAspectRatio() == pytest.approx(1)
    canvas.show_figure(SQUARE, keep_view=True)
    assert span(canvas) < size
    canvas.show_figure(SQUARE)
    assert span(canvas) == size


@pytest.mark.parametrize("shift", [True, False])
def test_the_lasso_catches_what_it_encloses(qtbot, canvas, shift):
    canvas.show_figure(SQUARE)
    canvas.set_lasso(not shift)
    caught, corners = heard(canvas.lassoed), [(-0.2, -0.04), (1.05, -0.04), (1.05, 1.04), (0.9, 1.04)]
    drag(qtbot, canvas, [at(canvas, *corner) for corner in corners], SHIFT if shift else PLAIN)
    assert [list(each) for each in caught] == [[0, 1, 2]]


def test_dragging_rotates_three_dimensions_rigidly(qtbot, canvas):
    canvas.show_figure(Scatter(np.r_[np.eye(3), -np.eye(3)], list("abcdef")))
    before = canvas.drawing.flat[:, :3]
    drag(qtbot, canvas, [QPoint(100, 100), QPoint(180, 140)])
    after = canvas.drawing.flat[:, :3]
    assert not np.allclose(before, after)
    assert after @ after.T == pytest.approx(np.eye(2))


def test_a_word_that_was_zoomed_to_stays_in_sight_while_the_figure_turns(qtbot, canvas):
    points = np.random.default_rng(0).normal(size=(2000, 3))
    canvas.show_figure(Scatter(np.r_[[[1, 0.5, 3]], points]))
    canvas.focus_on(0)
    drag(qtbot, canvas, [QPoint(100 + 20 * step, 100) for step in range(10)])
    assert canvas.drawing.central() == 0


def test_the_nearer_point_in_three_dimensions_hides_the_further(qtbot, canvas):
    canvas.show_figure(Scatter(np.eye(3)))
    canvas.drawing.drag("rotate", QPointF(75, -52.5), QPointF())  # to look along the third axis
    points = np.array([[0, 0, -1], [0, 0, 1], [1, 0, 0], [-1, 0, 0.0]])
    canvas.show_figure(Scatter(points, groups=[1, 0, 1, 1]), keep_view=True)
    assert picture(canvas)[at(canvas, 0, 0).y(), at(canvas, 0, 0).x()] == 0xFF0072B2


def test_a_gap_in_a_line_stays_empty_and_a_lone_point_shows(qtbot, canvas):
    canvas.show_figure(Lines([Series("", range(5), [1, 1, np.nan, 1, 0])], log_y=True, x_names=list("abcde")))
    pixels = picture(canvas)
    blue = [pixels[at(canvas, x, 0).y(), at(canvas, x, 0).x()] == 0xFF0072B2 for x in (0.5, 2, 3, 3.5)]
    assert blue == [True, False, True, False]
    qtbot.mouseMove(canvas.viewport(), at(canvas, 3.1, 0))
    assert canvas.hovered.text == "d\nValue: 1"


@pytest.mark.parametrize("from_zero", [True, False])
def test_amounts_can_keep_zero_in_view(canvas, from_zero):
    canvas.show_figure(Lines([Series("", [0, 1], [144, 188])], from_zero=from_zero))
    assert (canvas.drawing.area.viewRange()[1][0] < 0) == from_zero


def test_thinning_a_long_line_keeps_its_spikes_and_gaps():
    x, y = np.linspace(0, 500, 100_000), np.zeros(100_000)
    y[[1234, 50_001, 70_007]] = 9, -9, np.nan
    kept = decimate(x, y, 0, 500)
    assert {0, 1234, 50_001, 70_007, 99_999} <= set(kept)
    assert len(kept) < 4100


@pytest.mark.parametrize("figure", [Bars(list("abc"), [1, np.nan, 2]), HeatMap(np.eye(3), list("abc"), list("xyz"))])
def test_a_click_gives_the_row(qtbot, canvas, figure):
    canvas.show_figure(figure)
    clicks = heard(canvas.clicked)
    for row in (2, 1, 5):
        qtbot.mouseClick(canvas.viewport(), LEFT, pos=at(canvas, 0.5, row + 0.5))
    assert clicks == [2, 1]


def test_a_dendrogram_agrees_with_scipy_as_its_cut_is_dragged(qtbot, canvas):
    tree = hierarchy.linkage(cloud(20).points, "average")
    canvas.show_figure(Dendrogram(tree, cloud(20).labels, cut=1.5))
    clicks, cuts, leaves = heard(canvas.clicked), heard(canvas.cut_moved), hierarchy.leaves_list(tree)
    assert list(canvas.drawing.order) == list(leaves)
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=at(canvas, 0, 4.5) + QPoint(20, 0))
    drag(qtbot, canvas, [at(canvas, 1.5, 5), at(canvas, 0.8, 5)])
    assert (clicks, cuts) == ([leaves[4]], [pytest.approx(0.8, abs=0.01)])
    ours, theirs = canvas.drawing.clusters()[:20], hierarchy.fcluster(tree, cuts[0], "distance")
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)
    for key, more in ((Qt.Key.Key_Left, -1), (Qt.Key.Key_Right, 0), (Qt.Key.Key_Right, 1)):
        qtbot.keyClick(canvas, key)
        assert hierarchy.fcluster(tree, cuts[-1], "distance").max() == theirs.max() + more


def test_the_cut_is_taken_by_its_tag_and_stays_under_a_pointer_that_overshoots(qtbot, canvas):
    canvas.show_figure(Dendrogram(hierarchy.linkage(cloud(20).points, "average"), cloud(20).labels, cut=1.5))
    cuts, aside = heard(canvas.cut_moved), QPoint(25, -12)
    drag(qtbot, canvas, [at(canvas, 1.5, 0) + aside, QPoint(699, 200), at(canvas, 0.8, 5) + aside])
    assert cuts == [pytest.approx(0.8, abs=0.01)]


@pytest.mark.parametrize(
    ("x", "log", "expected"),
    [
        ((-0.35, 0.41), False, ["−0.2", "0.0", "0.2", "0.4"]),
        ((1790, 2026), False, ["1800", "1850", "1900", "1950", "2000"]),
        ((0, 21_000), False, ["0", "5,000", "10,000", "15,000", "20,000"]),
        ((1, 2), False, ["1", "2"]),
        ((0.07, 1200), True, ["0.1", "1", "10", "100", "1,000"]),
        ((1, 1e6), True, ["1", "100", "10,000", "1,000,000"]),
        ((9, 110), True, ["10", "20", "50", "100"]),
        ((101, 109), True, ["102", "104", "106", "108"]),
    ],
)
def test_ticks_are_round_numbers(qapp, x, log, expected):
    figure = Lines([Series("", x, [0.0001, 0.0002])], log_x=log)
    svg = Printout(figure, FigureStyle(width_mm=94, height_mm=70)).render(".svg").content
    texts = [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert [text for text in texts if not text.startswith("0.000")] == expected


@pytest.mark.parametrize("n", [30, 6000])
def test_a_point_is_drawn_where_it_lies_in_its_colour_however_many_there_are(canvas, n):
    points = np.r_[[[6, 4], [-6, -4]], cloud(n).points]
    canvas.show_figure(Scatter(points, groups=[1, 2, *[0] * n]))
    pixels = picture(canvas)
    for (x, y), colour in zip(points, (0xFFE69F00, 0xFF009E73), strict=False):
        across, down = canvas.drawing.area.pixels(x, y)
        assert np.argwhere(pixels == colour).mean(axis=0) + 0.5 == pytest.approx((down, across), abs=1)


@pytest.mark.parametrize("n", [8, 150])
def test_each_cell_has_the_colour_of_its_value(canvas, n):
    values, names = np.random.default_rng(0).random((n, n + 1)), [f"w{i}" for i in range(n + 1)]
    values[2, 5], values[3, 1], values[4, 4] = 2, -0.1, np.nan
    canvas.show_figure(HeatMap(values, names[:n], names))
    pixels, shades = picture(canvas), canvas.drawing.shades()
    for row, column, shade in (2, 5, shades[-1]), (3, 1, shades[0]), (4, 4, canvas.drawing.theme.background):
        across, down = canvas.drawing.area.pixels(column + 0.5, row + (0.1 if n == 8 else 0.5))
        assert pixels[int(down), int(across)] == QColor(shade).rgb()


def test_the_note_shows_a_label_as_written(qtbot, canvas):
    canvas.show_figure(Bars(["<b>a &lt; b"], [2]))
    qtbot.mouseMove(canvas.viewport(), at(canvas, 1, 0.5))
    note = canvas.findChild(QLabel)
    assert note.isVisible() and QTextDocumentFragment.fromHtml(note.text()).toPlainText() == "<b>a &lt; b\n2"


def test_a_new_figure_leaves_nothing_of_the_old(canvas, make):
    counts = []
    for figure in (None, make(5), make(5), None):
        canvas.show_figure(figure)
        picture(canvas)
        counts.append(len(canvas.scene().items()))
    assert counts[0] == counts[3] < counts[1] == counts[2]
