"""The current texts, model, split and word, above every page."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton

from wvexplorer.gui.keys import key_name, sequences
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell.split_button import SplitButton
from wvexplorer.gui.theme import GAP, MARGIN, TIGHT, icon
from wvexplorer.gui.widgets.basic import STRETCH, row
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.gui.widgets.word_box import CurrentWordBox


class TopBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "bar")
        self.corpora = Choice(lambda: _named(session.project.corpus_names), session.contents_changed)
        self.models = Choice(self._model_labels, session.contents_changed)
        for choice in (self.corpora, self.models):
            choice.setPlaceholderText("None")
            choice.setMinimumWidth(100)
        self.models.setMaximumWidth(380)
        self.corpora.activated.connect(lambda _: session.select(corpus=self.corpora.value))
        self.models.activated.connect(lambda _: session.select(model=self.models.value))
        self.split = SplitButton(session)
        self.word = CurrentWordBox(session, f"Find a word  {key_name('Ctrl+K')}", 200)

        self.history_actions, arrows = [], row(gap=TIGHT)
        for step, name, text, shortcut in (
            (-1, "left", "Previous word", "Alt+Left"),
            (1, "right", "Next word", "Alt+Right"),
        ):
            action = QAction(icon(name), text, self)
            action.setShortcuts(sequences(shortcut))
            action.triggered.connect(partial(self._step, step))
            arrow = QToolButton()
            arrow.setDefaultAction(action)
            arrows.addWidget(arrow)
            self.history_actions.append(action)

        texts = labelled("Texts", self.corpora, "The corpus that the pages read.")
        model = labelled("Model", self.models, "The word vectors that the pages explore.")
        word = labelled("Word", self.word, f"The current word, which all pages share ({key_name('Ctrl+K')}).")
        split = labelled("Split", self.split, "The periods or groups that the pages compare.")
        layout = row(texts, model, split, STRETCH, word, arrows, gap=MARGIN)
        layout.setContentsMargins(MARGIN, TIGHT, MARGIN, GAP)
        self.setLayout(layout)
        for signal in (session.data_changed, session.contents_changed, session.word_changed):
            signal.connect(self._follow)
        self._follow()

    def _model_labels(self) -> dict[str | None, str]:
        project = self.session.project
        outdated = {info["name"]: f"{info['name']} (earlier texts)" for info in project.outdated_models()}
        return _named(project.model_names) | outdated

    def find_word(self) -> None:
        self.word.setFocus()
        self.word.selectAll()

    def _step(self, step: int, *_: object) -> None:
        self.session.go_through_history(step)

    def _follow(self) -> None:
        session = self.session
        for choice, current, names in (
            (self.corpora, session.corpus, session.project.corpus_names),
            (self.models, session.model, session.project.model_names),
        ):
            choice.value = None if current is None else current.name
            choice.setEnabled(bool(names))
            if current is None and names:
                with QSignalBlocker(choice):
                    choice.setCurrentIndex(-1)
        for action, step in zip(self.history_actions, (-1, 1), strict=True):
            action.setEnabled(session.can_go(step))


def _named(names: list[str]) -> dict[str | None, str]:
    return {name: name for name in names} if names else {None: "None yet"}
