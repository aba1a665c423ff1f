"""Set a figure for print, beside a preview, and save it."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QDialog, QWidget

from wvexplorer.base.errors import UserError, explain
from wvexplorer.base.options import describe
from wvexplorer.figures.specs import Figure, Scatter, View
from wvexplorer.figures.style import TEXTS, FigureStyle, Proof
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.theme import GAP, MARGIN, TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, column, framed, label, row, timer
from wvexplorer.gui.widgets.controls import Check, Choice, Text
from wvexplorer.gui.widgets.export.labels import LabelEditor
from wvexplorer.gui.widgets.export.preview import Preview
from wvexplorer.gui.widgets.export.settings import FigureSettings
from wvexplorer.gui.widgets.exporting import save_file
from wvexplorer.gui.widgets.form import Form, labelled

_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}
_COLUMNS = {None: "Automatic", 85: "One column", 120: "One and a half columns", 170: "Two columns", 0: "Another width"}
_NUMBERS = ("width_mm", "height_mm", "font_size")
_LABEL_WIDTH, _SIDE_WIDTH = 112, 360
_PREVIEW_DPI = 190
_PAUSE = 250  # ms after a key, before what is typed counts


def export_figure(parent: QWidget, settings: FigureSettings, figure: Figure, view: View | None = None) -> None:
    FigureDialog(parent, settings, figure, view).open()


class FigureDialog(QDialog):
    """Every change goes straight into the project's settings, from which the preview and the file are drawn."""

    def __init__(self, parent: QWidget, settings: FigureSettings, figure: Figure, view: View | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export the figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.settings, self.figure, self.view = settings, figure, view
        self._style = settings.style  # as the controls last had it
        self._drawing = self._stale = False
        self._mistake: UserError | None = None  # in what is typed
        self._soon = timer(self, self._apply, _PAUSE, once=True)

        body = row(side := framed(fields := column(gap=TIGHT + 2)), gap=MARGIN)
        self.setLayout(page := column((body, 1), gap=GAP, margin=MARGIN))
        side.setFixedWidth(_SIDE_WIDTH)
        self._add_style(fields)
        self.texts = {name: self._add_text(fields, name) for name in TEXTS}
        self._wording = self._typed_texts()
        self.preview = Preview()
        self.labels = LabelEditor(settings, self.preview.sheet)
        self.labels.changed.connect(self._draw)
        fields.addSpacing(GAP)
        fields.addWidget(self.labels)
        fields.addStretch()
        self.labels.setVisible(isinstance(figure, Scatter) and (len(figure.labels) > 0 or figure.name_groups))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.labels.undo)
        body.addWidget(self.preview, 1)

        self.measures, self.notes = label("Drawing…", "muted"), label("", "caution", wrap=True)
        self.save_button = button("Save…", self._save, "primary")
        page.addLayout(row(self.measures, (self.notes, 1), button("Close", self.close), self.save_button, gap=MARGIN))
        QShortcut(QKeySequence.StandardKey.Save, self, self.save_button.click)
        self.finished.connect(self._keep)
        room = self.screen().availableSize() * 0.9
        self.resize(min(1140, room.width()), min(760, room.height()))
        self._draw()

    def _add_style(self, fields: QBoxLayout) -> None:
        style = self._style
        families = [each for each in QFontDatabase.families() if not QFontDatabase.isPrivateFamily(each)]
        self.columns = Choice(_COLUMNS)
        self.columns.changed.connect(self._use_preset)
        fields.addWidget(
            labelled("Fit to", self.columns, "Usual widths; your journal's guide has its own.", _LABEL_WIDTH)
        )
        self.form = Form(self, fields, FigureStyle, skip=("typeface", "pin", "hide", *TEXTS), label_width=_LABEL_WIDTH)
        self.form.value = style.to_dict() | {name: f"{value:g}" for name in _NUMBERS if (value := getattr(style, name))}
        self.form.changed.connect(self._apply)
        for name in _NUMBERS:
            self.form.controls[name].textEdited.connect(lambda _: self._soon.start())
        absent = {style.typeface: f"{style.typeface} (not installed)"} if style.typeface not in ("", *families) else {}
        self.typeface = Choice({"": "Automatic", **absent, **{each: each for each in families}}, value=style.typeface)
        self.typeface.changed.connect(self._apply)
        below = fields.indexOf(self.form.controls["font_size"].parentWidget())
        fields.insertWidget(
            below, labelled("Typeface", self.typeface, "Automatic is Arial, or one like it.", _LABEL_WIDTH)
        )
        self.setTabOrder(self.form.controls["height_mm"], self.typeface)
        self.form.controls["dpi"].layout().addStretch()
        self._show_preset()

    def _add_text(self, fields: QBoxLayout, name: str) -> tuple[Check, Text]:
        heading = next(each.label for each in describe(FigureStyle) if each.name == name)
        shown, wording = self.settings.text(self.figure, name)
        tick, box = Check(heading, shown), Text(hint=getattr(self.figure, name), live=True)
        box.value = wording
        tick.setFixedWidth(_LABEL_WIDTH)
        tick.changed.connect(self._apply)
        tick.toggled.connect(box.setEnabled)
        box.setEnabled(shown)
        box.setAccessibleName(heading)
        box.changed.connect(self._soon.start)
        fields.addWidget(framed(row(tick, (box, 1), gap=GAP - 2)))
        return tick, box

    def _typed_texts(self) -> dict[str, tuple[bool, str]]:
        """An empty box shows the figure's own text, and stands for it."""
        return {name: (tick.value, box.value or getattr(self.figure, name)) for name, (tick, box) in self.texts.items()}

    def _use_preset(self) -> None:
        box = self.form.controls["width_mm"]
        if self.columns.value == 0:
            box.setFocus()
            box.selectAll()
        else:
            box.value = self.columns.value
            self._apply()

    def _show_preset(self) -> None:
        self.columns.value = self._style.width_mm if self._style.width_mm in _COLUMNS else 0

    @property
    def busy(self) -> bool:
        return self._drawing or self._soon.isActive()

    def _keep(self) -> None:
        """Only what was changed here, so that another window's changes stay."""
        self._soon.stop()
        before, self._wording = self._wording, self._typed_texts()
        for name in (name for name in TEXTS if before[name] != self._wording[name]):
            self.settings.set_text(self.figure, name, *self._wording[name])
        try:
            style = self.form.options(typeface=self.typeface.value)
        except UserError as problem:
            self._mistake = problem
            self._show_problem(problem)
            return
        self.settings.change_style(dict(style.to_dict().items() - self._style.to_dict().items()))
        self._style, self._mistake = style, None

    def _apply(self) -> None:
        self._keep()
        if not self._mistake:
            self._show_preset()
            self._draw()

    def _draw(self) -> None:
        """One drawing at a time, and then the latest: stopping one would end the process that draws."""
        self._stale = self._drawing
        if self._drawing:
            return
        self._drawing, printout = True, self.settings.printout(self.figure, self.view)
        style = printout.style.replace(dpi=round(_PREVIEW_DPI * min(2, self.devicePixelRatioF())))

        def work(_: Job) -> tuple[Proof, QImage]:
            proof = dataclasses.replace(printout, style=style).render(".png", preview=True)
            return proof, QImage.fromData(proof.content)

        self.measures.setText("Drawing…")
        self.settings.session.jobs.start(self, work, done=self._drawn, failed=self._drawn)

    def _drawn(self, outcome: tuple[Proof, QImage] | Exception) -> None:
        self._drawing = False
        if self._stale:
            self._draw()
        elif isinstance(outcome, Exception):
            self._show_problem(outcome)
        else:
            self.preview.show_proof(*outcome)
            width, height = (side / 72 for side in outcome[0].size)
            dots = f"{round(width * self._style.dpi):,} × {round(height * self._style.dpi):,} dots as PNG"
            self.measures.setText(f"{width * 25.4:.4g} × {height * 25.4:.4g} mm; {dots}")
            self.notes.setText(" ".join(outcome[0].notes))
            self.save_button.setEnabled(True)
        if self._mistake:
            self._show_problem(self._mistake)

    def _show_problem(self, problem: Exception) -> None:
        self.measures.clear()
        self.notes.setText(explain(problem) or "The figure could not be drawn.")
        self.save_button.setEnabled(False)

    def _save(self) -> None:
        self._keep()
        if self._mistake:
            return
        printout = self.settings.printout(self.figure, self.view)
        if path := dialogs.file_to_save(
            self, "Export the figure", printout.style.title or self.figure.title or "figure", _KINDS
        ):
            save_file(self.settings.session, path, lambda _: printout.save(path))
            self.accept()
