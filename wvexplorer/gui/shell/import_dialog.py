"""Choose how texts are read, while watching what becomes of their first sentences."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QPushButton, QStackedWidget, QWidget

from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import UserError, explain
from wvexplorer.base.io.archives import suffix_of, without_packing
from wvexplorer.base.options import describe
from wvexplorer.corpus.importing.load import Preview, Trial, try_options
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, MARGIN, TIGHT, WIDE
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, label, menu_text, row
from wvexplorer.gui.widgets.controls import Check, Choice, Text
from wvexplorer.gui.widgets.encodings import encoding_choice
from wvexplorer.gui.widgets.form import Form, labelled
from wvexplorer.gui.widgets.status import Message
from wvexplorer.gui.widgets.token_preview import TokenPreview
from wvexplorer.gui.widgets.tokeniser_form import LABEL_WIDTH, TokeniserForm, scrolling

_FOR_PLAIN_TEXT = ("document_unit", "strip_gutenberg")
_CONTAINERS = ("", ".zip", ".tar", ".tgz", ".tbz2", ".txz")
_HELP = {
    "encoding": "Choose one if letters look wrong in the preview. It then applies to every file.",
    "text_column": "The column that holds the texts; the others become metadata.",
}
_OFFERS: dict[str, tuple[str, str, Any]] = {  # a flag that a message names: its button, option and value
    "--repair-letters": ("Repair the letters", "repair_letters", True),
    "--file-format": ("Choose a format", "file_format", None),
    "--tiers": ("Choose tiers", "tiers", None),
    "--if-not-text skip": ("Leave such files out", "if_not_text", "skip"),
    "--if-not-text keep": ("Read them as they are", "if_not_text", "keep"),
}


class TableButton(QPushButton):
    """The path of a table, or None. A click chooses one, and the next gives it up."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Choose…", autoDefault=False)
        self.value: str | None = None
        self.clicked.connect(self._choose)

    def _choose(self) -> None:
        path = None if self.value else dialogs.file_to_open(self, "Choose a table with a row for each file")
        self.value = str(path) if path else None
        self.setText(menu_text(f"{path.name[:20]}  ×") if path else "Choose…")
        self.changed.emit()


