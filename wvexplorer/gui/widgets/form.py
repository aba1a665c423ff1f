"""Controls from declared options."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLayout, QWidget

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Option, Options, describe
from wvexplorer.gui.theme import GAP
from wvexplorer.gui.widgets.basic import STRETCH, button, framed, label, row, tooltip
from wvexplorer.gui.widgets.controls import Check, Choice, Radios, Text, WholeNumber

T = TypeVar("T", bound=Options)


def labelled(text: str, control: QWidget, help: str = "", label_width: int = 0) -> QWidget:
    """A control with its label before it. With `label_width`, the controls of a column line up."""
    control.setAccessibleName(text or help)
    if text and not isinstance(control, Check | Radios):
        name = label(text, "muted", wrap=bool(label_width))
        name.setBuddy(control)
        if label_width:
            name.setFixedWidth(label_width)
        control = framed(row(name, (control, 1), gap=GAP - 2))
    elif label_width:
        control = framed(row(control, STRETCH))
    control.setToolTip(tooltip(help))
    return control


class Form(QObject, Generic[T]):
    """Adds a control for each option to a layout. Rare options fold away, and those that do not apply are hidden.

    `skip` names options that get no control. Those in `several` take a list, such as "2, 5, 10", and those in
    `in_sight` show all their choices at once.
    """

    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        layout: QLayout,
        kind: type[T],
        *,
        skip: Collection[str] = (),
        several: Collection[str] = (),
        in_sight: Collection[str] = (),
        label_width: int = 0,
    ) -> None:
        super().__init__(parent)
        self.kind, self._several = kind, several
        self._options = sorted((each for each in describe(kind) if each.name not in skip), key=lambda o: o.advanced)
        self.controls: dict[str, Any] = {}
        self._rows: dict[str, QWidget] = {}
        self._unfolded = False
        for each in self._options:
            control = self.controls[each.name] = (
                Radios(each.choices, each.default) if each.choices and each.name in in_sight else self._control(each)
            )
            control.changed.connect(self._edited)
            self._rows[each.name] = labelled(each.label, control, each.help, label_width)
            layout.addWidget(self._rows[each.name])
        self.more = button("More options", self._unfold, "link")
        self.more.setParent(parent)  # last, since the Tab key follows this order
        layout.addWidget(self.more)
        self._show_what_applies()

    def _control(self, option: Option) -> Any:
        if option.kind is bool:
            return Check(option.label, option.default)
        if option.choices:
            return Choice(
                {None: "Automatic", **option.choices} if option.optional else option.choices, value=option.default
            )
        if option.kind is int and not option.optional and option.name not in self._several:
            return WholeNumber(option.default, int(option.low or 0), int(min(option.high or 1e9, 2**31 - 1)))
        numeric = option.kind in (int, float)
        control = Text("", "automatic" if option.optional else "", 80 if numeric else 170, live=bool(self._several))
        control.value = option.default
        return control

    def _edited(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _unfold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_what_applies()

    def _applying(self) -> list[Option]:
        values = {each.name: each.default for each in describe(self.kind)} | self.value
        return [each for each in self._options if each.applies(values)]

    def _show_what_applies(self) -> None:
        applying = self._applying()
        for each in self._options:
            hidden = each not in applying or (each.advanced and not self._unfolded)
            if hidden or self._rows[each.name].parentWidget() is not None:
                self._rows[each.name].setHidden(hidden)
        self.more.setHidden(not any(each.advanced for each in applying))
        self.more.setText("Fewer options" if self._unfolded else "More options")

    @property
    def value(self) -> dict[str, Any]:
        """What the controls hold, unchecked."""
        return {name: control.value for name, control in self.controls.items()}

    @value.setter
    def value(self, values: Mapping[str, Any]) -> None:
        for name in values.keys() & self.controls.keys():
            self.controls[name].value = values[name]
        self._show_what_applies()

    def show_automatic(self, values: Mapping[str, Any]) -> None:
        """Say, in each control that is left open, what it will come to."""
        for each in self._options:
            control, value = self.controls[each.name], values.get(each.name)
            if each.optional and each.choices:
                control.setItemText(0, "Automatic" if value is None else f"Automatic: {each.choices[value].lower()}")
            elif each.optional:
                control.setPlaceholderText("automatic" if value is None else f"{value:g} (automatic)")

    def lists(self) -> dict[str, list[Any]]:
        """The checked values of each option that applies. Raises `UserError`."""
        return {each.name: self._read(each) for each in self._applying()}

    def options(self, **others: Any) -> T:
        """Raises `UserError`. `others` gives the options that have no control."""
        return self.kind(**{name: values[0] for name, values in self.lists().items()} | others)

    def _read(self, option: Option) -> list[Any]:
        control = self.controls[option.name]
        if option.kind is tuple:
            return [control.words]
        if not isinstance(control, Text):
            return [control.value]
        if option.kind is str:
            return [control.value or (None if option.optional else "")]
        # A comma with a space after it always separates values. Otherwise it is a decimal comma where one can be.
        separator = r"[;\s]+|,(?=\s|$)" if option.kind is float else r"[;\s]+|,(?!\d{3}(?!\d))"
        pieces = re.split(separator, control.value) if option.name in self._several else [control.value]
        return [_number(option, piece) for piece in pieces if piece] or [option.default]


def _number(option: Option, text: str) -> Any:
    try:
        number = float(text.replace(",", "." if option.kind is float else ""))
    except ValueError:
        raise UserError(f"{option.label} cannot be “{text}”; give {option.allowed}.") from None
    return option.checked(int(number) if option.kind is int and number.is_integer() else number)
