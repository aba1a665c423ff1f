"""The lines most typical of a word's use on two sides of a comparison, side by side."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.typical_lines import TypicalLines, lines_of
from wvexplorer.analysis.compare.sides import Comparison, Side
from wvexplorer.analysis.texts.language import runs_leftwards
from wvexplorer.analysis.texts.sources import Line
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.compare.sides import read_lines
from wvexplorer.gui.theme import TIGHT, WIDE
from wvexplorer.gui.widgets.basic import ElidedLabel, button, column, row, tooltip
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding


class _Side(QWidget):
    def __init__(self, panel: Panel, labels: Callable[[], dict[str, str]], read: Callable[[str], None]) -> None:
        super().__init__()
        self.group = Choice(labels)
        self.group.setAccessibleName("Period or group")
        self.near, self.table = ElidedLabel("muted"), panel.new_table(selects_words=False, filtered=False)
        panel.quotations.append(self.table)
        self.table.view.horizontalHeader().hide()
        self.table.view.setMinimumHeight(2 * self.table.view.verticalHeader().defaultSectionSize())
        self.table.opened.connect(lambda *_: read(self.group.value))
        self.read = button("Read", lambda: read(self.group.value), "link", "Open all its lines in the Concordance.")
        self.setLayout(column(row(self.group, (self.near, 1), self.read), (self.table, 1), gap=TIGHT))

    def show_lines(self, lines: list[Line], uses: int, near: str) -> None:
        self.near.setText(near)
        self.near.setToolTip(tooltip(f"Its neighbours here: {near}"))
        self.table.mirror(bool(lines) and runs_leftwards(lines[0].word + lines[0].right))
        table = Table(
            Column("source", [line.source for line in lines]),
            Column("left", [line.left.strip() for line in lines], align="right"),
            Column("word", [line.word for line in lines], "word", align="centre"),
            Column("right", [line.right.strip() for line in lines]),
        )
        self.table.show_table(table, f"typical lines ({self.group.value})")
        self.read.setText(f"Read {counted(uses, 'line')}")
        self.read.setEnabled(bool(uses))


class SideBySide(QWidget):
    def __init__(self, panel: Panel, *, stacked: bool = False) -> None:
        super().__init__()
        self._session, self._finding = panel.session, Latest(panel.session.jobs, self)
        self._compared: dict[str, Side] = {}
        self._near: Mapping[str, str] = {}
        self._word, self._match = "", "exact"
        self._model: Embedding | None = None
        self.sides = [_Side(panel, lambda: {label: label for label in self._compared}, self._read) for _ in range(2)]
        for side in self.sides:
            side.group.activated.connect(self._look)
        self.setLayout((column if stacked else row)(*((side, 1) for side in self.sides), gap=WIDE))
        panel.session.contents_changed.connect(self._let_go)

    def show_word(
        self, compared: Comparison, word: str, near: Mapping[str, str], match: str, model: Embedding | None = None
    ) -> None:
        """`near` gives the word's neighbours on each side. The first and last are shown until others are chosen."""
        same, self._compared = list(self._compared) == compared.labels, {side.label: side for side in compared.sides}
        self._word, self._near, self._match, self._model = word, near, match, model
        for side, start in zip(self.sides, (0, -1), strict=True):
            if not same:
                side.group.refill(compared.labels[start])
        self._look()

    def _let_go(self) -> None:
        if self._model is not self._session.model:
            self._model = None

    def _look(self, *_: object) -> None:
        def show(found: TypicalLines) -> None:
            for side, label in zip(self.sides, labels, strict=True):
                side.show_lines(found.lines[label], found.uses[label], self._near.get(label, ""))

        labels = [side.group.value for side in self.sides]
        pair = Comparison(tuple(self._compared[label] for label in dict.fromkeys(labels)))
        self._finding.start(partial(lines_of, pair, self._word, self._match, self._model), done=show)

    def _read(self, label: str) -> None:
        if label in self._compared:
            read_lines(self._session, self._compared[label], self._word, match=self._match)
