"""Try other tokeniser options on the first sentences, or go through suggested variants, and apply them."""

from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from wvexplorer.analysis.spelling.variants import suggest_variants
from wvexplorer.analysis.texts.contents import tokenising
from wvexplorer.base.call import Call
from wvexplorer.base.table import Result
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, describe_changes
from wvexplorer.gui.panels.corpus.choosing import CorpusPanel
from wvexplorer.gui.panels.corpus.variants import VariantReview
from wvexplorer.gui.theme import WIDE
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, row
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.token_preview import TokenPreview
from wvexplorer.gui.widgets.tokeniser_form import TokeniserForm, scrolling

_APPLYING = "Applying the options"
_VIEWS = {"options": "Options", "variants": "Suggested variant spellings"}


class TokenisingPanel(CorpusPanel):
    heading = "Tokenising"

    def build(self) -> QWidget:
        self.add_corpus_menu()
        self.view = self.add_control("view", "Show", Choice(_VIEWS), "Variants are spellings like queene and queen.")
        self._following: Corpus | None = None
        self.form = TokeniserForm(self.session)
        self.form.changed.connect(self.refresh)
        self.apply = button(
            "Apply",
            lambda: self._apply(self.form.options()),
            "primary",
            "Make a new corpus, without reading the files again.",
        )
        self.reset = button("Reset", self._reset, help="Go back to the options of this corpus.")
        self.side = framed(column((scrolling(column(self.form, STRETCH)), 1), row(self.apply, self.reset, STRETCH)))
        # The options lie beside the stack, so that they stay in view when one of them is refused.
        page = self.layout()
        assert isinstance(page, QBoxLayout)
        place = page.indexOf(self.stack)
        page.removeWidget(self.stack)
        page.insertLayout(place, row(self.side, (self.stack, 1), gap=WIDE), 1)
        self.preview = TokenPreview()
        self.review = VariantReview(self.session, self.new_table(), self._merge)
        self.views = QStackedWidget()
        self.views.addWidget(self.preview)
        self.views.addWidget(self.review)
        return self.views

    @property
    def _reviewing(self) -> bool:
        return self.view.value == "variants"

    def update_controls(self) -> None:
        self.side.setVisible(self.session.corpus is not None and not self._reviewing)
        if self._reviewing:
            return
        self.apply.setEnabled(False)
        self.reset.setEnabled(True)  # also where the options are refused
        if self.corpus is not self._following:
            self._following = self.corpus
            self.form.show_options(self.corpus.options)
        options = self.form.options()
        for each in (self.apply, self.reset):
            each.setEnabled(options != self.corpus.options)

    def question(self) -> Call:
        if self._reviewing:
            return Call(suggest_variants, self.corpus)
        return Call(tokenising, self.corpus, self.form.options())

    def show_result(self, result: Result) -> None:
        suggested = "variant" in result.table.names
        self.views.setCurrentWidget(self.review if suggested else self.preview)
        if suggested:
            assert self.shown_for is not None
            self.review.show_suggestions(self.shown_for.args[0], result.table)
        else:
            self.preview.show_sentences(result.table)

    def _merge(self, pairs: list[str]) -> None:
        options = self.corpus.options
        self._apply(options.replace(variants=(*options.variants, *pairs)))

    def _reset(self) -> None:
        self._following = None
        self.refresh()

    def _apply(self, options: TokeniserOptions) -> None:
        corpus = self.corpus
        name = f"{corpus.name} ({describe_changes(corpus.options, options)})"
        if not self.session.jobs.find(_APPLYING):
            self.session.build(_APPLYING, lambda job: corpus.with_options(options, job).renamed(name))
