"""Choose what the report shows of one result: its text, figures, rows, columns and captions."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox, QTabWidget, QWidget

from wvexplorer.gui.theme import GAP
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, label, left_to_right, row
from wvexplorer.gui.widgets.controls import Check, Text
from wvexplorer.project.snapshots import Choice, Entry, Excerpt, Snapshot
from wvexplorer.report.document import lines_of, parts_of

_BETWEEN = "\N{LEFT-TO-RIGHT MARK} · "  # cells, which keep their order after an Arabic or Hebrew word


class TickList(QListWidget):
    """Its value is the places of the ticked items."""

    def __init__(self, name: str, texts: Sequence[str], ticked: Sequence[int]) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items = [QListWidgetItem(left_to_right(" ".join(text[:200].split())), self) for text in texts]
        self.tick(ticked)

    @property
    def value(self) -> list[int]:
        return [i for i, item in enumerate(self._items) if item.checkState() == Qt.CheckState.Checked]

    def tick(self, places: Sequence[int]) -> None:
        for i, item in enumerate(self._items):
            item.setCheckState(Qt.CheckState.Checked if i in places else Qt.CheckState.Unchecked)


class PartForm(QWidget):
    """For one figure or table."""

    def __init__(self, part: str | Excerpt, usual: Choice, chosen: Choice) -> None:
        super().__init__()
        self._usual, choice = usual, usual | chosen
        self.shown, self.caption = Check("In the report", not choice["left_out"]), Text(choice["caption"], width=420)
        self.caption.setAccessibleName("Caption")
        self.lists: dict[str, TickList] = {}
        top = row(label("Caption"), (self.caption, 1), self.shown)
        lists = (self._rows_and_columns(part, choice), 1) if isinstance(part, Excerpt) else STRETCH
        self.setLayout(column(top, lists, margin=GAP))

    def _rows_and_columns(self, table: Excerpt, choice: Choice) -> QWidget:
        columns = TickList("Columns", table.headings, choice["columns"])
        rows = TickList("Rows", [_BETWEEN.join(filter(None, cells)) for cells in table.rows], choice["rows"])
        self.lists = {"columns": columns, "rows": rows}
        self.first = QSpinBox(maximum=len(table.rows), value=len(choice["rows"]), suffix=f" of {len(table.rows)}")
        self.first.setAccessibleName("Tick the first rows")
        self.first.valueChanged.connect(lambda n: rows.tick(range(n)))
        every = button("All", lambda: columns.tick(range(columns.count())), "link")
        left = column(row(label("Columns", "heading"), STRETCH, every), columns)
        right = column(row(label("Rows", "heading"), STRETCH, label("Tick the first"), self.first), rows)
        return framed(row((left, 1), (right, 2)))

    @property
    def value(self) -> Choice:
        """Only what is not as usual, so that a caption left alone follows the result's name."""
        choice = {"caption": self.caption.value or self._usual["caption"], "left_out": not self.shown.value}
        choice |= {name: each.value for name, each in self.lists.items()}
        return {name: value for name, value in choice.items() if value != self._usual[name]}


def ask_choices(parent: QWidget, entry: Entry, snapshot: Snapshot) -> dict[str, Choice] | None:
    tabs, forms, chosen = QTabWidget(), {}, entry.get("choices", {})
    tabs.setMinimumSize(720, 420)
    for key, part, usual in parts_of(entry, snapshot):
        forms[key] = PartForm(part, usual, chosen.get(key, {}))
        tabs.addTab(forms[key], key.capitalize())
    lines = lines_of(snapshot)
    text = TickList("Text", lines, chosen.get("text", {}).get("lines", range(len(lines))))
    tabs.addTab(text, "Text")
    tabs.setCurrentIndex(len(snapshot.figures) if snapshot.tables else 0)
    if not dialogs.confirm(parent, "Rows, columns and captions", tabs):
        return None
    choices = {key: form.value for key, form in forms.items() if form.value}
    return choices | ({"text": {"lines": text.value}} if len(text.value) < len(lines) else {})
