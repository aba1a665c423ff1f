"""Score encoders on STS and WiC."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.senses import wic
from wvexplorer.analysis.senses.encoders.interface import LayerOptions
from wvexplorer.analysis.senses.scoring import score_encoder
from wvexplorer.base.call import Call
from wvexplorer.base.table import Result
from wvexplorer.figures.results.senses import draw_scores
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.encoder_box import NOT_CONTROLS, EncoderPanel
from wvexplorer.gui.panels.evaluate.base import with_columns
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, menu_button, menu_text, split
from wvexplorer.project.copies import keep_copies, usable_paths

_FILES = "encoders/files"
_COLUMNS = ("set", "encoder", "score", "low", "high", "coverage", "pairs", "measure")


class EncodersPanel(EncoderPanel):
    heading = "Encoders"

    def build(self) -> QWidget:
        self.add_encoder("encoders/encoder")
        self.bar.addWidget(button("Add sets…", self._add, help="Rated pairs of sentences, or WiC's data files."))
        self.remove = menu_button("Remove", self._fill_remove)
        self.bar.addWidget(self.remove)
        self.options = self.add_options(LayerOptions, skip=NOT_CONTROLS)
        return split((self.new_table(), 2), (self.new_plot(words=False), 3), vertical=True)

    def _add(self) -> None:
        if chosen := dialogs.files_to_open(self, "STS or WiC files"):
            self._change("add sets", list(dict.fromkeys([*self.session.recall(_FILES, []), *map(str, chosen)])))

    def _fill_remove(self, menu: QMenu) -> None:
        for path in self._files():
            rest = [str(each) for each in self._files() if each != path]
            menu.addAction(menu_text(path.name), partial(self._change, f"remove “{path.name}”", rest))

    def _change(self, text: str, files: list[str]) -> None:
        self.session.edit_setting(text, _FILES, self.session.recall(_FILES, []), files)

    def _files(self) -> tuple[Path, ...]:
        return tuple(map(Path, self.session.recall(_FILES, [])))

    def update_controls(self) -> None:
        super().update_controls()
        self.remove.setEnabled(bool(self._files()))

    def question(self) -> Call:
        options, project = self.options.options(**self.encoder_options()), self.session.project
        files = self._files()
        if not files:
            raise Needs(
                "Encoders are scored on pairs of sentences: the STS benchmark (two sentences and a rating a row) or "
                "WiC (such as test.data.txt, with its gold file beside it). Their licences keep them out of "
                "wvexplorer, so open your own copy.",
                {"Choose STS or WiC files…": self._add},
            )
        files = usable_paths(project, self.key, files)
        call = Call(score_encoder, files, self.session.model if options.encoder else self.model, options)
        return call.reading(each for path in files for each in wic.companions(path))

    def show_result(self, result: Result) -> None:
        self.tables[0].show_table(with_columns(result.table, _COLUMNS), result.title)
        self.plots[0].show_figure(draw_scores(result))
        project, files = self.session.project, self._files()
        self.session.save(lambda: keep_copies(project, self.key, files, wic.companions))
