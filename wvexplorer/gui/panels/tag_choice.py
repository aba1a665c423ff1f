"""The control that keeps a list or a map to one part of speech."""

from typing import TYPE_CHECKING

from wvexplorer.analysis.parts_of_speech import has_tags, word_tags
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus


class TagChoice(Choice):
    """Make it in `build`, and call `follow` in `update_controls`. It is hidden while no tags are known."""

    def __init__(self, panel: Panel) -> None:
        self._tags: tuple[str, ...] = ()
        self._panel = panel
        super().__init__(lambda: {"": "Any part of speech", **{tag: tag for tag in self._tags}})
        panel.add_control("tag", "", self, "Only words that mostly have this part of speech.")
        self.hide()

    def follow(self, source: "Embedding | Corpus | None") -> None:
        tags = self._panel.load(word_tags, source)[0] if source is not None and has_tags(source) else ()
        if tags != self._tags:
            self._tags = tags
            self.refill(self._wanted)
        self.setVisible(bool(tags))
