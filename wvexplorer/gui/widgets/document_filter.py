"""Choose documents by their metadata."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QListWidget, QListWidgetItem, QPushButton, QTabWidget, QWidget

from wvexplorer.corpus.filters import Facet, describe_conditions, facets
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, column, framed, label, menu_text, row, tooltip

_LISTED = 500  # values of one column at a time; typing finds the others


class DocumentFilter(QPushButton):
    """Its value maps columns to `{"from": low, "to": high}` or to a list of values."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(autoDefault=False)
        self.session = session
        self._value: dict[str, Any] = {}
        self._listing = Latest(session.jobs, self)
        self.clicked.connect(self._list)
        session.data_changed.connect(self._caption)
        self._caption()

    @property
    def value(self) -> dict[str, Any]:
        return self._value

    @value.setter
    def value(self, value: dict[str, Any]) -> None:
        self._value = dict(value)
        self._caption()

    @property
    def conditions(self) -> dict[str, Any]:
        """For `Corpus.where`: those whose columns the current corpus has."""
        columns = self.session.corpus.metadata if self.session.corpus else {}
        return {
            name: (wanted["from"], wanted["to"]) if isinstance(wanted, dict) else wanted
            for name, wanted in self._value.items()
            if name in columns
        }

    def _caption(self) -> None:
        text = describe_conditions(self.conditions) or "All documents"
        usable = bool(self.session.corpus and self.session.corpus.metadata)
        self.setText(menu_text(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 170)))
        self.setEnabled(usable)
        help = (
            "Click to choose documents by their metadata." if usable else "These texts have no metadata to choose by."
        )
        self.setToolTip(tooltip(f"{text[:500]}. {help}"))

    def _list(self) -> None:
        if (corpus := self.session.corpus) is not None:
            self._listing.start(lambda _: facets(corpus.metadata), done=self._choose)

    def _choose(self, found: list[Facet]) -> None:
        book = QTabWidget()
        pages = {
            each.name: (_Values if each.range is None else _Range)(each, self._value.get(each.name)) for each in found
        }
        for name, page in pages.items():
            book.addTab(page, menu_text(name))
        hint = label("A document must match in every column. Where nothing is ticked, all match.", "muted", wrap=True)
        body = framed(column((book, 1), hint))
        body.setMinimumSize(440, 340)
        if dialogs.confirm(self, "Choose documents", body):
            self.value = {name: page.value for name, page in pages.items() if page.value}
            self.changed.emit()


class _Range(QWidget):
    def __init__(self, facet: Facet, value: Any) -> None:
        super().__init__()
        assert facet.range is not None
        low, high = facet.range
        self._whole = all(isinstance(each, int) for each in facet.counts)
        slack = 0 if self._whole else 0.001
        self.ends = {}
        for name, end in (("from", low - slack), ("to", high + slack)):
            box = QDoubleSpinBox(decimals=0 if self._whole else 3, minimum=low - slack, maximum=high + slack)
            box.setValue(value[name] if isinstance(value, dict) else end)
            box.setAccessibleName(f"{facet.name} {name}")
            self.ends[name] = box
        ends = row(label("From"), self.ends["from"], label("to"), self.ends["to"], STRETCH)
        self.setLayout(column(ends, STRETCH, margin=8))

    @property
    def value(self) -> dict[str, float] | None:
        low, high = self.ends.values()
        if (low.value(), high.value()) == (low.minimum(), high.maximum()):
            return None
        ends = sorted(int(box.value()) if self._whole else box.value() for box in (low, high))
        return dict(zip(self.ends, ends, strict=True))


class _Values(QWidget):
    def __init__(self, facet: Facet, value: Any) -> None:
        super().__init__()
        self._counts = facet.counts
        self.value = [each for each in value if each in facet.counts] if isinstance(value, list) else []
        self._shown: list[Any] = []
        self.search, self.list = QLineEdit(placeholderText="Find a value", clearButtonEnabled=True), QListWidget()
        self._more = label("", "muted")
        self.search.textChanged.connect(self._fill)
        self.list.itemChanged.connect(self._ticked)
        self.setLayout(column(self.search, (self.list, 1), self._more, margin=8))
        self._fill()

    def _fill(self) -> None:
        typed = self.search.text().strip().casefold()
        matching = [each for each in self._counts if typed in str(each).casefold()] if typed else list(self._counts)
        self._shown = list(dict.fromkeys([*self.value, *matching[:_LISTED]]))
        self.list.clear()
        for each in self._shown:
            item = QListWidgetItem(f"{'(none)' if each is None else str(each)[:200]}  ({self._counts[each]:,})")
            item.setCheckState(Qt.CheckState.Checked if each in self.value else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        self._more.setText(f"Showing {_LISTED} of {len(matching):,}; type to find the others.")
        self._more.setHidden(len(matching) <= _LISTED)

    def _ticked(self, item: QListWidgetItem) -> None:
        value = self._shown[self.list.row(item)]
        others = [each for each in self.value if each != value]
        self.value = [*others, value] if item.checkState() == Qt.CheckState.Checked else others
