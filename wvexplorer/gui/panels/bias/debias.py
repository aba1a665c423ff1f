"""Remove a bias into a new model, and see what remains."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.bias.counterfactual import train_swapped
from wvexplorer.analysis.bias.debias import debias, debiasing_step
from wvexplorer.analysis.bias.lists import parse_pairs, written
from wvexplorer.analysis.bias.remaining import RemainingOptions, RemainingResult, remaining_bias
from wvexplorer.base.call import Call
from wvexplorer.figures.results.bias import draw_remaining
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.bias.lists import ROLES, Lists, ListsPanel, gender_preset, show_control
from wvexplorer.gui.widgets.basic import button
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding


class DebiasPanel(ListsPanel):
    """Shows what hard debiasing would do to the current model or, if that is a debiased one, what was done."""

    heading = "Debiasing"

    def build(self) -> QWidget:
        self._making: Job | None = None
        roles = {role: ROLES[role] for role in ("pairs", "equalise", "keep", "words")}
        self.lists = Lists(self, gender_preset(), roles, 2)
        self.lists.boxes["words"].setPlaceholderText("those that lean furthest")
        self.hard = button(
            "Make a debiased copy",
            lambda: self._make("Debiasing", debias),
            "primary",
            "Take the pairs' direction out of all other words, in a new model.",
        )
        self.swap = button(
            "Retrain with pairs swapped",
            lambda: self._make("Training with pairs swapped", train_swapped),
            help="Train a new model on the same texts, with the pairs swapped in a random half of the sentences.",
        )
        self.original = self.add_control(
            "original", "Original", Choice(self._others, self.session.contents_changed), "The model to compare with."
        )
        self.back = button("Back to the original", lambda: self.session.select(model=self._original_name()), "link")
        for each in (self.hard, self.swap, self.back):
            self.bar.addWidget(each)
        self.options = self.add_options(RemainingOptions)
        self.lists.finish_bar()
        return self.table_and_plot((1, 1))

    def _others(self) -> dict[str, str]:
        return {"": "Choose a model", **{name: name for name in self.session.project.model_names}}

    def _original_name(self) -> str:
        step = self.session.model and debiasing_step(self.session.model)
        source = step["source"] if step else ""
        return source if source in self.session.project.model_names else self.original.value

    def update_controls(self) -> None:
        super().update_controls()
        current = self.session.model
        step = debiasing_step(current) if current is not None else None
        self.lists.show(*(("words",) if step else ("pairs", "equalise", "keep", "words")))
        for each in (self.hard, self.swap):
            each.setVisible(not step)
            each.setEnabled(False)
        self.back.setVisible(bool(step and self._original_name()))
        lost = step is not None and step["source"] not in self.session.project.model_names
        show_control(self.original, lost)
        if current is not None and not step and parse_pairs(self.lists.text("pairs")):
            self._recipe()  # which refuses further pairs that are wrongly written
            self.hard.setEnabled(True)
            self.swap.setEnabled(current.corpus is not None and "settings" in current.provenance)

    def question(self) -> Call:
        model, words, options = self.model, self.lists.words("words"), self.options.options()
        if debiasing_step(model):
            if not (original := self._original_name()):
                raise Needs("The model that this was made from is renamed or gone; choose it as the original.")
            return Call(remaining_bias, self.named_model(original), model, words, None, options)
        recipe = self._recipe()
        return Call(remaining_bias, model, None, words, recipe.pop("pairs"), options, **recipe)

    def _recipe(self) -> dict[str, Any]:
        pairs, equalise = (parse_pairs(self.lists.text(role)) for role in ("pairs", "equalise"))
        if not pairs:
            a, b = self.lists.words("a"), self.lists.words("b")
            offers: dict[str, Callable[[], object]] = {"Start typing": self.lists.boxes["pairs"].setFocus}
            if a and len(a) == len(b):
                paired = ", ".join(written(zip(a, b, strict=True)))
                offers = {"Pair lists A and B, in order": lambda: self.lists.edit("pairs", paired), **offers}
            raise Needs("Debiasing needs pairs that differ only in the bias, such as “she/he, woman/man”.", offers)
        return {"pairs": written(pairs), "equalise": written(equalise), "keep": self.lists.words("keep")}

    def _make(self, title: str, make: Callable[..., Embedding]) -> None:
        if self._making not in self.session.jobs.active:
            model, recipe = self.model, self._recipe()
            self._making = self.session.build(title, lambda job: make(model, **recipe, progress=job))

    def draw(self, result: RemainingResult) -> Figure:
        return draw_remaining(result)
