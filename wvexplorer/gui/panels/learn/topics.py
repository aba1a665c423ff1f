"""LSA topics, with the words and documents of the one that is chosen."""

import numpy as np
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.matrices.topics import TopicOptions, Topics, lsa_topics
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.matrices import draw_topic
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panels.matrices.base import CountsPanel
from wvexplorer.gui.widgets.basic import split


class TopicsPanel(CountsPanel):
    heading = "LSA topics"

    def build(self) -> QWidget:
        self.settings = self.add_options(TopicOptions)
        self.topics, self.documents, self.plot = self.new_table(), self.new_table(), self.new_plot()
        self._topic, self._order = 0, np.empty(0, int)
        self._sorting = Latest(self.session.jobs, self)
        self.topics.chosen.connect(self._choose)
        self.documents.opened.connect(self._open)
        return split((split((self.topics, 1), (self.documents, 1), vertical=True), 5), (self.plot, 3))

    def question(self) -> Call:
        return Call(lsa_topics, self.corpus, self.settings.options())

    def show_result(self, result: Topics) -> None:
        self.topics.show_table(result.table, result.title)
        self.topics.select_row(min(1, len(result.table) - 1))

    def _choose(self, topic: int, _: int = 0) -> None:
        def show(documents: tuple[np.ndarray, Table]) -> None:
            self._topic, (self._order, table) = topic, documents
            self.documents.show_table(table, f"Documents by topic {topic + 1}")

        result = self.result
        self.documents.show_table(Table())
        self._sorting.start(lambda _: result.documents(topic), done=show)
        self.plot.show_figure(draw_topic(self.result, topic))

    def _open(self, row: int, _: int) -> None:
        self.read(self.result.lines(self._topic, int(self._order[row])))
