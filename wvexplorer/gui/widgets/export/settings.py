"""What the project keeps about figures: one style for all, and the edits to each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtGui import QFontDatabase

from wvexplorer.figures.export import Printout
from wvexplorer.figures.specs import Figure, View
from wvexplorer.figures.style import TEXTS, FigureStyle, LabelEdit
from wvexplorer.gui.session import Session

_STYLE = "figure style"
_SHARED = ("width_mm", "typeface", "font_size", "dpi", "greyscale")


class FigureSettings:
    """For the figure at one place in the window, whatever result it shows.

    A new wording is kept by the title and the text that it replaces, lest it stand over another result.
    """

    def __init__(self, session: Session, place: str) -> None:
        self.session, self._key = session, f"figure/{place}"

    def _shared(self) -> dict[str, Any]:
        defaults = FigureStyle().to_dict()
        return {name: defaults[name] for name in _SHARED} | self.session.recall(_STYLE, {})

    def _own(self) -> dict[str, Any]:
        return {"height_mm": None, "removed": {}, "wording": {}, "labels": {}} | self.session.recall(self._key, {})

    def _edit(self, name: str, value: Any) -> None:
        own = self._own()
        self.session.revise(self._key, own, own | {name: value})

    @property
    def style(self) -> FigureStyle:
        """Without the texts. Its typeface may be one that this computer lacks."""
        return FigureStyle.pick(self._shared() | self._own())

    def change_style(self, changes: Mapping[str, Any]) -> None:
        shared = self._shared()
        self.session.revise(_STYLE, shared, shared | {name: changes[name] for name in _SHARED if name in changes})
        if "height_mm" in changes:
            self._edit("height_mm", changes["height_mm"])

    def text(self, figure: Figure, name: str) -> tuple[bool, str]:
        """Whether one of `TEXTS` is shown, and its wording."""
        return _text(self._own(), figure, name)

    def set_text(self, figure: Figure, name: str, shown: bool, wording: str) -> None:
        own, original = self._own(), _original(figure, name)
        self._edit("removed", own["removed"] | {name: not shown})
        others = {key: text for key, text in own["wording"].items() if key != original}
        self._edit("wording", others if wording == getattr(figure, name) else others | {original: wording})

    @property
    def labels(self) -> dict[str, LabelEdit]:
        return self._own()["labels"]

    @labels.setter
    def labels(self, edits: Mapping[str, LabelEdit]) -> None:
        self._edit("labels", edits)

    def printout(self, figure: Figure, view: View | None = None) -> Printout:
        return self._as_now(view)(figure)

    def for_report(self, view: View | None = None, said: Sequence[str] = ()) -> Callable[[Figure], bytes]:
        """A function for another thread, which gives SVG without what a report has: the title, and what is `said`."""
        printout_of = self._as_now(view, own_title=False, said=said)
        return lambda figure: printout_of(figure).render(".svg").content

    def _as_now(
        self, view: View | None, own_title: bool = True, said: Sequence[str] = ()
    ) -> Callable[[Figure], Printout]:
        own, style = self._own(), self.style
        style = style if QFontDatabase.hasFamily(style.typeface) else style.replace(typeface="")

        def printout_of(figure: Figure) -> Printout:
            texts = {name: text if shown else "" for name in TEXTS for shown, text in [_text(own, figure, name)]}
            if not own_title and texts["title"] == figure.title:
                texts["title"] = ""
            for sentence in said if texts["caption"] == figure.caption else ():
                texts["caption"] = texts["caption"].replace(sentence, "").strip()
            return Printout(figure, style.replace(**texts), view or View(), own["labels"])

        return printout_of


def _original(figure: Figure, name: str) -> str:
    return f"{name} of {figure.title}: {getattr(figure, name)}"


def _text(own: Mapping[str, Any], figure: Figure, name: str) -> tuple[bool, str]:
    return not own["removed"].get(name), own["wording"].get(_original(figure, name), getattr(figure, name))
