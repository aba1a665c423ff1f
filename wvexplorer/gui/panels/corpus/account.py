"""What the import did with every file and token."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.contents import ImportAccount, import_account
from wvexplorer.base.call import Call
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.widgets.basic import split


class AccountPanel(CorpusPanel):
    heading = "Import"

    def build(self) -> QWidget:
        self.add_corpus_menu()
        self.files, self.tokens = self.new_table(), self.new_table()
        return split((self.titled("Files", self.files), 5), (self.titled("Tokens", self.tokens), 2), vertical=True)

    def question(self) -> Call:
        return Call(import_account, self.corpus)

    def show_result(self, result: ImportAccount) -> None:
        self.files.show_table(result.table, "files")
        self.tokens.show_table(result.dropped, "tokens")
