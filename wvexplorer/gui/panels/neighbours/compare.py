"""One word's neighbours in several models, side by side."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from wvexplorer.analysis.neighbours.compare import SPARSE_ROWS, CompareOptions, Comparison, compare_neighbours
from wvexplorer.base.call import Call
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.neighbours.parts import Marks, WholeTable
from wvexplorer.gui.widgets.basic import menu_text
from wvexplorer.gui.widgets.table_view import TableView
from wvexplorer.vectors.embedding import Embedding

_MODEL = "model:"  # before a model's name, among the kinds of sparse rows


class Several(QPushButton):
    """Some of the values on offer, ticked in a menu. Until the user chooses, or if none is left, they are `usual`."""

    changed = Signal()

    def __init__(self, offered: Callable[[], Mapping[str, str]], usual: Callable[[], list[str]]) -> None:
        super().__init__("Choose the columns", autoDefault=False)
        self.setProperty("role", "menu")
        self.value: Sequence[str] = []
        self._offered, self._usual = offered, usual
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill)
        self.setMenu(self.choices)

    @property
    def chosen(self) -> list[str]:
        offered = self._offered()
        return [each for each in self.value if each in offered] or self._usual()

    def _fill(self) -> None:
        self.choices.clear()
        for key, text in self._offered().items():
            action = self.choices.addAction(menu_text(text), partial(self._toggle, key))
            action.setCheckable(True)
            action.setChecked(key in self.chosen)

    def _toggle(self, key: str) -> None:
        chosen = self.chosen
        self.value = [each for each in chosen if each != key] if key in chosen else [*chosen, key]
        self.changed.emit()


class ComparePanel(Panel):
    heading = "Neighbours side by side"

    def build(self) -> QWidget:
        self.word = self.add_word()
        help = "Models of this project, and rows of counts from the texts."
        self.columns = self.add_control("columns", "", Several(self._offered, self._usual), help)
        self.options = self.add_options(CompareOptions, skip=("rows",))
        self.options.value = {"n": 15}
        self._models: dict[str, Embedding] = {}
        self._opening = Latest(self.session.jobs, self)
        self.session.contents_changed.connect(self._forget)
        self.marks = Marks(self.new_table())
        self._whole = WholeTable(self)
        return self.tables[0]

    def _offered(self) -> dict[str, str]:
        models = {_MODEL + name: name for name in self.session.project.model_names}
        return models | (SPARSE_ROWS if self.session.corpus is not None else {})

    def _usual(self) -> list[str]:
        """The current model with the newest others or, if it is alone, with PPMI rows."""
        current = [self.session.model.name] if self.session.model else []
        names = list(dict.fromkeys([*current, *reversed(self.session.project.model_names)]))[:3]
        sparse = ["ppmi"] if len(names) < 2 and self.session.corpus is not None else []
        return [*(_MODEL + name for name in names), *sparse]

    def _forget(self) -> None:
        self._opening.drop()
        self._models = {}

    def question(self) -> Call:
        chosen, current = self.columns.chosen, self.session.model
        if not chosen:
            current = self.model  # says what is needed
        names = [each.removeprefix(_MODEL) for each in chosen if each.startswith(_MODEL)]
        rows = tuple(each for each in chosen if each in SPARSE_ROWS)
        at_hand = self._models | ({current.name: current} if current else {})
        if not at_hand.keys() >= set(names):
            project = self.session.project
            self._opening.start(
                lambda job: {name: project.model(name) for name in job.each(names, "Opening the models")},
                done=self._opened,
                failed=self._fail,
            )
            raise Needs("Opening the models.")
        models, corpus = tuple(at_hand[name] for name in names), self.corpus if rows else None
        return Call(compare_neighbours, models, self.session.word, corpus, self.options.options(rows=rows))

    def _opened(self, models: dict[str, Embedding]) -> None:
        self._models = models
        self.refresh()

    def show_result(self, result: Comparison) -> None:
        self.marks.mark(result.only_once)
        self.tables[0].show_table(result.lists, result.title)
        if result.only_once:
            self.summary.setText(f"{result.summary} Shaded words are in one column only.")

    def visible_tables(self) -> list[TableView]:
        self._whole.show_table(self.result.table, self.result.title)
        return [self._whole]
