"""The tab that shows, for teaching, what training does."""

from functools import partial

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from wvexplorer.analysis.learning.step import Step, StepOptions, training_step
from wvexplorer.analysis.learning.weights import (
    Noise,
    NoiseOptions,
    WeightOptions,
    Weights,
    glove_weights,
    noise_distribution,
)
from wvexplorer.base.call import Call
from wvexplorer.figures.results.inside import draw_noise, draw_step, draw_weights
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.theme import GAP, TIGHT
from wvexplorer.gui.widgets.basic import Flow, button, clear, column, framed, label, row, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.form import Form
from wvexplorer.gui.widgets.one_hot import OneHot
from wvexplorer.gui.widgets.word_box import WordBox

_VIEWS = {"step": "One step", "noise": "Noise words", "glove": "GloVe’s weights"}
_ROLES = {  # the look of a word's button, and its tooltip
    "target": ("primary", "The target word."),
    "context": ("", "In the window: it makes a true pair with the target. Click to make it the target."),
    "outside": ("link", "Outside the window. Click to make it the target."),
    "unknown": ("link", "Not in the model, so training passes over it."),
}


class InsidePanel(Panel):
    heading = "A training step"

    def build(self) -> QWidget:
        self.view = self.keep("view", Choice(_VIEWS))
        self.view.setAccessibleName("What to show")
        self.header.insertWidget(1, self.view)
        self.sentence = self.keep("sentence", WordBox(self.session, hint="Type a sentence", width=220, live=False))
        self.sentence.setAccessibleName("Sentence")
        self.sentence.changed.connect(self._start_afresh)
        self.session.word_changed.connect(self._start_afresh)
        self._place: int | None = None
        self._example = 1
        self._groups = {name: framed(row(gap=GAP)) for name in _VIEWS}
        layouts: dict[str, QLayout] = {name: group.layout() for name, group in self._groups.items()}  # type: ignore[misc]
        layouts["step"].addWidget(self.sentence)
        self.step_options = self.keep("step", Form(self, layouts["step"], StepOptions, skip=("place", "example")))
        self.noise_options = self.keep("noise", Form(self, layouts["noise"], NoiseOptions))
        self.glove_options = self.keep("glove", Form(self, layouts["glove"], WeightOptions))
        for group in self._groups.values():
            self.bar.addWidget(group)

        self.chips, self.one_hot = Flow(TIGHT, TIGHT), OneHot()
        self.pairs, self.changes = self.new_table(selects_words=False), self.new_plot(words=False, bare=True)
        self.curve_table, self.curve = self.new_table(), self.new_plot(words=False, bare=True)
        self.another = button("Another sentence", self._next_example, "link", "From the texts, with the current word.")
        window = row((label("1  A window around the target gives the true pairs", "heading"), 1), self.another)
        lower = split(
            (self.titled("3  Score the true pairs, and noise words drawn by lot", self.pairs), 1),
            (self.titled("4  Step: the worse the guess, the harder the move", self.changes), 1),
        )
        picking = column(label("2  The input picks the target’s vector", "heading"), self.one_hot, gap=TIGHT)
        self.bodies = QStackedWidget()
        self.bodies.addWidget(framed(column(column(window, self.chips, gap=0), picking, (lower, 1))))
        self.bodies.addWidget(split((self.curve_table, 1), (self.curve, 1)))
        return self.bodies

    def update_controls(self) -> None:
        for name, group in self._groups.items():
            group.setVisible(name == self.view.value)

    def question(self) -> Call:
        if self.view.value == "glove":
            return Call(glove_weights, self.session.model, self.glove_options.options())
        model = self.model
        if model.counts is None or (self.view.value == "step" and model.context is None):
            lacking = "the counts of its words" if model.counts is None else "context vectors"
            message = f"This model does not have {lacking}. A skip-gram model that is trained here does."
            raise Needs(message, {"Train a model": lambda: self.session.go("train")})
        if self.view.value == "noise":
            return Call(noise_distribution, model, self.noise_options.options())
        options = self.step_options.options(place=self._place, example=self._example)
        return Call(training_step, model, self.sentence.value or None, self.session.word, options)

    def show_result(self, result: Step | Noise | Weights) -> None:
        self.bodies.setCurrentIndex(not isinstance(result, Step))
        if isinstance(result, Step):
            self._show_sentence(result)
            self.one_hot.show_step(result)
            self.pairs.show_table(result.table, result.title)
            self.changes.show_figure(draw_step(result))
            return
        self.curve_table.show_table(result.table, result.title)
        self.curve.show_figure(draw_noise(result) if isinstance(result, Noise) else draw_weights(result))
        form = self.noise_options if isinstance(result, Noise) else self.glove_options
        for name, value in result.used.to_dict().items():
            form.controls[name].setPlaceholderText(f"{value:g}")

    def _show_sentence(self, step: Step) -> None:
        by_keyboard = any(self.chips.itemAt(i).widget().hasFocus() for i in range(self.chips.count()))  # type: ignore[union-attr]
        clear(self.chips)
        for place, (word, role) in enumerate(zip(step.sentence, step.roles, strict=True)):
            chip = button(word[:40], partial(self._aim_at, step, place), *_ROLES[role])
            font = chip.font()
            font.setStrikeOut(role == "unknown")
            chip.setFont(font)
            chip.setEnabled(role != "unknown")
            self.chips.addWidget(chip)
            if by_keyboard and role == "target":
                chip.setFocus()
        self.another.setVisible(self.session.model is not None and self.session.model.corpus is not None)

    def _aim_at(self, step: Step, place: int) -> None:
        """The sentence is written into its box, so that it stays while the current word changes."""
        self.sentence.value = self.sentence.value or " ".join(step.sentence)
        self.session.set_word(step.sentence[place])
        self._place = place + 1
        self.controls_changed()

    def _next_example(self) -> None:
        self.sentence.value, self._place, self._example = "", None, self._example + 1
        self.controls_changed()

    def _start_afresh(self) -> None:
        self._place, self._example = None, 1
