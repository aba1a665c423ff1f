"""What the tabs of the Corpus page share: rename and delete the corpus, and go on to training."""

from PySide6.QtWidgets import QMenu

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button


class CorpusPanel(Panel):
    def add_corpus_menu(self) -> None:
        self.corpus_menu = QMenu(self)
        self.corpus_menu.addAction("Rename…", self._rename)
        self.corpus_menu.addAction("Delete…", self._delete)
        self._manage = button("Manage", role="menu", help="Rename or delete this corpus.")
        self._manage.setMenu(self.corpus_menu)
        self._train = button("Train a model", lambda: self.session.go("train"), help="Go on to learn word vectors.")
        self.header.insertWidget(1, self._train)
        self.header.insertWidget(2, self._manage)
        self.session.data_changed.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        for each in (self._train, self._manage):
            each.setEnabled(self.session.corpus is not None)

    def _rename(self) -> None:
        old, project = self.corpus.name, self.session.project
        if name := dialogs.ask_text(self, "Rename the corpus", "New name", old):
            self.session.change_contents(lambda: project.rename_corpus(old, name), corpus=name)

    def _delete(self) -> None:
        self.session.go("delete_corpus", name=self.corpus.name)
