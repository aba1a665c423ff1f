"""A word's lines in two periods or groups, side by side."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.periods import period_texts
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_documents
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.theme import TIGHT, WIDE
from wvexplorer.gui.widgets.basic import STRETCH, ElidedLabel, button, column, row, tooltip
from wvexplorer.gui.widgets.controls import Choice

_LINES = ConcordanceOptions(match="exact", width=40)


class _Found(NamedTuple):
    lines: Table
    documents: list[int]
    right_to_left: bool = False


def _find(corpus: Corpus, groups: GroupOptions, label: str, word: str, progress: Progress) -> _Found:
    part, documents = period_texts(corpus, groups)[label], group_documents(corpus, groups)[label].tolist()
    if word not in part.counts:
        return _Found(Table(), documents)
    found = concordance(part, word, _LINES, progress=progress)
    return _Found(Table(*found.table.columns[1:4]), documents, found.right_to_left)


class _Side(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._session, self._finding = panel.session, Latest(panel.session.jobs, self)
        self._near: dict[str, str] = {}
        self._source: tuple[Corpus, GroupOptions, str] | None = None
        self._documents: list[int] | None = None
        self.group = Choice(lambda: {label: label for label in self._near})
        self.group.setAccessibleName("Period or group")
        self.group.activated.connect(self._look)
        self.near, self.table = ElidedLabel("muted"), panel.new_table(selects_words=False, filtered=False)
        self.table.view.horizontalHeader().hide()
        self.table.opened.connect(self._read)
        self.read = button("Read", self._read, "link", "Open these lines in the Concordance.")
        self.setLayout(column(row(self.group, STRETCH, self.read), self.near, (self.table, 1), gap=TIGHT))

    def show_word(self, corpus: Corpus, groups: GroupOptions, word: str, near: dict[str, str], start: int) -> None:
        same, self._near, self._source = list(near) == list(self._near), near, (corpus, groups, word)
        if not same:
            self.group.reload()
            self.group.value = list(near)[start]
        self._look()

    def _look(self, *_: object) -> None:
        if self._source is None:
            return
        (corpus, groups, word), label = self._source, self.group.value
        self.near.setText(f"Neighbours: {self._near[label]}")
        self.near.setToolTip(tooltip(f"Nearest to “{word}”: {self._near[label]}"))
        self._documents = None

        def show(found: _Found) -> None:
            self.table.mirror(found.right_to_left)
            self.table.show_table(found.lines, f"“{word}” in {label}")
            self._documents = found.documents
            self.read.setText(f"Read {counted(len(found.lines), 'line')}")
            self.read.setEnabled(bool(len(found.lines)))

        self._finding.start(partial(_find, corpus, groups, label, word), done=show)

    def _read(self, *_: object) -> None:
        if self._source and self._documents:
            self._session.go(
                "concordance", query=self._source[2], options={"match": "exact"}, documents=self._documents
            )


class SideBySide(QWidget):
    def __init__(self, panel: Panel, *, stacked: bool = False) -> None:
        super().__init__()
        self.sides = _Side(panel), _Side(panel)
        self.setLayout((column if stacked else row)(*((side, 1) for side in self.sides), gap=WIDE))

    def show_word(self, corpus: Corpus, groups: GroupOptions, word: str, near: dict[str, str]) -> None:
        """`near` gives the word's neighbours in each group. The first and last are shown until others are chosen."""
        for side, start in zip(self.sides, (0, -1), strict=True):
            side.show_word(corpus, groups, word, near, start)
