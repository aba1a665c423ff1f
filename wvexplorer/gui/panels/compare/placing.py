"""What the panels that place uses by their contexts share: the choice of model, and of a column to allow for."""

from PySide6.QtCore import QObject

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.split import split_columns
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding

DESIGN = ("hold",)  # the options that these controls stand for
_MODELS = {"own": "Vectors from these texts", "current": "The current model"}


class PlacingControls(QObject):
    """Make it in `build`, and call `update` in `update_controls`."""

    def __init__(self, panel: Panel, *, design: bool = True) -> None:
        super().__init__(panel)
        self._panel, self._columns = panel, list[str]()
        help = "Only texts that agree in this column are compared; years by decade."
        self._choices = (
            {"hold": panel.add_control("hold", "Allowing for", Choice(self._offered), help)} if design else {}
        )
        help = "The model in which uses are placed. With little text, open a pretrained one and choose it here."
        self.vectors = panel.add_control("vectors", "", Choice(_MODELS), help)

    def _offered(self) -> dict[str, str]:
        return {"": "nothing", **{name: name for name in self._columns}}

    def update(self, wanted: bool = True) -> None:
        corpus = self._panel.session.corpus
        by = self._panel.session.split.column(corpus)
        if (columns := [name for name in split_columns(corpus) if name != by]) != self._columns:
            self._columns = columns
            for choice in self._choices.values():
                choice.reload()
        for choice in self._choices.values():
            (choice.parentWidget() or choice).setVisible(wanted and bool(columns))
        self.vectors.setVisible(wanted)

    @property
    def design(self) -> dict[str, str]:
        return {name: choice.value or "" for name, choice in self._choices.items()}

    @property
    def model(self) -> Embedding | None:
        return self._panel.model if self.vectors.value == "current" else None
