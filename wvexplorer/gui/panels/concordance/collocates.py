"""The words that keep the query company."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.collocates import CollocateOptions, Collocates, collocates
from wvexplorer.base.call import Call
from wvexplorer.gui.panels.concordance.search import SearchPanel
from wvexplorer.gui.panels.tag_choice import TagChoice


class CollocatesPanel(SearchPanel):
    heading = "Collocates"

    def build(self) -> QWidget:
        self.add_search()
        self.tag = TagChoice(self)
        self.options = self.add_options(CollocateOptions, skip=("match", "tag"))
        self.table = self.new_table(selects_words=False)
        self.table.on_open("Read the lines that it shares", self._open)
        return self.table

    def update_controls(self) -> None:
        super().update_controls()
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        query, options = self.searched(), self.options.options(match=self.match.value, tag=self.tag.value)
        return Call(collocates, self.corpus, query, options, **self.limits)

    def show_result(self, result: Collocates) -> None:
        super().show_result(result)
        self.summary.setText(result.summary + " Double-click one to read its lines." * bool(len(result.table)))

    def _open(self, row: int) -> None:
        self.open_lines(self.result.query, self.result.lines_options(row))
