"""A figure on a page."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame

from wvexplorer.figures.canvas import Canvas
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import column
from wvexplorer.gui.widgets.export.settings import FigureSettings
from wvexplorer.gui.widgets.word_menu import word_menu


class Plot(QFrame):
    """With `words`, the figure's labels are words: a click selects one, and a right click gives its menu."""

    def __init__(self, session: Session, place: str, *, words: bool = True, bare: bool = False) -> None:
        """The project keeps edits to it under `place`. A `bare` figure has no title, since the page has the same."""
        super().__init__()
        self.session, self.settings, self._words = session, FigureSettings(session, place), words
        self.canvas = Canvas()
        self.canvas.bare = bare
        self.setProperty("role", "card")
        self.setLayout(column(self.canvas, margin=3))
        self.setMinimumSize(160, 110)
        self.canvas.clicked.connect(self._clicked)
        self.canvas.context_requested.connect(self._show_menu)

    def show_figure(self, figure: Figure | None, keep_view: bool = False) -> None:
        self.canvas.show_figure(figure, keep_view)

    def for_report(self, said: Sequence[str] = ()) -> Callable[[], bytes]:
        """A function for another thread, which draws the figure as it is viewed now."""
        drawing = self.canvas.drawing
        assert drawing is not None
        draw, figure = self.settings.for_report(drawing.view, said), drawing.figure
        return lambda: draw(figure)

    def export(self) -> None:
        from wvexplorer.gui.widgets.export.dialog import export_figure

        if drawing := self.canvas.drawing:
            export_figure(self, self.settings, drawing.figure, drawing.view)

    def _word(self, index: int | None) -> list[str]:
        figure = self.canvas.figure
        labels = getattr(figure, "labels", getattr(figure, "row_labels", ())) if self._words else ()
        return [labels[index]] if index is not None and 0 <= index < len(labels) and labels[index] else []

    def _clicked(self, index: int | None) -> None:
        for word in self._word(index):
            self.session.set_word(word)

    def _show_menu(self, index: int | None) -> None:
        menu = word_menu(self, self.session, self._word(index))
        menu.addSeparator()
        menu.addAction("Show everything", self.canvas.reset_view)
        menu.addAction("Export figure…", self.export)
        pointed = self.canvas.underMouse()
        menu.popup(QCursor.pos() if pointed else self.mapToGlobal(self.rect().center()))