@guarded
class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
        super().__init__(parent)
        self.session, self.paths = session, list(paths)
        self._trying = Latest(session.jobs, self)
        self._columns: list[str] = []
        self.name = Text()
        declared = {each.name: each for each in describe(ReadOptions)}
        unit, strip = (declared[name] for name in _FOR_PLAIN_TEXT)
        self.choices: dict[str, Any] = {
            "encoding": encoding_choice(),
            unit.name: Choice(unit.choices or {}, value=unit.default),
            strip.name: Check(strip.label, strip.default),
            "text_column": Choice(lambda: {None: "Automatic", **{name: name[:60] for name in self._columns}}),
            "metadata": TableButton(),
        }
        files = column(labelled("Name", self.name, "What to call this corpus.", LABEL_WIDTH), gap=TIGHT)
        self._rows = {}
        for name, control in self.choices.items():
            each = declared[name]
            self._rows[name] = labelled(each.label, control, _HELP.get(name, each.help), LABEL_WIDTH)
            files.addWidget(self._rows[name])
        self.reading = Form(self, files, ReadOptions, skip=self.choices, label_width=LABEL_WIDTH)
        self.tokeniser = TokeniserForm(session)
        options = column(label("FILES", "section"), files, label("WORDS", "section"), self.tokeniser, STRETCH)

        self.preview, self.message, self.stack = TokenPreview(), Message(), QStackedWidget()
        self.stack.addWidget(self.message)
        self.stack.addWidget(self.preview)
        self.summary, self.notes = label("", "muted", wrap=True), label("", "caution", wrap=True)
        heading = label("THE FIRST SENTENCES, AND THE WORDS THAT THEY GIVE", "section")
        shown = column(heading, (self.stack, 1), self.summary, self.notes)
        self.start = button("Import", self.accept, "primary")
        self.start.setDefault(True)
        buttons = row(STRETCH, button("Cancel", self.reject), self.start)
        self.setLayout(column((row(scrolling(options), (shown, 1), gap=GAP), 1), buttons, gap=WIDE, margin=MARGIN))
        self.setWindowTitle("Open texts")
        self.resize(min(1000, parent.width() - 40), min(680, parent.height() - 40))
        for name in ("text_column", *_FOR_PLAIN_TEXT):
            self._rows[name].hide()
        self.start.setFocus()
        for control in (*self.choices.values(), self.reading, self.tokeniser):
            control.changed.connect(self._try)
        self.say("Reading the first sentences…")
        self._try()

    def options(self) -> dict[str, Any]:
        """For `load_corpus`. Raises `UserError`."""
        reading = self.reading.options(**{name: control.value for name, control in self.choices.items()})
        return reading.changed() | self.tokeniser.options().changed()

    def accept(self) -> None:
        try:
            self.options()
        except UserError as problem:
            self.say(str(problem))
        else:
            super().accept()

    def say(self, text: str) -> None:
        offers = {name: partial(self._take, *how) for flag, (name, *how) in _OFFERS.items() if f"({flag})" in text}
        self.message.say(re.sub(r" \(--[\w -]+\)", "", text), offers)  # the flags are for the command line
        self.stack.setCurrentWidget(self.message)
        for each in (self.summary, self.notes):
            each.hide()

    def _take(self, option: str, value: Any) -> None:
        """Set an option, or without a value lead to it. Either way it comes into view, to be changed again."""
        control = self.reading.controls[option]
        if not control.isVisible():
            self.reading.more.click()
        if value is not None:
            self.reading.value = {option: value}
            self.start.setFocus()
            self._try()
        else:
            control.setFocus()
            if isinstance(control, Choice):
                control.showPopup()

    def _try(self) -> None:
        """One trial at a time, and never stopped: the process that runs it is then ready for the import."""
        try:
            options = self.options()
        except UserError as problem:
            self.say(str(problem))
            return
        if not self._trying.busy:
            self._trying.start(
                lambda job: run_in_process(try_options, self.paths, progress=job, **options),
                done=lambda trial: self._show(options, trial),
                failed=lambda error: self._fail(options, error),
            )

    def _is_current(self, options: dict[str, Any]) -> bool:
        try:
            return options == self.options()
        except UserError:
            return False

    def _fail(self, options: dict[str, Any], error: Exception) -> None:
        if self._is_current(options):
            self.say(explain(error) or "These texts cannot be previewed.")
        else:
            self._try()

    def _show(self, options: dict[str, Any], trial: Trial) -> None:
        self.name.setPlaceholderText(trial.name)
        if trial.columns and trial.columns != self._columns:
            self._columns = trial.columns
            self.choices["text_column"].reload()
            self._rows["text_column"].show()
        if not self._is_current(options):
            self._try()
        elif trial.preview is None:
            self.say(trial.problem)
        else:
            self.preview.show_sentences(trial.preview.table)
            self.stack.setCurrentWidget(self.preview)
            for name in _FOR_PLAIN_TEXT:
                self._rows[name].setVisible(self._may_have_plain_text(trial.preview))
            detected = not options.get("encoding") and trial.preview.encoding
            self.choices["encoding"].setItemText(0, f"Automatic: {detected}" if detected else "Automatic")
            for place, text in ((self.summary, trial.preview.summary), (self.notes, " ".join(trial.preview.notes))):
                place.setText(text[:400] + " …" * (len(text) > 400))
                place.setVisible(bool(text))

    def _may_have_plain_text(self, preview: Preview) -> bool:
        """The preview speaks for the first file, and so for the others only if they are files of its kind."""
        kinds = {"" if path.is_dir() else suffix_of(without_packing(path.name)) for path in self.paths}
        return preview.format.startswith("text") or len(kinds) > 1 or not kinds.isdisjoint(_CONTAINERS)

    def reject(self) -> None:
        self._trying.drop()
        super().reject()
        self.deleteLater()
