"""The Analogies page."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.analogies.analogy import AnalogyOptions, AnalogyResult, analogy, example_analogy
from wvexplorer.base.call import Call
from wvexplorer.figures.results.analogies import draw_offsets
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import framed, label, row
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.word_box import WordBox


class AnalogyPanel(Panel):
    heading = "Analogies"

    def build(self) -> QWidget:
        forms = {"proportion": "A is to B as C is to ?", "sum": "Free arithmetic"}
        self.form = self.add_control("form", "", Choice(forms), "How to put the question.")
        self.terms = [self.keep(name, WordBox(self.session, width=110)) for name in "abc"]
        for name, box in zip("ABC", self.terms, strict=True):
            box.setAccessibleName(name)
        a, b, c = self.terms
        self.proportion = framed(row(a, label("is to"), b, label("as"), c, label("is to ?")))
        self.bar.addWidget(self.proportion)
        self.sum = self.add_control("sum", "", WordBox(self.session, width=420), "Words joined by + and -.")
        self.tag = TagChoice(self)
        self.options = self.add_options(AnalogyOptions, skip=("tag",))
        self.sum.hide()
        return self.table_and_plot(bare=True)

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        free = self.form.value == "sum"
        self.sum.setVisible(free)
        self.proportion.setVisible(not free)
        # An empty box stands for the example that it shows.
        for box, word in zip(self.terms, example_analogy(self.model), strict=True):
            box.setPlaceholderText(word)
        a, b, c = (box.value or box.placeholderText() for box in self.terms)
        self.sum.setPlaceholderText(f"{b} - {a} + {c}")

    def question(self) -> Call:
        expression = (self.form.value == "sum" and self.sum.value) or self.sum.placeholderText()
        return Call(analogy, self.model, expression, self.options.options(tag=self.tag.value))

    def draw(self, result: AnalogyResult) -> Figure:
        return draw_offsets(result)
