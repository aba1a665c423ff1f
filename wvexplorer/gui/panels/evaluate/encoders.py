"""Score encoders on STS and WiC."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses import memory, wic
from wvexplorer.analysis.senses.encoders.interface import LayerOptions
from wvexplorer.analysis.senses.scoring import EncoderScores, score_encoder
from wvexplorer.base.call import Call
from wvexplorer.figures.results.senses import draw_scores
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, split
from wvexplorer.gui.widgets.encoder_box import NOT_CONTROLS, EncoderPanel, keep_in_project
from wvexplorer.project.copies import keep_copies, usable_paths

_FILES, _KEPT = "encoders/files", "encoders/cosines/"
_CHOOSE = "Choose STS or WiC files…"


class EncodersPanel(EncoderPanel):
    heading = "Encoders"

    def build(self) -> QWidget:
        self.add_encoder("encoders/encoder")
        self.bar.addWidget(button("Add sets…", self._add, help="Rated pairs of sentences, or WiC's data files."))
        self.clear = button("Remove all", lambda: self._change("remove the sets", []))
        self.bar.addWidget(self.clear)
        self.options = self.add_options(LayerOptions, skip=NOT_CONTROLS)
        return split((self.new_table(), 1), (self.new_plot(words=False), 1), vertical=True)

    def _add(self) -> None:
        if chosen := dialogs.files_to_open(self, "STS or WiC files"):
            self._change("add sets", list(dict.fromkeys([*self.session.recall(_FILES, []), *map(str, chosen)])))

    def _change(self, text: str, files: list[str]) -> None:
        def use(files: list[str]) -> None:
            self.session.remember(_FILES, files)
            self.refresh()

        before = self.session.recall(_FILES, [])
        self.session.undoable(text, lambda: use(files), lambda: use(before))

    def _files(self) -> tuple[Path, ...]:
        return tuple(map(Path, self.session.recall(_FILES, [])))

    def question(self) -> Call:
        options, project = self.options.options(**self.encoder_options()), self.session.project
        files = self._files()
        self.clear.setEnabled(bool(files))
        if not files:
            raise Needs(
                "Encoders are scored on pairs of sentences: the STS benchmark (two sentences and a rating a row) or "
                "WiC (such as test.data.txt, with its gold file beside it). Their licences keep them out of "
                "wvexplorer, so open your own copy.",
                {_CHOOSE: self._add},
            )
        for key in project.kept_keys(_KEPT):
            memory.restore(project.get_arrays(key))
        files = usable_paths(project, self.key, files)
        return Call(score_encoder, files, self.session.model if options.encoder else self.model, options)

    def show_result(self, result: EncoderScores) -> None:
        super().show_result(result)
        project, files = self.session.project, self._files()
        self.session.save(lambda: keep_copies(project, self.key, files, wic.companions))
        for kept in result.kept:
            keep_in_project(self.session, _KEPT + memory.about(kept)["key"], kept)

    def draw(self, result: EncoderScores) -> Figure:
        return draw_scores(result)
