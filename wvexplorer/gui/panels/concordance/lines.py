"""Key word in context, and the document at any line."""

from typing import Any

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.concordance import Concordance, ConcordanceOptions, concordance
from wvexplorer.base.call import Call
from wvexplorer.base.wording import counted
from wvexplorer.gui.panels.concordance.search import SearchPanel
from wvexplorer.gui.widgets.basic import button, split
from wvexplorer.gui.widgets.reader import Reader


class LinesPanel(SearchPanel):
    heading = "Concordance"

    def build(self) -> QWidget:
        self._documents: tuple[int, ...] | None = None  # those that a link named
        self._line: int | None = None  # to open when it is there
        self._passages: int | None = None  # their length, where the documents are passages
        self.add_search()
        self.only = button("", self._widen, help="Look in the other documents too.")
        self.bar.addWidget(self.only)
        self.options = self.add_options(ConcordanceOptions, skip=("match",))
        self.options.controls["near"].setFixedWidth(110)
        self.options.controls["near"].setPlaceholderText("another word")
        self.table, self.reader = self.new_table(selects_words=False), Reader()
        self.table.chosen.connect(self._read)
        self.table.opened.connect(self._read)
        self.session.word_changed.connect(self._widen)
        self.session.data_changed.connect(self._widen)
        return split((self.table, 3), (self.reader, 2), vertical=True)

    def receive(self, **request: Any) -> None:
        """Takes `query`, `options`, `documents` or their `passages`, the filter's value as `only`, and a `line`."""
        documents = request.get("documents")
        self._documents = None if documents is None else tuple(map(int, documents))
        self._line, self._passages = request.get("line"), request.get("passages")
        super().receive(**request)
        self.ask_again()

    def _widen(self) -> None:
        self._documents = self._line = self._passages = None
        self.refresh()

    def update_controls(self) -> None:
        super().update_controls()
        unit = "passage" if self._passages else "document"
        self.only.setText(f"Only {counted(len(self._documents or ()), unit)}  ×")
        self.only.setVisible(self._documents is not None)
        for name in ("window", "side"):
            self.options.controls[name].setEnabled(bool(self.options.value["near"]))

    def question(self) -> Call:
        query, options = self.searched(), self.options.options(match=self.match.value)
        limits = {
            "documents": self._documents,
            "passages": self._passages,
            **self.limits,
            "where": self.filter.conditions or None,
        }
        return Call(concordance, self.corpus, query, options, **{k: v for k, v in limits.items() if v is not None})

    def show_result(self, result: Concordance) -> None:
        self.table.mirror(result.right_to_left)
        super().show_result(result)
        self.summary.setText(result.summary + " Click one to read on." * bool(len(result.table)))
        self.reader.put_away()
        if self._line is not None and not self.query.busy and self._line < len(result.table):
            line, self._line = self._line, None
            self._read(line)
            self.table.select_row(line)

    def _read(self, row: int, _: int = 0) -> None:
        if self.result is not None:
            self.reader.open(self.result.corpus, int(self.result.documents[row]), self.result.marks(row))
