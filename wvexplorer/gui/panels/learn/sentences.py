"""One word in two typed sentences."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses.comparison import Comparison, compare_uses
from wvexplorer.analysis.senses.encoders.interface import EncoderOptions
from wvexplorer.base.call import Call
from wvexplorer.figures.results.senses import draw_layers
from wvexplorer.gui.panels.encoder_box import NOT_CONTROLS, EncoderPanel
from wvexplorer.gui.panels.senses.shared import ENCODER
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Text

_EXAMPLE = ("We walked along the bank of the river.", "The bank raised its rate of interest.")
_MARKING = "To compare another form or a later use, put it in [brackets]."


class SentencesPanel(EncoderPanel):
    heading = "A word in two sentences"

    def build(self) -> QWidget:
        self.word = self.add_control("word", "Word", Text("bank", width=130), "Any word, known or not.")
        self.add_encoder(ENCODER)
        self.options = self.add_options(EncoderOptions, skip=NOT_CONTROLS)
        self.first = self.add_control("first", "First", Text(_EXAMPLE[0], width=2000), _MARKING)
        self.second = self.add_control("second", "Second", Text(_EXAMPLE[1], width=2000), _MARKING)
        self.cosines, self.nearest, self.plot = self.new_table(), self.new_table(), self.new_plot(words=False)
        self._nearest_box = self.titled("Nearest words in the model", self.nearest)
        return split((self.plot, 4), (self.cosines, 3), (self._nearest_box, 5))

    def question(self) -> Call:
        options = self.options.options(**self.encoder_options())
        model = self.session.model if options.encoder else self.model
        return Call(compare_uses, self.word.value, self.first.value, self.second.value, model, options)

    def show_result(self, result: Comparison) -> None:
        self.cosines.show_table(result.table, result.title)
        self.nearest.show_table(result.nearest, "Nearest words")
        self._nearest_box.setVisible(bool(result.nearest.columns))
        self.plot.show_figure(draw_layers(result))
        self.plot.setVisible(bool(len(result.layers)))  # two bars would only repeat the table
