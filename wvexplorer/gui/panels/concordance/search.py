"""What the tabs of the Concordance page share: one search, in one choice of documents."""

from typing import Any
from weakref import WeakKeyDictionary

from wvexplorer.base.wording import listed
from wvexplorer.corpus.query import MATCHES
from wvexplorer.corpus.search import BySense
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import button, menu_text
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.document_filter import DocumentFilter
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.gui.widgets.word_box import WordBox

_KEY = "concordance search"
_PLAIN: dict[str, Any] = {"query": "", "match": "words", "where": {}}  # no query stands for the current word
_HELP = "A word or a phrase. * is any letters, ? is one letter, and | parts alternatives. Press Enter."
# Those that a link named. They are not saved, and go with any edit, which might have changed them.
_senses: WeakKeyDictionary[Session, BySense | None] = WeakKeyDictionary()


class SearchPanel(Panel):
    def add_search(self) -> None:
        self.box, self.match = WordBox(self.session, width=190, live=False), Choice(MATCHES)
        self.filter = DocumentFilter(self.session)
        self.bar.addWidget(labelled("Find", self.box, _HELP))
        self.bar.addWidget(labelled("as", self.match, "How to read what is typed."))
        self.bar.addWidget(labelled("in", self.filter))
        self.box.changed.connect(self._typed)
        self.match.changed.connect(lambda: self._share(match=self.match.value))
        self.filter.changed.connect(lambda: self._share(where=self.filter.value))
        self.session.word_changed.connect(self._share)
        self.sense = button("", self._all_senses, help="Find the other senses too.")
        self.bar.addWidget(self.sense)
        self.session.undo.indexChanged.connect(self._all_senses)
        for signal in (self.session.word_changed, self.session.data_changed, self.box.changed, self.match.changed):
            signal.connect(self._all_senses)

    def _all_senses(self, *_: object) -> None:
        _senses.pop(self.session, None)
        self.refresh()

    @property
    def limits(self) -> dict[str, Any]:
        """The documents and senses to search in, as arguments."""
        senses = _senses.get(self.session)
        return {"where": self.filter.conditions} | ({"senses": senses} if senses else {})

    @property
    def _search(self) -> dict[str, Any]:
        """A query lasts until the current word changes, even if that was before this page was first opened."""
        saved, word = _PLAIN | self.session.recall(_KEY, {}), self.session.word
        return saved if saved.get("word") == word else _PLAIN | {"where": saved["where"], "word": word}

    def _share(self, **changes: Any) -> None:
        self.session.remember(_KEY, self._search | changes)
        self.refresh()

    def _typed(self) -> None:
        typed, corpus, match = self.box.value, self.session.corpus, self.match.value
        if match == "words" and corpus is not None and (found := corpus.find_all(typed)):
            self.session.set_word(corpus.words[found[0]] if len(found) == 1 else typed)
        self._share(query=typed, match=match)

    def update_controls(self) -> None:
        search = self._search
        if not self.box.isModified():
            self.box.value = search["query"] or self.session.word
        self.match.value, self.filter.value = search["match"], search["where"]
        senses = list(_senses.get(self.session) or ())
        self.sense.setText(menu_text(f"Only as {listed(senses)}  ×"))
        self.sense.setVisible(bool(senses))

    def searched(self) -> str:
        corpus, query = self.corpus, self._search["query"] or self.session.word
        if not query:
            raise Needs(f"Type a word to find in “{corpus.name}”.")
        return query

    def receive(self, **request: Any) -> None:
        """What a link does not name goes back to its default, so that it opens just what it counted."""
        options = dict(request.get("options", {}))
        self.box.setModified(False)
        _senses[self.session] = request.get("senses")
        match = options.pop("match", "words")
        self._share(query=request.get("query") or "", match=match, where=request.get("only", {}))
        super().receive(**({"options": self.defaults["options"] | options} if "options" in self.controls else {}))

    def open_lines(self, query: str, options: dict[str, Any], **request: Any) -> None:
        options = {"match": self.match.value, **options}
        self.session.go(
            "concordance",
            query=query,
            options=options,
            only=self.filter.value,
            senses=_senses.get(self.session),
            **request,
        )
