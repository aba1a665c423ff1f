"""The top bar's button that shows the split, and drops down the controls that change it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wvexplorer.gui.session import Session
from wvexplorer.gui.split import EXAMPLE_LENGTH, split_columns
from wvexplorer.gui.theme import WIDE
from wvexplorer.gui.widgets.basic import button, column, framed, menu_text, row
from wvexplorer.gui.widgets.controls import Check, Choice, Text
from wvexplorer.gui.widgets.form import labelled

_CUTS = {"periods": "Number of periods", "period_length": "Years in a period", "breaks": "New periods at"}
_HINTS = {"periods": "automatic", "period_length": EXAMPLE_LENGTH, "breaks": "1865, 1945"}
_SAID = {"periods": "{} periods", "period_length": "every {}", "breaks": "at {}"}
_HELP = "Periods with about as much text in each, periods of equal length, or the years at which new ones begin."
_WIDTH = 170  # px for the button's text


class SplitButton(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.button = button("", self.drop_down, "drop")
        self.setLayout(row(self.button))
        self.setFocusProxy(self.button)
        self.by = Choice(lambda: {name: name for name in split_columns(session.corpus)})
        self.cut, self.amount, self.equal = Choice(_CUTS), Text(width=110), Check("Equal sizes")
        self.cut.setAccessibleName("How to cut periods")
        self.amount.setAccessibleName("Periods")
        self._periods = labelled("", framed(row(self.cut, self.amount)), _HELP)
        by = labelled("Split by", self.by, "Years give periods, and anything else groups.")
        equal = labelled("", self.equal, "Where a model is trained on each group, sample all down to the smallest.")
        self.popup = framed(column(by, self._periods, equal, margin=WIDE), "card")
        self.popup.setParent(self, Qt.WindowType.Popup)
        self.by.changed.connect(lambda: session.set_split(by=self.by.value))
        self.cut.changed.connect(lambda: session.set_split(cut=self.cut.value, amount=""))
        self.amount.changed.connect(lambda: session.set_split(amount=self.amount.value))
        self.amount.returnPressed.connect(self.popup.hide)
        self.equal.changed.connect(lambda: session.set_split(equal_size=self.equal.value))
        session.data_changed.connect(self._follow)
        session.split_changed.connect(self._follow)
        self._follow()

    def drop_down(self) -> None:
        self.popup.move(self.mapToGlobal(self.rect().bottomLeft()))
        self.popup.show()
        self.by.setFocus()

    def _follow(self) -> None:
        split, corpus = self.session.split, self.session.corpus
        name, periods = split.column(corpus), split.has_periods(corpus)
        self.by.refill(name)
        self.cut.value, self.amount.value, self.equal.value = split.cut, split.amount, split.equal_size
        self.amount.setPlaceholderText(_HINTS[split.cut])
        self._periods.setVisible(periods)
        self.popup.adjustSize()
        parts = [name or "None"]
        if periods and (split.amount or split.cut == "period_length"):
            parts.append(_SAID[split.cut].format(split.amount or EXAMPLE_LENGTH))
        if name and split.equal_size:
            parts.append("equal")
        shown = self.fontMetrics().elidedText(", ".join(parts), Qt.TextElideMode.ElideRight, _WIDTH)
        self.button.setText(menu_text(shown))
        self.button.setEnabled(name is not None)
