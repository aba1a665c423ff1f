"""The controls that split a corpus, which two tabs have."""

from typing import Any

from PySide6.QtCore import QObject

from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.widgets.controls import Check, Choice, Text

_SAMPLED = 500  # documents that show what a column holds
_CUTS = {"periods": "Number of periods", "period_length": "Years in a period", "breaks": "New periods at"}
_HINTS = {"periods": "automatic", "period_length": "50", "breaks": "1865, 1945"}
_HELP = "Periods with about as much text in each, periods of equal length, or the years at which new ones begin."


class Split(QObject):
    SETS = ("by", "periods", "period_length", "breaks", "equal_size")  # of `GroupOptions`

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._panel = panel
        columns = Choice(self._columns, panel.session.data_changed)
        self.by = panel.add_control("by", "Split by", columns, "Years give periods, and anything else groups.")
        self.cut = panel.add_control("cut", "", Choice(_CUTS), _HELP)
        self.cut.setAccessibleName("How to cut periods")
        self.amount = panel.add_control("amount", "", Text(width=90), _HELP)
        self.amount.setAccessibleName("Periods")
        equal = Check("Equal sizes")
        self.equal = panel.add_control("equal_size", "", equal, "Sample each group down to the size of the smallest.")
        self.cut.changed.connect(self.amount.clear)

    @property
    def values(self) -> dict[str, Any]:
        """For `session.go`, to split another tab in the same way."""
        return {name: self._panel.controls[name].value for name in ("by", "cut", "amount", "equal_size")}

    def options(self, corpus: Corpus) -> GroupOptions:
        if self.by.value not in corpus.metadata:
            raise Needs(
                "These texts have no dates or groups to compare. Open them with years in the files' names, with a "
                "folder for each group, or with a spreadsheet that describes them.",
                {"Open texts…": lambda: self._panel.session.go("open_texts")},
            )
        values = _sample(corpus, self.by.value)
        numeric = sum(isinstance(value, int | float) for value in values) * 2 > len(values)
        self.cut.setVisible(numeric)
        self.amount.setVisible(numeric)
        cut, text = self.cut.value, self.amount.value
        self.amount.setPlaceholderText(_HINTS[cut])
        options = GroupOptions(self.by.value, equal_size=self.equal.value)
        if not numeric or (cut != "period_length" and not text):
            return options
        if cut == "breaks":
            return options.replace(breaks=(text,))
        text = text or _HINTS[cut]  # an empty box stands for the example that it shows
        return options.replace(**{cut: int(text) if text.isdecimal() else text})

    def _columns(self) -> dict[str, str]:
        """The year first, then columns of a few groups; names and identifiers last."""
        corpus = self._panel.session.corpus
        if corpus is None:
            return {}
        kinds = {name: len(set(_sample(corpus, name))) for name in corpus.metadata}
        return {name: name for name in sorted(kinds, key=lambda name: (kinds[name] < 2, name != "year", kinds[name]))}


def _sample(corpus: Corpus, column: str) -> list[Any]:
    values = corpus.metadata[column]
    return [value for value in values[:: len(values) // _SAMPLED + 1] if value is not None]
