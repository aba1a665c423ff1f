"""The contexts that part two words."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.matrices.ratios import RatioOptions, Ratios, probability_ratios
from wvexplorer.base.call import Call
from wvexplorer.figures.results.matrices import draw_ratios
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.matrices.base import CountsPanel
from wvexplorer.gui.widgets.basic import menu_text
from wvexplorer.gui.widgets.word_box import WordBox, WordsBox


class RatiosPanel(CountsPanel):
    heading = "Probability ratios"

    def build(self) -> QWidget:
        self.first, self.second = (
            self.add_control(name, text, WordBox(self.session, width=110, live=False), "A word to compare.")
            for name, text in (("first", "Word"), ("second", "against"))
        )
        box = WordsBox(self.session, hint="those that part them", width=190)
        self.contexts = self.add_control("contexts", "Contexts", box, "Your own contexts, between commas.")
        self.settings = self.add_options(RatioOptions)
        body = self.table_and_plot((2, 1), bare=True)
        self.tables[0].opened.connect(self._opened)
        self.tables[0].extend_menu = self._extend_menu
        return body

    def update_controls(self) -> None:
        # The contexts are clickable, so the comparison must not follow the current word.
        self.show_examples(self.first, self.second, current=False)

    def question(self) -> Call:
        first, second = self.typed_or_example(self.first, self.second)
        return Call(probability_ratios, self.corpus, first, second, self.contexts.words, self.settings.options())

    def draw(self, result: Ratios) -> Figure | None:
        return draw_ratios(result) if len(result.table) else None

    def _opened(self, row: int, column: int) -> None:
        """A number opens its own word's lines, and the rest of the row those of the word that the context prefers."""
        side = self.result.table.names[column].rpartition("_")[2]
        self._open({"first": 0, "second": 1}.get(side, int(self.result.ratios[row] < 1)), row)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        for side in (0, 1) if len(rows) == 1 else ():
            text = menu_text(f"Read it near “{self.result.grid.word(side)}”")
            menu.addAction(text, partial(self._open, side, rows[0]))

    def _open(self, side: int, row: int) -> None:
        self.read(self.result.grid.lines(side, row))
