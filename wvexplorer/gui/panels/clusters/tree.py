"""The Tree tab: a dendrogram with a cut to drag."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.clusters.tree import MOST_LEAVES, Tree, TreeOptions, cluster_tree
from wvexplorer.base.call import Call
from wvexplorer.figures.results.clusters import draw_tree
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Check, Text
from wvexplorer.gui.widgets.tables.cluster_table import ClusterTable
from wvexplorer.gui.widgets.word_source import WordSource


class TreePanel(Panel):
    heading = "Tree of words"

    def build(self) -> QWidget:
        source = WordSource(self.session, "around", top=100, nearest=24, most=MOST_LEAVES)
        self.source = self.add_control("source", "", source, "Which words to cluster.")
        self.tag = TagChoice(self)
        self.options = self.add_options(TreeOptions, skip=("n", "cut", "tag"))
        self.heat_map = self.add_view("heat_map", "", Check("Heat map", True), "The cosine of every pair of words.")
        self.cut = self.keep("cut", Text())  # never shown: the line on the tree is its handle
        self.cut.setParent(self)
        self.cut.hide()
        self.plot = self.new_plot(bare=True)
        self.plot.canvas.cut_moved.connect(self._cut_at)
        self.clusters = ClusterTable(self.session, self.new_table(), ("name", "words"))
        self.clusters.table.chosen.connect(self._find)
        self._drawn: Tree | None = None
        for control in (self.source, self.tag, self.options):
            control.changed.connect(lambda: self._cut_at(None))
        return split((self.plot, 7), (self.clusters, 3))

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        self.source.show_first_word()

    def question(self) -> Call:
        model, (words, around, n) = self.model, self.source.chosen()
        cut = float(self.cut.value) if self.cut.value else None
        return Call(cluster_tree, model, words, around, self.options.options(n=n, cut=cut, tag=self.tag.value))

    def receive(self, words: Sequence[str] | None = None, **request: Any) -> None:
        if words is not None:
            self.source.select(words)
        elif not request:
            self.source.look_around(self.session.word)
        super().receive(**request)

    def show_result(self, result: Tree) -> None:
        before, self._drawn = self._drawn, result
        self.plot.show_figure(draw_tree(result, self.heat_map.value), bool(before and before.words == result.words))
        self.clusters.show_clusters(result)
        self.options.controls["clusters"].setPlaceholderText(str(len(result.names)))

    def add_exports(self, menu: QMenu) -> None:
        self.clusters.add_export(menu)
        super().add_exports(menu)

    def _cut_at(self, height: float | None) -> None:
        self.cut.value = height
        if height is not None:
            self.options.value = {"clusters": None}
        self.cut.changed.emit()

    def _find(self, cluster: int) -> None:
        members = self.result.members[cluster]
        self.plot.canvas.focus_on(int(members[len(members) // 2]))
