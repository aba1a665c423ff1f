"""The base of every page: a few controls, one current question, and its result.

A subclass adds controls and a body in `build`, names the analysis to run in `question`, and fills the body in
`show_result`. Everything else happens here: threads, late answers, progress, errors, saved settings and export.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvexplorer.base.call import Call
from wvexplorer.base.errors import UnknownWord, UserError, explain
from wvexplorer.base.options import Options
from wvexplorer.base.table import Result
from wvexplorer.figures.guard import guarded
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
    menu_text,
    row,
    split,
    timer,
    tooltip,
)
from wvexplorer.gui.widgets.controls import Text
from wvexplorer.gui.widgets.exporting import export_table
from wvexplorer.gui.widgets.form import Form, labelled
from wvexplorer.gui.widgets.status import JobLine, Message, Offers, Veil
from wvexplorer.gui.widgets.table_view import TableView
from wvexplorer.gui.widgets.word_box import CurrentWordBox
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.figures.specs import Figure
    from wvexplorer.gui.widgets.plot import Plot

C = TypeVar("C")
T = TypeVar("T", bound=Options)
_MOST_NOTES = 3


class Needs(UserError):
    """Raised by `question` where the page cannot answer yet: what it needs, and the buttons that provide it."""

    def __init__(self, message: str, offers: Offers | None = None) -> None:
        super().__init__(message)
        self.offers = offers or {}


@guarded
class Panel(QWidget):
    heading: ClassVar[str] = ""  # the title until there is a result
    shareable: ClassVar[bool] = True  # whether its result can go into the report, or be copied as lines

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)  # giving it a parent later would style every widget in it again
        self.session, self.key = session, key
        self.result: Any = None
        self.asked: Call | None = None
        self._shown_for: Call | None = None
        self.controls: dict[str, Any] = {}
        self.tables: list[TableView] = []
        self.plots: list[Plot] = []
        self.query = Latest(session.jobs, self)
        self._soon = timer(self, self._refresh, 0, once=True)

        self.title = ElidedLabel("title")
        self.export_button = button("Export", role="menu")
        self.export_menu = QMenu(self)
        self.export_menu.aboutToShow.connect(self._fill_export_menu)
        self.export_button.setMenu(self.export_menu)
        self.header = row((self.title, 1), self.export_button)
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
        self._defaults = {name: control.value for name, control in self.controls.items()}
        self._restore()
        session.project_changed.connect(self._restore)
        session.contents_changed.connect(self._let_go)
        for signal in (session.data_changed, session.contents_changed, session.word_changed, session.lists_changed):
            signal.connect(self.refresh)

    # What a subclass provides

    def build(self) -> QWidget:
        """Add the controls, and return the body."""
        raise NotImplementedError

    def question(self) -> Call:
        """The analysis to run now: a module-level function and plain arguments, so that it can be written down.

        It is asked after every change in the session or the controls, and run only if it differs from the last.
        """
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Fill the body, also with partial results. By default: the first table, and `draw` in the first plot."""
        if self.tables:
            self.tables[0].show_table(result.table, result.title)
        if self.plots:
            self.plots[0].show_figure(self.draw(result))

    def draw(self, result: Any) -> "Figure | None":
        return None

    def reproducing(self) -> Call:
        """The call that gives the result in view, for the report and for "Copy as Python"."""
        assert self.asked is not None
        return self.asked

    def receive(self, **request: Any) -> None:
        """Take what `session.go` hands over: by default, values for the controls of those names."""
        for name, value in request.items():
            self.controls[name].value = value
        self._edited()

    # What a subclass uses in `build`

    def add_control(self, name: str, text: str, control: C, help: str = "") -> C:
        """Put a control in the bar. Its value is kept in the project."""
        assert isinstance(control, QWidget)
        self.bar.addWidget(labelled(text, control, help))
        return self.keep(name, control)

    def keep(self, name: str, control: Any) -> Any:
        """Treat a control that lies elsewhere as those in the bar."""
        self.controls[name] = control
        control.changed.connect(self._edited)
        return control

    def add_options(self, kind: type[T], skip: tuple[str, ...] = (), name: str = "options") -> Form[T]:
        return self.keep(name, Form(self, self.bar, kind, skip=skip))

    def add_word(self, text: str = "Word") -> CurrentWordBox:
        box = CurrentWordBox(self.session)
        self.bar.addWidget(labelled(text, box, "The current word, which all pages share."))
        return box

    def new_table(self, **details: Any) -> TableView:
        self.tables.append(TableView(self.session, **details))
        return self.tables[-1]

    def new_plot(self, **details: Any) -> "Plot":
        from wvexplorer.gui.widgets.plot import Plot

        self.plots.append(Plot(self.session, **details))
        return self.plots[-1]

    def table_and_plot(self, shares: tuple[int, int] = (2, 3), **details: Any) -> QWidget:
        return split((self.new_table(), shares[0]), (self.new_plot(**details), shares[1]))

    @staticmethod
    def titled(text: str, widget: QWidget) -> QWidget:
        return framed(column(label(text, "heading"), (widget, 1), gap=TIGHT))

    # What a subclass uses in `question`

    @property
    def model(self) -> Embedding:
        if self.session.model is not None:
            return self.session.model
        if any(job.title.startswith("Training") for job in self.session.jobs.working()):
            raise Needs("This page opens as soon as training ends.", self._offers({"Watch it": "train"}))
        if self.session.corpus is not None:
            offers = {"Train a model": "train", "Open vectors…": "open_vectors"}
            raise Needs("This page needs word vectors. Train some on your texts, or open a file.", self._offers(offers))
        offers = {"Try the sample": "try_sample", "Open texts…": "open_texts", "Open vectors…": "open_vectors"}
        raise Needs("This page needs word vectors. Open texts to train on, or a file of vectors.", self._offers(offers))

    @property
    def corpus(self) -> "Corpus":
        if self.session.corpus is not None:
            return self.session.corpus
        offers = {"Open texts…": "open_texts", "Open a folder…": "open_folder", "Try the sample": "try_sample"}
        raise Needs("This page needs texts.", self._offers(offers))

    def _offers(self, places: dict[str, str]) -> Offers:
        return {text: self._going(place) for text, place in places.items()}

    def _going(self, place: str) -> Callable[[], None]:
        return lambda: self.session.go(place)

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
        return self._soon.isActive() or self.query.busy

    @property
    def is_answered(self) -> bool:
        """Whether the result in view is the whole answer to the present question."""
        return not self.busy and self.query.job is not None and self.query.job.state == "done"

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _edited(self) -> None:
        self.session.remember(f"page/{self.key}", {name: control.value for name, control in self.controls.items()})
        self.refresh()

    def _restore(self) -> None:
        saved = self.session.recall(f"page/{self.key}", {})
        for name, control in self.controls.items():
            control.value = saved.get(name, self._defaults[name])
        self._forget()

    def _let_go(self) -> None:
        """A page out of view must not keep a deleted model in memory."""
        given = self.asked.args if self.asked and not self.isVisible() else ()
        models = [each for value in given for each in (value if isinstance(value, list | tuple) else [value])]
        if any(isinstance(each, Embedding) and each.name not in self.session.project.model_names for each in models):
            self._forget()

    def _forget(self) -> None:
        self.query.drop()
        self.asked = None
        self._say("")

    def _refresh(self) -> None:
        try:
            call = self.question()
        except UserError as problem:
            self._forget()
            self._fail(problem)
            return
        if not call.same_as(self.asked):
            self.asked = call
            if self.result is None:
                self._say("")
            else:
                self.veil.lower_soon()
            job = self.query.start(
                call.run, partial=self._show, done=self._show, failed=self._fail, cancelled=self._stopped
            )
            self.job_line.follow(job)

    def _show(self, result: Result) -> None:
        self.result = result
        self.veil.lift()
        self._caption(result.title, result.summary, result.notes)
        self.stack.setCurrentWidget(self.body)
        self.show_result(result)
        self.export_button.setEnabled(True)
        self._shown_for = self.asked
        if not self.query.busy:
            self.job_line.follow(None)

    def _stopped(self, _: object) -> None:
        if self.result is not None and self._shown_for is self.asked:
            self._caption(self.result.title, self.result.summary, ("Stopped before the end.", *self.result.notes))
        else:
            self._say("Stopped.", {"Start again": self.ask_again})

    def _fail(self, error: Exception) -> None:
        offers = error.offers if isinstance(error, Needs) else {}
        if isinstance(error, UnknownWord):
            offers = {each: self._correcting(error.word, each) for each in error.suggestions}
        self._say(explain(error) or "Something went wrong here; your work is safe.", offers)

    def _correcting(self, wrong: str, right: str) -> Callable[[], None]:
        def correct() -> None:
            for control in self.controls.values():
                if isinstance(control, Text):
                    control.value = re.sub(rf"(?<!\w){re.escape(wrong)}(?!\w)", lambda _: right, control.value)
            if self.session.word == wrong:
                self.session.set_word(right)
            self._edited()

        return correct

    def _say(self, text: str, offers: Offers | None = None) -> None:
        self.result = self._shown_for = None
        self.veil.lift()
        self._caption(self.heading, "", ())
        self.message.say(text, offers)
        self.stack.setCurrentWidget(self.message)
        self.export_button.setEnabled(False)
        self.job_line.follow(None)

    def _caption(self, title: str, summary: str, notes: tuple[str, ...]) -> None:
        self.title.setText(title)
        shown = " ".join(notes[:_MOST_NOTES])[:600] + (" …" if len(notes) > _MOST_NOTES else "")
        self.notes.setToolTip(tooltip("\n".join(notes)[:5000]))
        for place, text in ((self.summary, summary), (self.notes, shown)):
            place.setText(left_to_right(text))
            place.setVisible(bool(text))

    # Export

    def _fill_export_menu(self) -> None:
        self.export_menu.clear()
        self.add_exports(self.export_menu)
        if self.shareable:
            self.export_menu.addSeparator()
            self.export_menu.addAction("Add to report\tCtrl+R", self._going("add_to_report"))
            self.export_menu.addAction("Copy as a command", self._going("copy_as_command"))
            self.export_menu.addAction("Copy as Python", self._going("copy_as_python"))

    def visible_tables(self) -> list[TableView]:
        return [table for table in self.tables if table.isVisible() and table.model.table.columns]

    def visible_plots(self) -> "list[Plot]":
        return [plot for plot in self.plots if plot.isVisible() and plot.canvas.figure is not None]

    def add_exports(self, menu: QMenu) -> None:
        tables, plots = self.visible_tables(), self.visible_plots()
        for table in tables:
            menu.addAction("Table…" if len(tables) == 1 else menu_text(f"Table: {table.name}…"), table.export)
        if not tables:
            menu.addAction("Table…", lambda: export_table(self, self.session, self.result.table, self.result.title))
        for number, plot in enumerate(plots, 1):
            name = plot.canvas.figure and plot.canvas.figure.title
            menu.addAction("Figure…" if len(plots) == 1 else menu_text(f"Figure: {name or number}…"), plot.export)
