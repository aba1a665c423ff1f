"""What the panels that place uses by their contexts share: the choice of model, and of a column to allow for."""

from PySide6.QtCore import QObject

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.split import split_columns
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding

DESIGN = ("hold",)  # the options that these controls stand for
_MODELS = {"own": "Vectors from these texts", "quick": "A quick model", "current": "The current model"}


class PlacingControls(QObject):
    """Make it in `build`, and call `update` in `update_controls`."""

    def __init__(self, panel: Panel, *, design: bool = True) -> None:
        super().__init__(panel)
        self._panel, self._columns = panel, list[str]()
        help = "Only texts that agree in this column are compared; years by decade."
        self._hold = panel.add_control("hold", "Allowing for", Choice(self._offered), help) if design else None
        help = (
            "The model in which uses are placed: your blend of these texts, if there is one, or else a quick model. "
            "With little text, open a pretrained one and choose the current model."
        )
        self.vectors = panel.add_control("vectors", "", Choice(_MODELS), help)

    def _offered(self) -> dict[str, str]:
        return {"": "nothing", **{name: name for name in self._columns}}

    def update(self, wanted: bool = True) -> None:
        self.vectors.setVisible(wanted)
        if self._hold is None:
            return
        corpus = self._panel.session.corpus
        by = self._panel.session.split.column(corpus)
        if (columns := [name for name in split_columns(corpus) if name != by]) != self._columns:
            self._columns = columns
            self._hold.reload()
        (self._hold.parentWidget() or self._hold).setVisible(wanted and bool(columns))

    @property
    def design(self) -> dict[str, str]:
        return {} if self._hold is None else {"hold": self._hold.value or ""}

    @property
    def model(self) -> Embedding | None:
        """None for the quick one."""
        if self.vectors.value == "current":
            return self._panel.model
        model = self._panel.session.model
        facts = {} if model is None or self.vectors.value == "quick" else model.provenance
        blend = (
            facts.get("settings", {}).get("algorithm") == "blend"
            and not facts.get("partial")
            and "derived" not in facts
        )
        return model if blend and facts.get("corpus", {}).get("hash") == self._panel.corpus.hash else None
