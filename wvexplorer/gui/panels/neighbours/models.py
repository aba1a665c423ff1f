"""The tab that ranks the words of two finished models."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.aligned import model_change
from wvexplorer.analysis.change.ranking_options import Change, MeasureOptions
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.widgets.controls import Choice


class ModelsPanel(Panel):
    heading = "Two models"
    shows_all = False

    def build(self) -> QWidget:
        changed = self.session.contents_changed
        self.first = self.add_control("first", "Compare", Choice(self._models, changed), "The first model.")
        self.second = self.add_control("second", "with", Choice(self._others, changed), "The second model.")
        self.first.changed.connect(self.second.reload)
        self.options = self.add_options(MeasureOptions)
        self.table = self.new_table()
        self.table.opened.connect(self._set_side_by_side)
        return self.table

    def _models(self) -> dict[str, str]:
        return {name: name for name in self.session.project.model_names}

    def _others(self) -> dict[str, str]:
        return {name: name for name in self._models() if name != self.first.value}

    def update_controls(self) -> None:
        self.second.reload()

    def question(self) -> Call:
        if self.second.value is None:
            offers = self.offers({"Train a model": "train", "Open vectors…": "open_vectors"})
            raise Needs("This tab compares two models. Train them, or open files of vectors.", offers)
        first, second = (self.named_model(each.value) for each in (self.first, self.second))
        return Call(model_change, first, second, self.options.options())

    def show_result(self, result: Change) -> None:
        """The score stands for the measure that it is made of, which leaves room for the neighbours."""
        columns = (each for each in result.table.columns if each.name != result.measure)
        self.table.show_table(Table(*columns), result.title)
        self.summary.setText(f"{result.summary} Double-click a row to compare its neighbours.")

    def _set_side_by_side(self, row: int, _: int) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))
        self.session.go("compare_neighbours", columns=list(self.result.sides))
