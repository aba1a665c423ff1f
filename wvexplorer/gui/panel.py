"""The base of every page: a few controls, one current question, and its result.

A subclass adds controls and a body in `build`, names the analysis to run in `question`, and fills the body in
`show_result`. Everything else happens here: threads, late answers, progress, errors and saved settings.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.base.cache import NotCached
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UnknownWord, UserError, explain
from wvexplorer.base.options import Options
from wvexplorer.base.table import Result
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.costly import Costly, Starter
from wvexplorer.gui.exportable import Exportable
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, MARGIN, TIGHT
from wvexplorer.gui.widgets.basic import (
    ElidedLabel,
    Flow,
    button,
    column,
    framed,
    label,
    left_to_right,
    row,
    timer,
    tooltip,
)
from wvexplorer.gui.widgets.controls import Text
from wvexplorer.gui.widgets.form import Form, labelled
from wvexplorer.gui.widgets.status import JobLine, Message, Offers, Veil
from wvexplorer.gui.widgets.word_box import CurrentWordBox
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.figures.specs import Figure

C = TypeVar("C")
T = TypeVar("T", bound=Options)
_MOST_NOTES = 3


class Needs(UserError):
    """Raised by `question` where the page cannot answer yet: what it needs, and the buttons that provide it."""

    def __init__(self, message: str, offers: Offers | None = None) -> None:
        super().__init__(message)
        self.offers = offers or {}


class _Loading(Exception):
    """Raised by `Panel.load`, with the call whose value is not there yet."""


@guarded
class Panel(Exportable):
    heading: ClassVar[str] = ""  # the title until there is a result

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(session, key, parent)
        self.asked: Call | None = None
        self.shown_for: Call | None = None  # the question of the result in view
        self.controls: dict[str, Any] = {}
        self.query = Latest(session.jobs, self)
        self._start_at_once = False
        self._loading = Latest(session.jobs, self)
        self._loaded: list[tuple[Call, Any]] = []  # each with its value, or its problem
        self._soon = timer(self, self._refresh, 0, once=True)

        self.title = ElidedLabel("title")
        self.starter = Starter(self, session, self.ask_again)
        self.again = button("Start again", self.ask_again, "primary")
        self.again.hide()
        self.header = row((self.title, 1), self.again, self.starter.button, self.export_button)
        self.bar = Flow()
        self.message, self.job_line = Message(), JobLine()
        self.summary, self.notes = label("", "muted", wrap=True), label("", "caution", wrap=True)
        self.stack = QStackedWidget()
        self.stack.addWidget(self.message)
        footer = column(self.job_line, self.summary, self.notes, gap=TIGHT)
        self.setLayout(column(self.header, self.bar, (self.stack, 1), footer, gap=GAP + 2, margin=MARGIN))

        self.body = self.build()
        self.stack.addWidget(self.body)
        self.veil = Veil(self.stack)
        self.defaults = {name: control.value for name, control in self.controls.items()}
        self._restore()
        session.project_changed.connect(self._restore)
        session.contents_changed.connect(self._let_go)
        for signal in (session.data_changed, session.contents_changed, session.split_changed):
            signal.connect(self.refresh)
        session.word_changed.connect(self.refresh)
        session.lists_changed.connect(self.refresh)

    # What a subclass provides

    def build(self) -> QWidget:
        """Add the controls, and return the body."""
        raise NotImplementedError

    def update_controls(self) -> None:
        """Suit the controls to the session and to each other. Called before each `question`."""

    def question(self) -> Call:
        """The analysis to run now: a module-level function and plain arguments, so that it can be written down.

        It is asked after every change in the session or the controls, and run only if it differs from the last.
        It only reads: it changes no widget and starts no job. If long work must come first, return a `Costly`.
        """
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Fill the body, also with partial results. By default: the first table, and `draw` in the first plot."""
        if self.tables:
            self.tables[0].show_table(result.table, result.title)
        if self.plots:
            self.plots[0].show_figure(self.draw(result))

    def update_result(self) -> None:
        """Called where the question has not changed, for what the body shows beside the result."""

    def draw(self, result: Any) -> "Figure | None":
        return None

    def show_failure(self, error: Exception) -> None:
        """Say why there is no result. Extend this to turn a problem into `Needs`, with buttons."""
        offers = error.offers if isinstance(error, Needs) else {}
        if isinstance(error, UnknownWord):
            offers = {each: partial(self._respell, error.word, each) for each in error.suggestions}
        self._say(explain(error) or "Something went wrong here; your work is safe.", offers)

    def reproducing(self) -> Call:
        """The call that gives the result in view, for the report and for "Copy as Python"."""
        assert self.asked is not None
        return (self.starter.lacking and self.starter.lacking.meanwhile) or self.asked

    def receive(self, **request: Any) -> None:
        """Take what `session.go` hands over: values for the controls of those names, and whether to `start` at once."""
        if request.pop("start", False):
            self._start_at_once, self.asked = True, None
        for name, value in request.items():
            self.controls[name].value = value
        self.controls_changed()

    # What a subclass uses in `build`

    def add_control(self, name: str, text: str, control: C, help: str = "") -> C:
        """Put a control in the bar. Its value is kept in the project. Without `text`, a screen reader says `help`."""
        assert isinstance(control, QWidget)
        self.bar.addWidget(labelled(text, control, help))
        return self.keep(name, control)

    def add_view(self, name: str, text: str, control: C, help: str = "") -> C:
        """A control that changes only how the result is shown."""
        self.add_control(name, text, control, help)
        self.controls[name].changed.connect(lambda: self.show_result(self.result) if self.result else None)
        return control

    def keep(self, name: str, control: Any) -> Any:
        """Treat a control that lies elsewhere as those in the bar."""
        self.controls[name] = control
        control.changed.connect(self.controls_changed)
        return control

    def add_options(self, kind: type[T], skip: tuple[str, ...] = (), name: str = "options") -> Form[T]:
        return self.keep(name, Form(self, self.bar, kind, skip=skip))

    def add_word(self, text: str = "Word") -> CurrentWordBox:
        box = CurrentWordBox(self.session)
        self.bar.addWidget(labelled(text, box, "The current word, which all pages share."))
        return box

    @staticmethod
    def titled(text: str, widget: QWidget) -> QWidget:
        return framed(column(label(text, "heading"), (widget, 1), gap=TIGHT))

    # What a subclass uses in `question`

    @property
    def model(self) -> Embedding:
        if self.session.model is not None:
            return self.session.model
        if any(job.title.startswith("Training") for job in self.session.jobs.working()):
            raise Needs("This page opens as soon as training ends.", self.offers({"Watch it": "train"}))
        if self.session.corpus is not None:
            offers = {"Train a model": "train", "Open vectors…": "open_vectors"}
            raise Needs("This page needs word vectors. Train some on your texts, or open a file.", self.offers(offers))
        offers = {"Try the sample": "try_sample", "Open texts…": "open_texts", "Open vectors…": "open_vectors"}
        raise Needs("This page needs word vectors. Open texts to train on, or a file of vectors.", self.offers(offers))

    @property
    def corpus(self) -> "Corpus":
        if self.session.corpus is not None:
            return self.session.corpus
        offers = {"Open texts…": "open_texts", "Open a folder…": "open_folder", "Try the sample": "try_sample"}
        if self.session.model is not None and "ngrams" in self.session.model.provenance:
            offers = {"Follow a word": "word_change", "Rank words": "change", "Open texts…": "open_texts"}
            raise Needs("This page needs documents, and n-grams have none: only counts by year.", self.offers(offers))
        raise Needs("This page needs texts.", self.offers(offers))

    @property
    def split(self) -> GroupOptions:
        """The periods or groups that the top bar shows."""
        if options := self.session.split.options(self.corpus):
            return options
        raise Needs(
            "These texts have no dates or groups to compare. Under Metadata, add them from the files' names, from a "
            "spreadsheet or by hand.",
            self.offers({"Show the documents": "documents", "Open texts…": "open_texts"}),
        )

    def load(self, function: Callable[..., C], *args: Any) -> C:
        """What a function gives, run off the GUI thread and kept until the project's contents change.

        Until it is there, `update_controls` and `question` are abandoned, to be called again.
        """
        call = Call(function, *args)
        for known, outcome in self._loaded:
            if call.same_as(known):
                if isinstance(outcome, Exception):
                    raise UserError(explain(outcome) or "Something went wrong here; your work is safe.")
                return outcome
        raise _Loading(call)

    def named_model(self, name: str) -> Embedding:
        if self.session.model is not None and self.session.model.name == name:
            return self.session.model
        return self.load(Project.model, self.session.project, name)

    def offers(self, places: dict[str, str]) -> Offers:
        """Buttons that lead to panels or commands, by their text."""
        return {text: partial(self.session.go, place) for text, place in places.items()}

    # Asking

    def refresh(self) -> None:
        """Ask again soon, if the page is in view."""
        if self.isVisible():
            self._soon.start()

    def ask_again(self) -> None:
        """Run the question even if it has not changed."""
        self.asked = None
        self.refresh()

    @property
    def busy(self) -> bool:
        return self._soon.isActive() or self._loading.busy or self.query.busy

    @property
    def is_answered(self) -> bool:
        """Whether the result in view is the whole answer to the present question."""
        return not self.busy and self.query.job is not None and self.query.job.state == "done"

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def controls_changed(self) -> None:
        """Save their values and ask again. Call this after setting a control's value from code."""
        self.session.remember(f"page/{self.key}", {name: control.value for name, control in self.controls.items()})
        self.refresh()

    def _restore(self) -> None:
        saved = self.session.recall(f"page/{self.key}", {})
        for name, control in self.controls.items():
            control.value = saved.get(name, self.defaults[name])
        self._forget()

    def _let_go(self) -> None:
        """A page out of view must not keep a deleted model in memory, and a name may now stand for another."""
        self._loading.drop()
        self._loaded = []
        calls = () if self.isVisible() else (self.asked, self.shown_for, self.starter.lacking)
        given = [value for call in calls if call for value in call.args]
        models = [each for value in given for each in (value if isinstance(value, list | tuple) else [value])]
        if any(isinstance(each, Embedding) and each.name not in self.session.project.model_names for each in models):
            self._forget()

    def _forget(self) -> None:
        self.query.drop()
        self.starter.offer(None)
        self.asked, self._start_at_once = None, False
        self._say("")

    def _refresh(self) -> None:
        self._loading.drop()
        try:
            self.update_controls()
            call = self.question()
        except _Loading as wanted:
            self._start_loading(*wanted.args)
            return
        except UserError as problem:
            self._forget()
            self.show_failure(problem)
            return
        if not call.same_as(self.asked):
            self.asked = call
            if self.result is None:
                self._say("")
            else:
                self.veil.lower_soon()
            self._run(call)
        else:
            self.job_line.follow(self.query.job)
            if not self.query.busy:
                self.veil.lift()
            self.update_result()

    def _run(self, asked: Call, meanwhile: Call | None = None) -> None:
        start, self._start_at_once = self._start_at_once, False

        def show(result: Result) -> None:
            self.starter.offer(self.starter.lacking if meanwhile else None)
            self.shown_for = asked
            self._show(result)

        def failed(error: Exception) -> None:
            if not (isinstance(asked, Costly) and isinstance(error, NotCached)):
                self.starter.offer(self.starter.lacking if meanwhile else None)
                self.show_failure(error)
                return
            self.starter.offer(asked)
            if start:
                self.starter.start()
            if asked.meanwhile:
                self._run(asked, asked.meanwhile)
            else:
                self._say(*self.starter.message())

        work = partial((meanwhile or asked).run, cache=self.session.project.cache)
        handlers: dict[str, Any] = {"partial": show, "done": show, "failed": failed, "cancelled": self._stopped}
        self.job_line.follow(self.query.start(work, notice=self.session.said.emit, **handlers))

    def _start_loading(self, call: Call) -> None:
        def ended(outcome: object) -> None:
            self._loaded = [*self._loaded, (call, outcome)]
            self.refresh()

        def stopped(stop: object) -> None:
            self._forget()
            self._stopped(stop)

        if self.result is not None:
            self.veil.lower_soon()
        self.job_line.follow(self._loading.start(call.run, done=ended, failed=ended, cancelled=stopped))

    def _show(self, result: Result) -> None:
        self.result = result
        self.veil.lift()
        self._caption(result.title, result.summary, result.notes)
        self.stack.setCurrentWidget(self.body)
        self.show_result(result)
        self.export_button.setEnabled(True)
        if not self.query.busy:
            self.job_line.follow(None)

    def _stopped(self, _: object) -> None:
        if self.result is not None and self.shown_for is self.asked:
            self.add_notes("Stopped before the end.")
            self.again.show()
        else:
            self._say("Stopped.", {"Start again": self.ask_again})

    def _respell(self, wrong: str, right: str) -> None:
        for control in self.controls.values():
            if isinstance(control, Text):
                control.value = re.sub(rf"(?<!\w){re.escape(wrong)}(?!\w)", lambda _: right, control.value)
        if self.session.word == wrong:
            self.session.set_word(right)
        self.controls_changed()

    def add_notes(self, *notes: str) -> None:
        """Put notes before those of the result in view."""
        self._caption(self.title.text(), self.summary.text(), (*notes, *self.result.notes))

    def _say(self, text: str, offers: Offers | None = None) -> None:
        self.result = self.shown_for = None
        self.veil.lift()
        self._caption(self.heading, "", ())
        self.message.say(text, offers)
        self.stack.setCurrentWidget(self.message)
        self.export_button.setEnabled(False)
        self.job_line.follow(None)

    def _caption(self, title: str, summary: str, notes: tuple[str, ...]) -> None:
        self.title.setText(title)
        self.again.hide()
        shown = " ".join(notes[:_MOST_NOTES])[:600] + (" …" if len(notes) > _MOST_NOTES else "")
        self.notes.setToolTip(tooltip("\n".join(notes)[:5000]))
        for place, text in ((self.summary, summary), (self.notes, shown)):
            place.setText(left_to_right(text))
            place.setVisible(bool(text))
