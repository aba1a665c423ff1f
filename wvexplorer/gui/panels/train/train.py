"""The Train page: settings on the left; the loss and a few watched words, live, on the right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QWidget

from wvexplorer.analysis.learning.runs import (
    Curve,
    RunsResult,
    departures,
    loss_curves,
    planned_runs,
    watched_neighbours,
)
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import describe
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.figures.results.loss import draw_loss
from wvexplorer.gui.jobs import Job, Latest
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.theme import TIGHT, WIDE
from wvexplorer.gui.widgets.basic import STRETCH, ElidedLabel, button, column, framed, label, row, split, timer
from wvexplorer.gui.widgets.form import Form, labelled
from wvexplorer.gui.widgets.status import Message, duration
from wvexplorer.gui.widgets.word_box import WordsBox
from wvexplorer.training.defaults import defaults
from wvexplorer.training.settings import ALGORITHMS, Settings
from wvexplorer.training.train import Diverged, Stopped, Update, train, variations
from wvexplorer.vectors.embedding import Embedding

_CURVES = 20
_BEFORE = (
    "Press Train. The loss, which is how badly the model predicts your texts, will be plotted here as it falls, "
    "and the neighbours of a few words will take shape below."
)
_READYING = "Getting ready, which takes a few seconds the first time."
_ABANDONED = "Stopped before anything was learned."
_NUMBERS = [each.name for each in describe(Settings) if each.kind in (int, float)]


@dataclass(frozen=True)
class _Live:
    curve: Curve
    words_a_second: float
    neighbours: Any


class TrainPanel(Panel):
    heading = "Train word vectors"

    def build(self) -> QWidget:
        self._jobs: dict[Job, tuple[str, Settings]] = {}  # each with the hash of its corpus, the running one first
        self._live: Curve | None = None
        self._abandoned = False  # the last run
        self._stops = timer(self, self._notice_stops, 50)  # the status bar has a Stop too, and a job does not signal it
        self._watched: tuple[str, ...] = ()
        self._watching = Latest(self.session.jobs, self)

        fields = column(gap=TIGHT + 2)
        holder = framed(column(fields, STRETCH))
        holder.setContentsMargins(0, 0, TIGHT, 0)  # clear of the scroll bar
        form = Form(holder, fields, Settings, several=_NUMBERS, in_sight=("algorithm",), label_width=105)
        self.settings = self.keep("settings", form)
        fields.addWidget(label("Give several values, such as 2, 5, 10, to get a model for each.", "muted", wrap=True))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holder)
        self.problem = label("", "caution", wrap=True)
        self.start_button = button("Train", self.start, "primary")
        self.pause_button = button("Pause", self._pause)
        self.stop_button = button("Stop", self._stop, help="Stop, and keep what has been learned as a partial model.")
        buttons = row((self.start_button, 1), self.pause_button, self.stop_button)
        left = framed(column((scroll, 1), self.problem, buttons))
        left.setFixedWidth(320)

        self.state = ElidedLabel("muted")
        self.header.insertWidget(1, self.state, 1)
        self.watch = self.keep("watch", WordsBox(self.session))
        watch = labelled("Watch", self.watch, "Words whose neighbours to follow while the model learns.")
        below = framed(column(watch, (self.new_table(), 1), gap=TIGHT))
        self.waiting, self.progress = Message(), QStackedWidget()
        self.progress.addWidget(self.waiting)
        self.progress.addWidget(split((self.new_plot(words=False), 5), (below, 4), vertical=True))
        self.session.jobs.changed.connect(self._show_buttons)
        self.session.contents_changed.connect(self._read_curves)
        self._read_curves()
        self._show_buttons()
        return framed(row(left, (self.progress, 1), gap=WIDE))

    def update_controls(self) -> None:
        corpus, chosen = self.corpus, self.settings.value
        self.settings.show_automatic(defaults(chosen["algorithm"], chosen["preset"], corpus.n_tokens))
        self._read_watched()
        if not self._jobs and (model := self.session.model) is not None:
            words = self._watched
            self._watching.start(lambda _: watched_neighbours(model, words), done=self.tables[0].show_table)

    def question(self) -> Call:
        try:
            runs, problem = self._runs(), ""
        except UserError as error:
            runs, problem = [], str(error)
        return Call(planned_runs, self.corpus, [settings for _, settings in runs], self._curves, problem)

    def _read_watched(self) -> None:
        examples = tuple(self.session.starting_words(4))
        self.watch.setPlaceholderText(", ".join(examples))
        self._watched = self.watch.words[:8] or examples

    def _read_curves(self) -> None:
        project = self.session.project
        names = project.model_names[-_CURVES:]
        self._curves = loss_curves({name: project.model_info(name)["provenance"] for name in names})

    def show_result(self, result: RunsResult) -> None:
        self.problem.setText(result.problem)
        self.problem.setVisible(bool(result.problem))
        runs = sum(not self._is_queued(settings) for settings in result.runs)
        self.start_button.setEnabled(bool(runs) and not result.problem)
        if self._jobs:
            self.start_button.setText(f"Queue {runs} more" if runs else "Training…")
        else:
            self.start_button.setText("Train" if runs < 2 else f"Train {runs} models")
        self._draw()

    def receive(self, start: bool = False, then: str | None = None, **request: Any) -> None:
        super().receive(**request)
        if start:
            self._read_watched()
            self.start(then)

    def _runs(self) -> list[tuple[str, Settings]]:
        return list(variations(Settings(), self.settings.lists()))

    def _is_queued(self, settings: Settings) -> bool:
        """The same settings would give the same model again."""
        return self.session.corpus is not None and (self.session.corpus.hash, settings) in self._jobs.values()

    def start(self, then: str | None = None) -> None:
        """Queue a run for each combination of values; `then` names the page to show once the last has ended."""
        corpus = self.corpus
        for remark, settings in self._runs():
            if self._is_queued(settings):
                continue
            method = ALGORITHMS[settings.algorithm]
            name = ", ".join(filter(None, [corpus.name, method, remark]))
            if not remark and name in self.session.project.model_names:
                name = ", ".join([name, *departures(settings)])
            job = self.session.build(
                f"Training {method}",
                self._training(corpus, settings, name),
                lambda model: self._finished(model, then),
                preview=self._previewing(name, settings.algorithm),
                partial=self._show_live,
                notice=lambda _: None,  # the page already shows them
            )
            self._jobs[job], self._abandoned = (corpus.hash, settings), False
            self._stops.start()
        self._show_buttons()
        self.ask_again()

    def _training(self, corpus: Corpus, settings: Settings, name: str) -> Callable[[Job], Embedding]:
        jobs = self.session.jobs

        def work(job: Job) -> Embedding:
            try:
                return train(corpus, settings, name=name, progress=job)
            except (Stopped, Diverged) as ended:
                if ended.model is None:
                    raise
                if isinstance(ended, Diverged):
                    problem = UserError(f"{ended} The last good state is kept as a partial model.")
                    jobs.post(lambda: jobs.failed.emit(problem))
                return ended.model.replace(name=f"{name} (partial)")

        return work

    def _previewing(self, name: str, algorithm: str) -> Callable[[Update], _Live]:
        def preview(update: Update) -> _Live:
            neighbours = watched_neighbours(update.glimpse(), self._watched)
            return _Live(
                Curve(name, algorithm, update.curve, tuple(update.views.items())), update.words_a_second, neighbours
            )

        return preview

    def _show_live(self, live: _Live) -> None:
        if self._running is None:
            return
        self._live, left = live.curve, self._running.seconds_left
        self._watching.drop()
        parts = [f"Loss {live.curve.points[-1][1]:.3f}"] if live.curve.points else []
        if parts and live.curve.views:
            parts[0] += f" ({live.curve.by_view()[-1].name})"
        if left is not None:
            speed = [] if live.curve.views else [f"{float(f'{live.words_a_second:.2g}'):,.0f} words a second"]
            parts += [*speed, f"{duration(left)} left"]
        self.state.setText("  ·  ".join(parts))
        if self.isVisible():
            self.tables[0].show_table(live.neighbours)
            self._draw()

    def _finished(self, model: Embedding, then: str | None) -> None:
        self._abandoned = False
        self.session.said.emit(f"“{model.name}” is ready: {len(model):,} words.")
        if then and self.isVisible() and not self._jobs:
            self.session.go(then)

    def _draw(self) -> None:
        curves = [*(self.result.curves if self.result else ()), *([self._live] if self._live else ())]
        self.plots[0].show_figure(draw_loss(curves))
        plotted = any(curve.points for curve in curves)
        self.progress.setCurrentIndex(plotted)
        if self._live is None or not self._live.points:
            news = _READYING if self._jobs else _ABANDONED * self._abandoned
            self.waiting.say(news or _BEFORE)
            self.state.setText(news * plotted)
        self.state.setVisible(bool(self._jobs or self.state.text()))

    @property
    def _running(self) -> Job | None:
        return next(iter(self._jobs), None)

    def _pause(self) -> None:
        if job := self._running:
            job.resume() if job.paused else job.pause()
        self._show_buttons()

    def _stop(self) -> None:
        for job in list(self._jobs):
            job.cancel()
        self._notice_stops()

    def _notice_stops(self) -> None:
        """Compiling cannot be interrupted, so a run that is stopped before it learns is left to end out of sight."""
        if not self._jobs:
            self._stops.stop()
        elif self._live is None and (stopped := [job for job in self._jobs if job.cancelled]):
            for job in stopped:
                job.title = ""
            self._abandoned = True
            self.session.jobs.changed.emit()

    def _show_buttons(self) -> None:
        running = {job: run for job, run in self._jobs.items() if job in self.session.jobs.active and job.title}
        if len(running) < len(self._jobs):
            self._live = None
            self.ask_again()
        self._jobs = running
        self.pause_button.setText("Resume" if self._running and self._running.paused else "Pause")
        if not running and (self.pause_button.hasFocus() or self.stop_button.hasFocus()):
            self.start_button.setEnabled(True)
            self.start_button.setFocus()
        self.pause_button.setEnabled(bool(running))
        self.stop_button.setEnabled(bool(running))
