"""What the tabs that score models share: the choice of models, a table of scores, and what lies behind one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvexplorer.analysis.evaluation.comparison import Evaluation
from wvexplorer.analysis.evaluation.details import Details, score_details
from wvexplorer.analysis.evaluation.kept import PREFIX
from wvexplorer.analysis.evaluation.scores import ClassifyOptions
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import describe
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Table
from wvexplorer.figures.results.evaluation import draw_details, draw_scores
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.evaluate.overview import Overview
from wvexplorer.gui.panels.evaluate.sets import SetLibrary, add_sets
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import ElidedLabel, button, column, framed, menu_button, menu_text, row, split
from wvexplorer.gui.widgets.controls import Check, Choice
from wvexplorer.gui.widgets.ticks import Ticks
from wvexplorer.vectors.embedding import Embedding

_VIEWS = {"items": "Errors", "parts": "Categories", "missing": "Missing words"}


def with_columns(table: Table, names: Sequence[str]) -> Table:
    return Table(*(table.columns[table.names.index(name)] for name in names))


class ScoringPanel(Panel):
    """Subclasses call `add_models` first in `build`, and end it with `scores_and_details`."""

    columns: tuple[str, ...] = ("set", "model", "score", "low", "high", "coverage", "items", "measure", "verdict")

    def add_models(self) -> None:
        self._empty_library()
        self.session.project_changed.connect(self._empty_library)
        ticks = Ticks("models", lambda: self.session.project.model_names)
        self.model_ticks = self.add_control("models_left_out", "", ticks, "Which of the project's models to compare.")
        (shared,) = [each for each in describe(ClassifyOptions) if each.name == "shared"]
        self.shared = self.add_control("shared", shared.label, Check(shared.label), shared.help)
        self.sets_button = menu_button("Add a set", self._fill_sets_menu, "Your own spreadsheet, or a published set.")
        self.header.insertWidget(1, self.sets_button)

    def scores_and_details(self) -> QWidget:
        self.details: Details | None = None
        self._explaining = Latest(self.session.jobs, self)
        self._chosen: tuple[str, str] | None = None  # the set and the model whose details are open
        self.scores, self.chart = self.new_table(), self.new_plot(words=False)
        self.items, self.plot = self.new_table(), self.new_plot(words=False)
        self.view, self.caption = Choice(_VIEWS), ElidedLabel("muted")
        self.view.setAccessibleName("What to list")
        self.scores.view.clicked.connect(lambda index: self.explain(self.scores.model.source_row(index.row())))
        self.scores.opened.connect(lambda index, _: self.explain(index))
        self.chart.canvas.clicked.connect(self.explain)
        self.view.changed.connect(self._list_details)
        self.plot.canvas.clicked.connect(self._follow_click)
        self.overview = Overview(self.scores, self.chart)
        above = row(button("‹ All scores", self._go_back), self.view, (self.caption, 1))
        self.closer = framed(column(above, (split((self.plot, 4), (self.items, 5)), 1)))
        self.pages = QStackedWidget()
        self.pages.addWidget(self.overview)
        self.pages.addWidget(self.closer)
        return self.pages

    @property
    def busy(self) -> bool:
        return super().busy or self._explaining.busy

    def _empty_library(self) -> None:
        self.library = SetLibrary()

    def _read_library(self, progress: Progress) -> SetLibrary:
        return self.library.read(self.session.project, progress)

    def update_controls(self) -> None:
        names, several = self.model_ticks.show_count(), len(self.session.project.model_names) > 1
        self.model_ticks.setVisible(several or not names)
        self.shared.setVisible(len(names) > 1)
        self.library = self.load(ScoringPanel._read_library, self)

    def chosen_models(self) -> list[Embedding]:
        """One that cannot be opened is left out, with a note."""
        current, names = self.model, self.model_ticks.ticked()
        if not names:
            everything = {"Use all models": lambda: self.model_ticks.tick(self.model_ticks.value)}
            raise Needs("No model is ticked.", everything)
        models, self._unopened = [], []
        for name in names:
            try:
                models.append(self.named_model(name))
            except UserError as problem:
                self._unopened.append(str(problem))
        return models or [current]

    def add_files(self) -> None:
        self._add(dialogs.files_to_open(self, "Add evaluation sets"))

    def add_folder(self) -> None:
        folder = dialogs.folder_to_open(self, "Add a folder as an evaluation set")
        self._add([folder] if folder else [])

    def _add(self, paths: Sequence[Path]) -> None:
        def done(added: dict[str, str]) -> None:
            self.session.contents_changed.emit()
            self.session.said.emit(f"Added {'; '.join(added.values())}.")
            self.added(list(added))

        if paths:
            work = partial(add_sets, self.session.project, paths)
            self.session.jobs.start(self, work, queue="save", title="Reading the sets", done=done)

    def _remove(self, name: str) -> None:
        session, project, content = self.session, self.session.project, self.library.stored[name]
        session.undoable(
            f"remove the set “{name}”",
            lambda: session.change_contents(lambda: project.drop(PREFIX + name)),
            lambda: session.change_contents(lambda: project.put_bytes(PREFIX + name, content)),
        )

    def added(self, names: list[str]) -> None:
        """Called with the sets that the user has just put into the project."""
        self._go_back()

    def _fill_sets_menu(self, menu: QMenu) -> None:
        menu.addAction("From files…", self.add_files)
        menu.addAction("From a folder…", self.add_folder)
        menu.addSeparator()
        for name in self.library.stored:
            menu.addAction(menu_text(f"Remove “{name}”"), partial(self._remove, name))

    def draw(self, result: Evaluation) -> Figure:
        return draw_scores(result)

    def show_result(self, result: Evaluation) -> None:
        shown = [name for name in self.columns if name != "verdict" or any(result.table["verdict"])]
        self.scores.show_table(with_columns(result.table, shown), result.title)
        self.chart.show_figure(self.draw(result))
        self.overview.arrange()
        self.add_notes(*self._unopened, *self.library.problems)
        places = [(each.name, each.model) for each in result.scores]
        if self._chosen in places:
            self.explain(places.index(self._chosen))
        elif not self.query.busy:
            self._go_back()

    def reproducing(self) -> Call:
        if self.details is None:
            return super().reproducing()
        return Call(
            score_details, replace(self.result, recipe=self.asked), self.result.scores.index(self.details.score)
        )

    def explain(self, index: int | None) -> None:
        """Open the details of a row of the table."""
        if self.result is None or index is None:
            return
        result, score = self.result, self.result.scores[index]
        self._chosen = (score.name, score.model)

        def show(explained: tuple[Details, Figure]) -> None:
            self.details, figure = explained
            covered = bool(self.details.score.covered.any())
            self.plot.show_figure(figure)
            self.plot.setVisible(covered)
            if not covered:
                self.view.value = "missing"
            self._list_details()
            self._turn_to(self.closer, self.items)

        self._explaining.start(lambda _: (found := score_details(result, index), draw_details(found)), done=show)

    def _go_back(self) -> None:
        self._explaining.drop()
        self._chosen = self.details = None
        self._turn_to(self.overview, self.scores)

    def _turn_to(self, page: QWidget, table: QWidget) -> None:
        focused = self.pages.isAncestorOf(self.focusWidget() or self)
        self.pages.setCurrentWidget(page)
        if focused:
            table.setFocus()

    def _list_details(self) -> None:
        if (found := self.details) is None:
            return
        listed = found.score.missing or found.score.coverage == 1
        table, text = {
            "items": (found.table, found.summary),
            "parts": (found.parts, "The accuracy in each." if found.parts else "This set has no categories."),
            "missing": (
                found.missing,
                f"Words that could not be used: {len(found.missing):,}." if listed else "Not listed for running text.",
            ),
        }[self.view.value]
        self.caption.setText(text)
        self.items.filter.clear()
        self.items.show_table(table or Table(), f"{found.title}, {self.view.currentText().lower()}")

    def _follow_click(self, index: int | None) -> None:
        """A point selects its pair, and a category's bar keeps its errors."""
        if index is None or self.details is None:
            return
        self.view.value = "items"
        self._list_details()
        if self.details.parts is not None:
            self.items.filter.setText(self.details.parts["category"][index])
        elif "gap" in self.details.table.names:
            self.items.select_row(index)
