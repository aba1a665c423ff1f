"""Inputs with one interface: a JSON `value` that can be read and set, and `changed` when the user changes it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Signal, SignalInstance
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QStyledItemDelegate,
    QWidget,
)

from wvexplorer.base.io.word_lists import parse_words
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.widgets.basic import button, row


class Check(QCheckBox):
    changed = Signal()

    def __init__(self, text: str, value: bool = False) -> None:
        super().__init__(text)
        self.setChecked(value)
        self.toggled.connect(self.changed)

    @property
    def value(self) -> bool:
        return self.isChecked()

    @value.setter
    def value(self, value: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(bool(value))


class Choice(QComboBox):
    """One of some values, each with a label. With `source`, the values are fetched again whenever `signal` fires."""

    changed = Signal()

    def __init__(
        self,
        source: Mapping[Any, str] | Callable[[], Mapping[Any, str]],
        signal: SignalInstance | None = None,
        value: Any = None,
    ) -> None:
        super().__init__()
        self._source = source if callable(source) else lambda: source
        self._values: list[Any] = []
        self._wanted = value
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(280)
        self.setMaxVisibleItems(20)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt leaks its own at each change of theme
        self.reload()
        self.currentIndexChanged.connect(self._chosen)
        if signal is not None:
            signal.connect(self.reload)

    def reload(self) -> None:
        choices, before = self._source(), self.value
        with QSignalBlocker(self):
            self.clear()
            self._values = list(choices)
            self.addItems(list(choices.values()))
        self.value = self._wanted
        if self.value != before:
            self.changed.emit()

    def refill(self, value: Any) -> None:
        """Fetch the values again and take this one, without a signal."""
        with QSignalBlocker(self):
            self._wanted = value
            self.reload()

    def _chosen(self) -> None:
        self._wanted = self.value
        self.changed.emit()

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    @value.setter
    def value(self, value: Any) -> None:
        """A value that is not on offer is taken up as soon as it is."""
        self._wanted = value
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class Radios(QWidget):
    """One of a few values, all in sight, in two columns."""

    changed = Signal()

    def __init__(self, choices: Mapping[Any, str], value: Any) -> None:
        super().__init__()
        self._values, self._group, grid = list(choices), QButtonGroup(self), QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for place, text in enumerate(choices.values()):
            self._group.addButton(radio := QRadioButton(text), place)
            grid.addWidget(radio, *divmod(place, 2))
        self.value = value
        self._group.idClicked.connect(self.changed)

    @property
    def value(self) -> Any:
        return self._values[self._group.checkedId()]

    @value.setter
    def value(self, value: Any) -> None:
        self._group.button(self._values.index(value) if value in self._values else 0).setChecked(True)


class Segments(QWidget):
    """A row of buttons that lead to sister views. The one for `own` stays pressed."""

    chosen = Signal(object)

    def __init__(self, labels: Mapping[Any, str], own: Any) -> None:
        super().__init__()
        buttons = {value: button(text, partial(self.chosen.emit, value), "segment") for value, text in labels.items()}
        buttons[own].setProperty("current", True)
        self.setLayout(row(*buttons.values(), gap=0))
        self.setFocusProxy(buttons[own])


class WholeNumber(QWidget):
    changed = Signal()

    def __init__(self, value: int, low: int, high: int) -> None:
        super().__init__()
        self.box = QSpinBox(minimum=low, maximum=high, value=value)
        self.box.setKeyboardTracking(False)
        self.box.setGroupSeparatorShown(high > 9999)
        self.box.setMaximumWidth(104)
        self.box.valueChanged.connect(self.changed)
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    @property
    def value(self) -> int:
        return self.box.value()

    @value.setter
    def value(self, value: int) -> None:
        with QSignalBlocker(self.box):
            self.box.setValue(value)


@guarded
class Text(QLineEdit):
    """Changes with every key if `live`, and otherwise on Enter or on leaving it."""

    changed = Signal()

    def __init__(self, value: str = "", hint: str = "", width: int = 160, *, live: bool = False) -> None:
        super().__init__(value, placeholderText=hint)
        self._width = width
        if live:
            self.textEdited.connect(self.changed)
        else:
            self.editingFinished.connect(self._finished)

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height())

    def _finished(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.changed.emit()

    @property
    def value(self) -> Any:
        return self.text().strip()

    @value.setter
    def value(self, value: Any) -> None:
        text = "" if value is None else ", ".join(value) if isinstance(value, list | tuple) else str(value)
        if text != self.text().strip():
            self.setText(text)
            self.setCursorPosition(0)

    @property
    def words(self) -> tuple[str, ...]:
        return parse_words(self.text())
