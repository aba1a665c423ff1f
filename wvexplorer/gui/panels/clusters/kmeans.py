"""The K-means tab: the vocabulary in groups."""

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.clusters.groups import Clusters, KMeansOptions, kmeans_clusters
from wvexplorer.base.call import Call
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.tables.cluster_table import ClusterTable
from wvexplorer.gui.widgets.word_source import WordSource


class KMeansPanel(Panel):
    heading = "K-means"

    def build(self) -> QWidget:
        source = WordSource(self.session, "top", top=KMeansOptions().n, nearest=200, most=5_000_000)
        self.source = self.add_control("source", "", source, "Which words to group.")
        self.tag = TagChoice(self)
        self.options = self.add_options(KMeansOptions, skip=("n", "tag"))
        self.clusters, self.members = ClusterTable(self.session, self.new_table()), self.new_table()
        self.clusters.table.chosen.connect(self._open)
        self._opened: int | None = None
        self.session.word_changed.connect(self._follow)
        return split((self.clusters, 3), (self.members, 2))

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        self.source.show_first_word()

    def question(self) -> Call:
        model, (words, around, n) = self.model, self.source.chosen()
        return Call(kmeans_clusters, model, words, around, self.options.options(n=n, tag=self.tag.value))

    def show_result(self, result: Clusters) -> None:
        self.clusters.show_clusters(result)
        self.options.controls["clusters"].setPlaceholderText(str(len(result.names)))
        self._opened = None
        self._follow()

    def add_exports(self, menu: QMenu) -> None:
        self.clusters.add_export(menu)
        super().add_exports(menu)

    def _follow(self) -> None:
        """Open the current word's cluster."""
        if self.result is not None:
            cluster = self.result.cluster_of(self.session.word)
            if cluster is not None or self._opened is None:
                self.clusters.table.select_row(cluster or 0)
                self._open(cluster or 0)

    def _open(self, cluster: int) -> None:
        if cluster != self._opened:
            self._opened = cluster
            self.members.show_table(self.result.table_of(cluster), self.result.names[cluster])
