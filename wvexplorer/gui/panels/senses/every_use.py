"""The senses carried to every use of the current word, and from there to the Concordance page."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses.every_use import SenseLines, all_vectors, sense_lines
from wvexplorer.analysis.senses.senses import SenseOptions
from wvexplorer.base.call import Call
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.senses.shared import SortingPanel, lines_table, show_in_text
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, row, split

_PLACES = {"Concordance": "concordance", "Collocates": "collocates", "Frequency": "frequency"}


class EveryUsePanel(SortingPanel):
    heading = "Every use, by sense"
    result: SenseLines

    def build(self) -> QWidget:
        self.add_sorting(encoder_shown=False)
        self.senses, self.lines = self.new_table(filtered=False), self.new_table()
        self.senses.chosen.connect(lambda sense, _: self._list(sense))
        self.lines.opened.connect(lambda line, _: show_in_text(self.session, self.result, int(self._listed[line])))
        links = [button(text, partial(self._open, key), help="Of the selected sense.") for text, key in _PLACES.items()]
        top = framed(column((self.senses, 1), row(*links, STRETCH), gap=TIGHT))
        return split((top, 1), (self.lines, 2), vertical=True)

    def question(self) -> Call:
        options, kept = SenseOptions(**self.reading()), self.asked_about
        if not (options.encoder or options.senses or kept.sorting):
            raise Needs(
                f"“{kept.word}” is not sorted into senses yet.", self.offers({"Teach by example": "teach_senses"})
            )
        answer = self.sorted_call(sense_lines, options)
        if not options.encoder:
            return answer
        return Costly(
            answer,
            needs=Call(all_vectors, *answer.args),
            title=f"Reading every use of “{kept.word}”",
            start="Apply to every use",
            about=f"The encoder has read only a sample of “{kept.word}”. Reading the rest is needed once.",
        )

    def show_result(self, result: SenseLines) -> None:
        self.senses.show_table(result.overview, result.title)
        self.senses.select_row(0)
        self._list(0)

    def _list(self, sense: int) -> None:
        self._sense = self.result.overview["sense"][sense]
        self._listed = np.flatnonzero(self.result.labels == sense)
        self.lines.show_table(lines_table(self.result.table, self._listed), f"Lines of {self._sense}")

    def _open(self, place: str) -> None:
        self.session.go(place, query=self.result.word, senses={self._sense: self.result.places[self._sense]})
