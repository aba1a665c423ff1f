"""One word's neighbours in several models, side by side."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.neighbours.compare import CompareOptions, Comparison, compare_neighbours
from wvexplorer.analysis.neighbours.sparse_rows import SPARSE_ROWS
from wvexplorer.base.call import Call
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.neighbours.parts import Marks
from wvexplorer.gui.widgets.ticks import Ticks

_SPARSE = {f"{text} (sparse rows)": kind for kind, text in SPARSE_ROWS.items()}


class Columns(Ticks):
    """Its value is the names that are ticked. Until the user chooses, or if none is left, they are `usual`."""

    def __init__(self, names: Callable[[], Sequence[str]], usual: Callable[[], list[str]]) -> None:
        self._usual = usual
        super().__init__("columns", names)

    def ticked(self) -> list[str]:
        return [name for name in self.value if name in self._names()] or self._usual()

    def tick(self, names: Sequence[str], ticked: bool = True) -> None:
        self.value = [name for name in self.ticked() if name not in names] + (list(names) if ticked else [])
        self.changed.emit()


class ComparePanel(Panel):
    heading = "Neighbours side by side"
    shows_all = False

    def build(self) -> QWidget:
        self.word = self.add_word()
        help = "Models of this project, and rows of counts from the texts."
        self.columns = self.add_control("columns", "", Columns(self._offered, self._usual), help)
        self.options = self.add_options(CompareOptions, skip=("rows",))
        self.options.value = {"n": 15}
        self.marks = Marks(self.new_table())
        return self.tables[0]

    def _offered(self) -> list[str]:
        return [*self.session.project.model_names, *(_SPARSE if self.session.corpus is not None else ())]

    def _usual(self) -> list[str]:
        """The current model with the newest others or, if it is alone, with PPMI rows."""
        current = [self.session.model.name] if self.session.model else []
        names = list(dict.fromkeys([*current, *reversed(self.session.project.model_names)]))[:3]
        sparse = list(_SPARSE)[:1] if len(names) < 2 and self.session.corpus is not None else []
        return [*names, *sparse]

    def update_controls(self) -> None:
        self.columns.show_count()

    def question(self) -> Call:
        chosen = self.columns.ticked() or [self.model.name]  # which says what is needed
        models = tuple(self.named_model(each) for each in chosen if each not in _SPARSE)
        rows = tuple(_SPARSE[each] for each in chosen if each in _SPARSE)
        corpus = self.corpus if rows else None
        return Call(compare_neighbours, models, self.session.word, corpus, self.options.options(rows=rows))

    def show_result(self, result: Comparison) -> None:
        self.marks.mark(result.only_once)
        self.tables[0].show_table(result.lists, result.title)
        if result.only_once:
            self.summary.setText(f"{result.summary} Shaded words are in one column only.")
