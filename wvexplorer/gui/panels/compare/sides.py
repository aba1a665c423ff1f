"""What is compared with what: the controls that all tabs of the Compare page share."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker
from PySide6.QtWidgets import QMenu

from wvexplorer.analysis.change.periods import model_periods
from wvexplorer.analysis.compare.sides import REST, NamedSides, Side, SideOptions
from wvexplorer.analysis.compare.together import NONE
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_documents
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.periods import ngram_models
from wvexplorer.gui.session import Session
from wvexplorer.gui.split import split_columns
from wvexplorer.gui.widgets.basic import menu_button, menu_text
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.project.project import Project

_KEY = "compared"
_CORPUS, _GROUP = "corpus/", "group/"  # before a name, in what is chosen to compare with


def _labels(corpus: Corpus, groups: GroupOptions) -> list[str]:
    return list(group_documents(corpus, groups))


class SideControls(QObject):
    """Make it in `build`, call `update` in `update_controls`, and take `arguments` in `question`."""

    def __init__(self, panel: Panel, *, tested: bool = True) -> None:
        super().__init__(panel)
        self._panel, self._tested = panel, tested
        self._offered: tuple[dict[str, str], ...] = ({}, {}, {})
        self.group, self.against, self.together = (Choice(partial(self._offer, i)) for i in range(3))
        self._choices = {"group": self.group, "against": self.against, "together": self.together}
        self._rows = (
            labelled("Compare", self.group, "The groups or periods come from the split in the top bar."),
            labelled("with", self.against, "All the others together, one of them, or another corpus of the project."),
            labelled("Evidence by", self.together, "In tests, all the documents of one author, say, count as one."),
        )
        for (name, choice), row in zip(self._choices.items(), self._rows, strict=True):
            panel.bar.addWidget(row)
            choice.changed.connect(lambda name=name, choice=choice: self._choose(name, choice.value))

    def _offer(self, number: int) -> dict[str, str]:
        return self._offered[number]

    def _choose(self, name: str, value: str) -> None:
        if not self.signalsBlocked():
            self._panel.session.remember(_KEY, self._panel.session.recall(_KEY, {}) | {name: value})
            self._panel.refresh()

    def update(self, *, pair: bool = False) -> None:
        """A choice that these texts or this split do not offer is kept for when they do.

        With `pair`, only two models of n-grams can be compared, which unless chosen are the first and the last.
        """
        session, labels = self._panel.session, list[str]()
        if models := ngram_models(self._panel):
            labels = list(model_periods(models)[0])
        elif session.corpus is not None and (split := session.split.options(session.corpus)):
            with suppress(UserError):  # the question says what is wrong, if it needs the split
                labels = self._panel.load(_labels, session.corpus, split)
        corpus = None if models else session.corpus
        others = [name for name in session.project.corpus_names if corpus and name != corpus.name]
        saved = session.recall(_KEY, {})
        group = saved.get("group") if saved.get("group") in labels else ""
        against = {"": REST if group else "each other"}
        against |= {_GROUP + label: label for label in labels if group and label != group}
        against |= {_CORPUS + name: f"corpus: {name}" for name in others}
        chosen = saved.get("against") if saved.get("against") in against else ""
        every = "all these texts" if chosen.startswith(_CORPUS) else "all groups"
        if pair and models:
            every, against[""] = "the first period", "the last other"
        columns = {name: name for name in split_columns(corpus) if name != session.split.column(corpus)}
        units = {"": "automatic", NONE: "document", **columns}
        offered = {"": every, **{label: label for label in labels}}, against, units
        with QSignalBlocker(self):
            if offered != self._offered:
                self._offered = offered
                for choice in self._choices.values():
                    choice.reload()
            self.group.value, self.against.value = group, chosen
            self.together.value = saved.get("together") if saved.get("together") in units else ""
        for row, wanted in zip(self._rows, (True, True, self._tested and bool(columns)), strict=True):
            row.setVisible(wanted and (corpus is not None or bool(models)))

    def hide(self) -> None:
        """Until the next `update`."""
        for row in self._rows:
            row.hide()

    def periods(self) -> NamedSides:
        """What is chosen among the models of n-grams."""
        return NamedSides(self.group.value or "", (self.against.value or "").removeprefix(_GROUP))

    def arguments(self) -> tuple[GroupOptions, SideOptions, Corpus | None]:
        """The `groups`, `sides` and `reference` of an analysis."""
        panel, group, against = self._panel, self.group.value or "", self.against.value or ""
        sides = SideOptions(group, together=self.together.value or "")
        if not against.startswith(_CORPUS):
            return panel.split, sides.replace(against=against.removeprefix(_GROUP)), None
        reference = panel.load(Project.corpus, panel.session.project, against.removeprefix(_CORPUS))
        return panel.split if group else GroupOptions(), sides, reference


class FieldPanel(Panel):
    """A view of the tab on a word or field. The current word may be a phrase, or several between commas."""

    def add_field(self, *, tested: bool = True) -> None:
        self.word = self.add_word("Word or list")
        self.bar.addWidget(menu_button("Lists", self._offer_lists))
        self.sides = SideControls(self, tested=tested)

    def update_controls(self) -> None:
        self.sides.update()

    def _offer_lists(self, menu: QMenu) -> None:
        for name, words in self.session.word_lists.items():
            menu.addAction(menu_text(f"{name} ({len(words):,})"), partial(self.session.set_word, ", ".join(words)))
        menu.addAction("Make a list…", partial(self.session.go, "lists"))


def as_spelled(words: str) -> str:
    """How to search for what a result spells out: a single word stands for nothing but itself."""
    return "words" if " " in words else "exact"


def read_lines(session: Session, side: Side, query: str, **options: Any) -> None:
    """Open a side's lines in the Concordance. Those of a reference corpus make it the current one."""
    documents = None if len(side.documents) == side.corpus.n_documents else side.documents.tolist()

    def go() -> None:
        session.go("concordance", query=query, options=options, documents=documents)

    if side.corpus is session.corpus:
        go()
    else:
        session.select(corpus=side.corpus.name, then=go)
