"""What the tabs of the Corpus page share: rename, export, delete and tag the corpus, and go on to training."""

from PySide6.QtWidgets import QMenu

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button
from wvexplorer.gui.widgets.exporting import save_file


class CorpusPanel(Panel):
    def add_corpus_menu(self) -> None:
        self.corpus_menu = QMenu(self)
        self.corpus_menu.addAction("Rename…", self._rename)
        self.corpus_menu.addAction("Export as CoNLL-U…", self._export)
        self.corpus_menu.addAction("Delete…", self._delete)
        self._manage = button("Manage", role="menu", help="Rename, export or delete this corpus.")
        self._manage.setMenu(self.corpus_menu)
        self._train = button("Train a model", lambda: self.session.go("train"), help="Go on to learn word vectors.")
        self.header.insertWidget(1, self._train)
        self._tagger = button("Tag…", self._tag, help="Add lemmas in context, parts of speech and dependencies.")
        self.header.insertWidget(2, self._tagger)
        self.header.insertWidget(3, self._manage)
        self.session.data_changed.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        for each in (self._train, self._tagger, self._manage):
            each.setEnabled(self.session.corpus is not None)

    def _rename(self) -> None:
        old, project = self.corpus.name, self.session.project
        if name := dialogs.ask_text(self, "Rename the corpus", "New name", old):
            self.session.change_contents(lambda: project.rename_corpus(old, name), corpus=name)

    def _tag(self) -> None:
        from wvexplorer.gui.panels.corpus.tagging import tag_texts

        tag_texts(self, self.corpus)

    def _export(self) -> None:
        from wvexplorer.corpus.writing.conllu import save_conllu

        corpus = self.corpus
        if path := dialogs.file_to_save(self, "Export the corpus", corpus.name, {".conllu": "CoNLL-U"}):
            save_file(self.session, path, lambda job: save_conllu(corpus, path, progress=job))

    def _delete(self) -> None:
        self.session.go("delete_corpus", name=self.corpus.name)
