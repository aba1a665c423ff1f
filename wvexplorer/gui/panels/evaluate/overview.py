"""A table of scores and their chart: together where both fit, and otherwise in turn."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from wvexplorer.figures.guard import guarded
from wvexplorer.figures.specs import Bars
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import STRETCH, button, column, label, row
from wvexplorer.gui.widgets.plot import Plot
from wvexplorer.gui.widgets.tables.table_view import TableView

_CHART_FRAME, _LEGEND, _BAR = 116, 26, 16  # px for a chart's titles and axis, for its legend, and for each bar


@guarded
class Overview(QWidget):
    def __init__(self, table: TableView, chart: Plot) -> None:
        super().__init__()
        self._table, self._chart, self._charting = table, chart, False
        self._switch = button("", self._turn, "link")
        self._hint = label("Click a score to see where the model goes wrong.", "muted")
        self._layout = column(table, chart, row(self._hint, STRETCH, self._switch), gap=TIGHT)
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)

    def arrange(self) -> None:
        rows, view = len(self._table.model.table), self._table.view
        needed = rows * view.verticalHeader().defaultSectionSize() + view.horizontalHeader().sizeHint().height() + TIGHT
        spare = self.height() - needed - self._hint.sizeHint().height() - 2 * TIGHT
        keyed = isinstance(figure := self._chart.canvas.figure, Bars) and bool(figure.group_names)
        both = spare >= _CHART_FRAME + _LEGEND * keyed + _BAR * rows
        self._table.setVisible(both or not self._charting)
        self._chart.setVisible(both or self._charting)
        self._switch.setVisible(not both)
        self._switch.setText("Show the table" if self._charting else "Show as a chart")
        self._layout.setStretch(0, needed)
        self._layout.setStretch(1, max(1, spare))

    def _turn(self) -> None:
        self._charting = not self._charting
        self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.arrange()
