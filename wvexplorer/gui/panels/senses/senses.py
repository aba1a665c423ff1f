"""The senses of the current word: map, read, name and correct them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.senses import edits
from wvexplorer.analysis.senses.clustering import MOST_SENSES
from wvexplorer.analysis.senses.senses import SenseOptions, Senses, word_senses
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.figures.results.senses import draw_senses
from wvexplorer.figures.specs import Scatter
from wvexplorer.gui.panels.encoder_box import NOT_CONTROLS
from wvexplorer.gui.panels.senses.shared import (
    READING,
    KeptSenses,
    SentenceBox,
    SortingPanel,
    lines_table,
    show_in_text,
)
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, framed, menu_button, menu_text, row, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.exporting import export_table
from wvexplorer.gui.widgets.form import labelled


class SensesPanel(SortingPanel):
    heading = "Senses"
    result: Senses

    def build(self) -> QWidget:
        self.add_sorting()
        self.number = Choice({None: "Automatic", **{n: str(n) for n in range(1, MOST_SENSES + 1)}})
        self.number.changed.connect(self._number_chosen)
        self._number_row = labelled("Senses", self.number, "How many senses to sort this word's uses into.")
        self.afresh = button("Sort afresh", self._sort_afresh, help="Give up your names and moves. Undo restores them.")
        self.bar.addWidget(self._number_row)
        self.bar.addWidget(self.afresh)
        self.afresh.hide()
        self.options = self.add_options(SenseOptions, skip=(*NOT_CONTROLS, "senses"))

        self.plot, self.overview, self.lines = self.new_plot(words=False), self.new_table(), self.new_table()
        self.sentence = SentenceBox()
        self.rename = button("Rename…", self._rename, help="Name the selected sense.")
        self.merge = menu_button("Merge into", self._fill_merge, "Join the selected senses to another.")
        self.move_to = menu_button("Move lines to", self._fill_move, "Put the selected lines in another sense.")
        self.plot.canvas.clicked.connect(self.lines.select_row)
        self.plot.canvas.lassoed.connect(self._lassoed)
        self.overview.chosen.connect(self._sense_chosen)
        self.overview.opened.connect(lambda *_: self._rename())
        self.overview.extend_menu = self._sense_menu
        self.lines.chosen.connect(lambda line, _: self._read(line))
        self.lines.opened.connect(lambda line, _: show_in_text(self.session, self.result, line))
        self.lines.extend_menu = lambda menu, _: self._fill_move(menu.addMenu("Move to"))
        for table in (self.overview, self.lines):
            table.view.selectionModel().selectionChanged.connect(self._selection_changed)
        self._drawn: object = None
        actions = row(self.rename, self.merge, self.move_to, STRETCH)
        left = framed(column((self.plot, 1), self.sentence))
        right = split((framed(column((self.overview, 1), actions, gap=TIGHT)), 5), (self.lines, 6), vertical=True)
        return split((left, 2), (right, 3))

    def update_controls(self) -> None:
        super().update_controls()
        kept = self.asked_about
        self.number.value = kept.number
        self._number_row.setVisible(not kept.sorting)
        self.afresh.setVisible(bool(kept.sorting))
        options = self.options.options()
        self.session.remember(READING, {name: getattr(options, name) for name in ("window", "layers", "uses", "seed")})

    def question(self) -> Call:
        return self.sorted_call(
            word_senses, self.options.options(senses=self.asked_about.number, **self.encoder_options())
        )

    def show_result(self, result: Senses) -> None:
        self._kept = self.asked_about
        drawn = self._kept.key, result.method, len(result.places), self.options.value
        self.plot.show_figure(draw_senses(result), keep_view=drawn == self._drawn)
        self._drawn = drawn
        self.overview.show_table(Table(*result.overview.columns[:4]), result.title)
        self.lines.show_table(lines_table(result.table, documents=False), f"Lines of “{result.word}”")
        self._read(0)
        self._selection_changed()

    def add_exports(self, menu: QMenu) -> None:
        result, export = self.result, partial(export_table, self, self.session)
        menu.addAction("Table of lines…", lambda: export(result.table, f"Lines of {result.word}"))
        menu.addAction("Table of senses…", lambda: export(result.overview, result.title))
        menu.addAction("Figure…", self.plot.export)

    # Reading

    def _read(self, line: int) -> None:
        about = ", ".join(each.text(line) for each in self.result.table.columns[:2])
        self.sentence.show_use(about, self.result.uses[line])

    def _sense_chosen(self, sense: int, _: int) -> None:
        """Go to its most typical line."""
        if len(lines := (self.result.labels == sense).nonzero()[0]):
            self.lines.select_row(int(lines[0]))
            self.lines.view.scrollTo(self.lines.view.currentIndex(), self.lines.view.ScrollHint.PositionAtTop)

    def _lassoed(self, points: Sequence[int]) -> None:
        model, wanted, chosen = self.lines.model, set(map(int, points)), QItemSelection()
        for caught, run in groupby(range(model.rowCount()), lambda shown: model.source_row(shown) in wanted):
            if caught:  # Qt is slow with thousands of separate rows
                rows = list(run)
                chosen.select(model.index(rows[0], 0), model.index(rows[-1], 0))
        flags = QItemSelectionModel.SelectionFlag
        self.lines.view.selectionModel().select(chosen, flags.ClearAndSelect | flags.Rows)
        self._read(min(wanted))

    def _selection_changed(self, *_: object) -> None:
        if self.result is not None:
            senses, lines = self._senses(), self.lines.selected_rows()
            self.rename.setEnabled(len(senses) == 1)
            self.merge.setEnabled(bool(senses) and len(self.result.sorting) > 1)
            self.move_to.setEnabled(bool(lines))
            if isinstance(figure := self.plot.canvas.figure, Scatter) and list(figure.marked) != lines:
                self.plot.show_figure(replace(figure, marked=lines), keep_view=True)

    # Editing

    def _senses(self) -> list[str]:
        names = list(self.result.sorting)  # the unsorted lines are no sense
        rows = [0] if len(names) == 1 else self.overview.selected_rows()
        return [names[each] for each in rows if each < len(names)]

    def _sense_menu(self, menu: QMenu, _: list[int]) -> None:
        menu.addAction("Rename…", self._rename)
        self._fill_merge(menu.addMenu("Merge into"))

    def _fill_merge(self, menu: QMenu) -> None:
        chosen = self._senses()
        for name in self.result.sorting:
            if chosen and chosen != [name]:
                merge = partial(edits.merged, names=chosen, into=name)
                menu.addAction(menu_text(name), partial(self._edit, "merge senses", merge))

    def _fill_move(self, menu: QMenu) -> None:
        places = self.result.places[self.lines.selected_rows()].tolist()

        def move(name: str | None) -> None:
            if name and places:
                self._edit(f"move to “{name}”", partial(edits.moved, places=places, name=name))

        for name in self.result.sorting:
            menu.addAction(menu_text(name), partial(move, name))
        menu.addSeparator()
        menu.addAction("New sense…", lambda: move(dialogs.ask_text(self, "New sense", "The name of the new sense:")))

    def _rename(self) -> None:
        for name in self._senses()[:1] if self._settled() else ():
            if new_name := dialogs.ask_text(self, "Rename sense", "The name of this sense:", name):
                self._edit(f"rename “{name}”", partial(edits.renamed, name=name, new_name=new_name))

    def _settled(self) -> bool:
        """Otherwise what is shown is about to be replaced, and an edit of it would undo the one before."""
        if self.busy:
            self.session.said.emit("The senses are still being worked out; try again in a moment.")
        return not self.busy

    def _edit(self, text: str, change: Callable[[edits.Sorting], edits.Sorting]) -> None:
        if not self._settled():
            return
        number, own = self._kept.number, self.asked.kwargs.get("sorting") if self.asked else None
        try:  # The first edit fixes the automatic senses. Lines that only follow examples go on following them.
            edited = change(own or self.result.sorting)
        except UserError as problem:
            dialogs.tell(self, str(problem))
        else:
            self.change_senses(text, self._kept, (number, own), (number, edited), self.result.sorting)

    def _number_chosen(self) -> None:
        if self.session.corpus is not None and self.session.word:
            kept = KeptSenses(self.session, self.corpus)
            self.change_senses(
                "change the number of senses", kept, (kept.number, kept.sorting), (self.number.value, None)
            )

    def _sort_afresh(self) -> None:
        kept = self.asked_about
        self.change_senses("sort afresh", kept, (kept.number, kept.sorting), (kept.number, None))
