"""The Map page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.maps.coloured import ColouredMap, ColouredMapOptions, Marks, map_words, marks_for
from wvexplorer.analysis.maps.projection import MOST_WORDS
from wvexplorer.base.call import Call
from wvexplorer.figures.results.maps import draw_map
from wvexplorer.figures.specs import Scatter
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import ElidedLabel, button, column, framed, row
from wvexplorer.gui.widgets.controls import Check
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.gui.widgets.word_box import CurrentWordBox
from wvexplorer.gui.widgets.word_menu import word_menu
from wvexplorer.gui.widgets.word_source import WordSource


class MapPanel(Panel):
    heading = "Map"

    def build(self) -> QWidget:
        source = WordSource(self.session, "top", top=1000, nearest=100, most=MOST_WORDS)
        self.source = self.add_control("source", "", source, "Which words to map.")
        self.tag = TagChoice(self)
        self.options = self.add_options(ColouredMapOptions, skip=("n", "tag"))
        self.options.value = {"method": "umap"}
        source.kind.changed.connect(self._suit_the_colour)
        self.options.controls["method"].changed.connect(self._suit_the_axes)
        self.search = CurrentWordBox(self.session, "Find a word", 120)
        self.search.setAccessibleName("Find a word on the map")
        self.search.entered.connect(lambda: self._mark("zoom"))
        self.plot = self.new_plot(bare=True)
        self.canvas = self.plot.canvas
        self.canvas.lassoed.connect(self._lassoed)
        self.lasso = button("Lasso", help="Draw round some words, to list or map them. Or drag with Shift held down.")
        self.lasso.setCheckable(True)
        self.lasso.toggled.connect(self.canvas.set_lasso)
        self.hint = ElidedLabel("muted")
        self.nearby = button("Map its neighbours", self._look_around, "link", "Map the words nearest to this one.")
        whole = button("Show all", self.canvas.reset_view, help="Zoom out again. Or double-click the map.")
        self._marking = Latest(self.session.jobs, self)
        self._marked = ""  # the word
        self._seeking = ""  # "zoom" to the current word when it is next marked, or "find" it even off this map
        self.rings = self.keep("rings", Check("Rings", True))
        self.rings.changed.connect(self._mark)
        rings = labelled("Rings", self.rings, "Mark the current word and its true neighbours.")
        tools = row(self.search, rings, (self.hint, 1), self.nearby, self.lasso, whole)
        return framed(column((self.plot, 1), tools, gap=TIGHT + 2))

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        self.source.show_first_word()

    def question(self) -> Call:
        model, (words, around, n) = self.model, self.source.chosen()
        options = self.options.options(n=n, tag=self.tag.value)
        lists = self.source.ticked_lists if self.source.kind.value == "lists" else self.session.word_lists
        return Call(map_words, model, words, around, options, **({"lists": lists} if options.colour == "list" else {}))

    def update_result(self) -> None:
        if self._seeking or self._marked != self.session.word:
            self._mark()

    def receive(self, words: Sequence[str] | None = None, **request: Any) -> None:
        if words is not None:
            self.source.select(words)
        self._seeking = "" if words is not None or request else "find"
        super().receive(**request)

    def show_result(self, result: ColouredMap) -> None:
        self._draw(result, None)
        self._mark()

    def _draw(self, result: ColouredMap, marks: Marks | None) -> None:
        before = self.canvas.figure
        in_place = isinstance(before, Scatter) and np.array_equal(before.points, result.points)
        self.plot.show_figure(draw_map(result, marks), keep_view=in_place)
        self.hint.setText("Drag to turn. " * (result.points.shape[1] == 3) + (marks.text if marks else ""))

    def _mark(self, seeking: str = "") -> None:
        result, word = self.result, self.session.word
        self._seeking = seeking or self._seeking
        if result is not None:
            self._marked = word
            self._marking.start(lambda _: marks_for(result, word), done=lambda marks: self._show_marks(result, marks))

    def _show_marks(self, result: ColouredMap, marks: Marks) -> None:
        if result is not self.result:
            return
        # Rings for a word that is not among the user's own would only clutter the picture, and its export.
        relevant = marks.point is not None or self.source.kind.value == "top"
        self._draw(result, marks if self.rings.value and relevant else None)
        if not relevant:
            self.hint.setText(f"“{self.session.word}” is not on this map.")
        self.nearby.setEnabled(bool(len(marks.neighbours)))
        if self.query.busy:  # only a stand-in
            return
        seeking, self._seeking = self._seeking, ""
        if seeking and marks.point is not None:
            self.canvas.focus_on(marks.point)
        elif seeking == "find" and len(marks.neighbours):
            self._look_around()

    def _look_around(self) -> None:
        self.source.look_around(self.session.word)

    def _suit_the_colour(self) -> None:
        colour, by_lists = self.options.controls["colour"], self.source.kind.value == "lists"
        if colour.value in ("cluster", "list"):
            colour.value = "list" if by_lists else "cluster"
            colour.changed.emit()

    def _suit_the_axes(self) -> None:
        """Replace an example axis whose words this model lacks."""
        for name, word in zip(("x_axis", "y_axis"), self.session.starting_words(2), strict=False):
            box, model = self.options.controls[name], self.session.model
            untouched = box.value == getattr(ColouredMapOptions(), name)
            if untouched and model is not None and not all(each in model for each in box.value.split(" - ")):
                box.value = word
                box.changed.emit()

    def _lassoed(self, caught: np.ndarray) -> None:
        result = self.result
        self.lasso.setChecked(False)
        self._draw(result, Marks(None, caught, f"{len(caught):,} selected."))
        menu = word_menu(self, self.session, [result.words[each] for each in caught.tolist()])
        menu.aboutToHide.connect(self._mark)
        menu.popup(QCursor.pos())
