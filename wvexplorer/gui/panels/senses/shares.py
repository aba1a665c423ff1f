"""The senses of the current word by period or group."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses.shares import SenseShares, ShareOptions, sense_shares
from wvexplorer.base.call import Call
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.senses import draw_shares
from wvexplorer.figures.specs import Lines
from wvexplorer.gui.panels.senses.shared import SortingPanel, lines_table, show_in_text
from wvexplorer.gui.split import SHARED
from wvexplorer.gui.widgets.basic import split


class SharesPanel(SortingPanel):
    heading = "Senses by period or group"
    result: SenseShares

    def build(self) -> QWidget:
        self.add_sorting(encoder_shown=False)  # chosen on the first tab, like all else that makes the senses
        self.options = self.add_options(GroupOptions, skip=(*SHARED, "seed"))
        self.shares, self.lines = self.new_table(filtered=False), self.new_table(filtered=False)
        self.plot = self.new_plot(words=False)
        self.shares.chosen.connect(lambda row, _: self._list(row))
        self.lines.opened.connect(lambda line, _: show_in_text(self.session, self.result.senses, self._listed[line]))
        self.plot.canvas.clicked.connect(self._clicked)
        return split((split((self.plot, 1), (self.shares, 1)), 2), (self.lines, 1), vertical=True)

    def question(self) -> Call:
        groups = self.split.replace(equal_size=False).changed()  # shares do not depend on a group's size
        groups |= self.options.options().changed()
        return self.sorted_call(sense_shares, ShareOptions(**groups, **self.reading()))

    def show_result(self, result: SenseShares) -> None:
        self.shares.show_table(result.table, result.title)
        self.plot.show_figure(draw_shares(result))
        self._list(next((row for row, lines in enumerate(result.lines) if len(lines)), 0))

    def _list(self, row: int) -> None:
        self._listed = self.result.lines[row]
        group, sense = (each.text(row) for each in self.result.table.columns[:2])
        self.lines.show_table(lines_table(self.result.senses.table, self._listed), f"Lines of {sense}, {group}")

    def _clicked(self, index: int | None) -> None:
        if index is not None:
            by_period = isinstance(self.plot.canvas.figure, Lines)
            row = index * len(self.result.senses.names) if by_period else self.result.rows_with_data[index]
            self.shares.select_row(int(row))
