"""What the tabs that score models share: the choice of models, a table of scores, and what lies behind one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from wvexplorer.analysis.evaluation.comparison import Evaluation
from wvexplorer.analysis.evaluation.details import Details, details
from wvexplorer.base.table import Table
from wvexplorer.figures.results.evaluation import draw_details, draw_scores
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.evaluate.shelf import Shelf
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import ElidedLabel, button, column, framed, menu_text, row, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding

_VIEWS = {"items": "Errors", "parts": "Categories", "missing": "Missing words", "all": "Chart of all scores"}


class Ticks(QPushButton):
    """A menu of names to tick. Its value is those left out, so that a new name starts ticked."""

    changed = Signal()

    def __init__(self, noun: str, names: Callable[[], Sequence[str]]) -> None:
        super().__init__(autoDefault=False)
        self._noun, self._names = noun, names
        self.value: list[str] = []
        self.setProperty("role", "menu")
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)
        self.chosen()

    def chosen(self) -> list[str]:
        names = self._names()
        chosen = [name for name in names if name not in self.value]
        self.setText(
            f"All {self._noun}" if len(chosen) == len(names) else f"{len(chosen)} of {len(names)} {self._noun}"
        )
        return chosen

    def tick(self, names: Sequence[str], ticked: bool = True) -> None:
        self.value = [name for name in self.value if name not in names] + ([] if ticked else list(names))
        self.changed.emit()

    def _fill(self) -> None:
        self.menu().clear()
        for name in self._names():
            action = self.menu().addAction(menu_text(name))
            action.setCheckable(True)
            action.setChecked(name not in self.value)
            action.triggered.connect(lambda ticked, name=name: self.tick([name], ticked))


class ScoringPanel(Panel):
    """Subclasses call `add_models` first in `build`, and end it with `scores_and_details`."""

    columns: tuple[str, ...] = ("set", "model", "score", "low", "high", "coverage", "items", "measure", "verdict")

    def add_models(self) -> None:
        self.shelf = Shelf(self, self.session)
        self.shelf.changed.connect(self.refresh)
        ticks = Ticks("models", lambda: self.session.project.model_names)
        self.model_ticks = self.add_control("models_left_out", "", ticks, "Which of the project's models to compare.")
        self.sets_button = button("Add a set", role="menu", help="Your own spreadsheet, or a published set.")
        self.sets_button.setMenu(QMenu(self))
        self.sets_button.menu().aboutToShow.connect(self._fill_sets_menu)
        self.header.insertWidget(1, self.sets_button)

    def scores_and_details(self) -> QWidget:
        self.details: Details | None = None
        self._explaining = Latest(self.session.jobs, self)
        self._chosen = ("", "")  # the set and the model
        self._figure: Figure | None = None
        self.scores, self.items, self.plot = self.new_table(), self.new_table(), self.new_plot(words=False)
        self.view, self.caption = Choice(_VIEWS), ElidedLabel("muted")
        self.view.setAccessibleName("What to show for the chosen score")
        self.scores.chosen.connect(lambda index, _: self._explain(index))
        self.view.changed.connect(self._show_details)
        self.plot.canvas.clicked.connect(self._follow_click)
        below = column(row(self.view, (self.caption, 1)), (split((self.plot, 1), (self.items, 1)), 1), gap=TIGHT)
        return split((self.scores, 1), (framed(below), 2), vertical=True)

    @property
    def busy(self) -> bool:
        return super().busy or self.shelf.busy or self._explaining.busy

    def chosen_models(self) -> list[Embedding]:
        current = self.model
        self.shelf.update()
        names = self.model_ticks.chosen()
        if not names:
            everything = {"Use all models": lambda: self.model_ticks.tick(self.model_ticks.value)}
            raise Needs("No model is ticked.", everything)
        models = [each for each in self.shelf.models if each.name in names]
        if not models and self.shelf.busy:
            raise Needs("Opening the models.")
        return models or [current]

    def add_files(self) -> None:
        self.shelf.add(dialogs.files_to_open(self, "Add evaluation sets"), self.added)

    def add_folder(self) -> None:
        folder = dialogs.folder_to_open(self, "Add a folder as an evaluation set")
        self.shelf.add([folder] if folder else [], self.added)

    def added(self, names: list[str]) -> None:
        """Called with the sets that the user has just put into the project."""
        self._chosen = (names[0], self._chosen[1])

    def _fill_sets_menu(self) -> None:
        menu = self.sets_button.menu()
        menu.clear()
        menu.addAction("From files…", self.add_files)
        menu.addAction("From a folder…", self.add_folder)
        menu.addSeparator()
        for name in self.shelf.sets:
            menu.addAction(menu_text(f"Remove “{name}”"), lambda name=name: self.shelf.remove(name))

    def draw(self, result: Evaluation) -> Figure:
        return draw_scores(result)

    def show_result(self, result: Evaluation) -> None:
        by_name = {each.name: each for each in result.table.columns}
        by_name["coverage"] = replace(by_name["coverage"], kind="percent")
        shown = [name for name in self.columns if name != "verdict" or any(result.table["verdict"])]
        self.scores.show_table(Table(*map(by_name.__getitem__, shown)), result.title)
        if self.shelf.problems:
            self._caption(result.title, result.summary, (*self.shelf.problems, *result.notes))
        model = self._chosen[1] or (self.session.model and self.session.model.name)
        fits = [(each.name == self._chosen[0], each.covered.any(), each.model == model) for each in result.scores]
        if fits:
            wanted, index = self._chosen, fits.index(max(fits))
            self.scores.select_row(index)
            self._explain(index)
            self._chosen = wanted  # its row may be still to come

    def _explain(self, index: int) -> None:
        if self.result is None:
            return
        score = self.result.scores[index]
        self._chosen = (score.name, score.model)

        def show(explained: tuple[Details, Figure]) -> None:
            self.details, self._figure = explained
            self._show_details()

        self._explaining.start(lambda _: (found := details(score), draw_details(found)), done=show)

    def _show_details(self) -> None:
        found, view = self.details, self.view.value
        if found is None or self.result is None:
            return
        table = {"items": found.table, "parts": found.parts, "missing": found.missing}.get(view)
        texts = {
            "items": found.summary if found.score.covered.any() else "The model has words for none of this set.",
            "parts": "The accuracy in each category or class." if table else "This set has no categories.",
            "missing": f"Words of the set that could not be used: {len(found.missing):,}."
            if found.score.missing or found.score.coverage == 1
            else "Missing words are not listed for running text.",
        }
        self.caption.setText(texts.get(view, ""))
        self.items.setVisible(table is not None)
        self.items.filter.clear()
        self.items.show_table(Table() if table is None else table, f"{found.title}, {_VIEWS[view].lower()}")
        self.plot.show_figure(self.draw(self.result) if view == "all" else self._figure)

    def _follow_click(self, index: Any) -> None:
        """A point selects its pair, a category's bar keeps its errors, and a score's bar selects its row."""
        if index is None or self.details is None:
            return
        if self.view.value == "all":
            self.scores.select_row(index)
        elif self.view.value == "items" and self.details.parts is not None:
            self.items.filter.setText(self.details.parts["category"][index])
        elif self.view.value == "parts" or (self.view.value == "items" and "gap" in self.details.table.names):
            self.items.select_row(index)
