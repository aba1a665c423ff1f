"""What the tabs of the Corpus page share: choose, rename and delete a corpus."""

from functools import partial

from PySide6.QtWidgets import QMenu

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, menu_text


class CorpusPanel(Panel):
    def add_corpus_menu(self) -> None:
        self.corpus_menu = QMenu(self)
        self.corpus_menu.aboutToShow.connect(self.fill_corpus_menu)
        corpora = button("Corpora", role="menu", help="Switch to another corpus, or rename or delete this one.")
        corpora.setMenu(self.corpus_menu)
        self._train = button("Train a model", lambda: self.session.go("train"), help="Go on to learn word vectors.")
        self.header.insertWidget(1, self._train)
        self.header.insertWidget(2, corpora)
        self.session.data_changed.connect(self._offer_training)
        self._offer_training()

    def _offer_training(self) -> None:
        self._train.setVisible(self.session.corpus is not None)

    def fill_corpus_menu(self) -> None:
        menu, session = self.corpus_menu, self.session
        menu.clear()
        for name in session.project.corpus_names:
            action = menu.addAction(menu_text(name), partial(self._select, name))
            action.setCheckable(True)
            action.setChecked(session.corpus is not None and session.corpus.name == name)
        menu.addSeparator()
        if session.corpus is not None:
            menu.addAction("Rename…", self._rename)
            menu.addAction("Delete…", self._delete)
            menu.addSeparator()
        menu.addAction("Open texts…", lambda: session.go("open_texts"))
        menu.addAction("Open a folder…", lambda: session.go("open_folder"))

    def _select(self, name: str) -> None:
        self.session.select(corpus=name)

    def _rename(self) -> None:
        old, project = self.corpus.name, self.session.project
        if name := dialogs.ask_text(self, "Rename the corpus", "New name", old):
            self.session.change_contents(lambda: project.rename_corpus(old, name), corpus=name)

    def _delete(self) -> None:
        name, project = self.corpus.name, self.session.project
        question = (
            f"Delete the corpus “{name}” from this project? This cannot be undone. "
            "Your own files stay, and so do its models, but these lose their link to the texts."
        )
        if dialogs.choose(self, question, ["Delete"]):
            self.session.change_contents(lambda: project.remove_corpus(name))
