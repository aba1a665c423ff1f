"""Teach the senses of the current word: one line at a time, with one key each."""

from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses import edits
from wvexplorer.analysis.senses.senses import SenseOptions, Senses, word_senses
from wvexplorer.base.call import Call
from wvexplorer.gui.panels.senses.shared import KeptSenses, SentenceBox, SortingPanel, lines_table, show_in_text
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import Flow, button, clear, column, framed, label, menu_text

_KEYS = "123456789"
_CHECK_EVERY = 3  # lines
_HINTS = {
    "start": "Press N to name this line's sense, or a sense's number. Or pick a clearer line below.",
    "unsure": "The lines that are least sure come first. Press the number of this one's sense.",
    "check": "A line drawn at random, to measure the accuracy. Press the number of its sense.",
    "done": "No line of this sample is left to sort. To start again from examples, use Sort afresh on the first tab.",
}


class TeachPanel(SortingPanel):
    heading = "Teach senses by example"
    result: Senses

    def build(self) -> QWidget:
        self.add_sorting()
        self._kept: KeptSenses | None = None
        self._place: int | None = None  # of the line in view
        self._last: int | None = None  # of the line that was sorted last
        self._is_check, self._skipped = False, set[int]()
        self.hint, self.sentence, self.keys = label("", "muted", wrap=True), SentenceBox(), Flow(8)
        self.lines = self.new_table()
        self.lines.view.selectionModel().selectionChanged.connect(self._picked)
        self.lines.opened.connect(lambda row, _: show_in_text(self.session, self.result, int(self._listed[row])))
        body = framed(column(self.hint, self.sentence, self.keys, (self.lines, 1)))
        actions = {key: partial(self._press, number) for number, key in enumerate(_KEYS)}
        for key, action in (actions | {"N": self._new_sense, "S": self._skip}).items():
            QShortcut(QKeySequence(key), body).activated.connect(action)
        return body

    def question(self) -> Call:
        return self.sorted_call(word_senses, SenseOptions(**self.reading()), sorting={})

    def show_result(self, result: Senses) -> None:
        if self._kept is None or self._kept.key != self.asked_about.key:
            self._place, self._skipped = None, set()
            self.lines.view.setFocus()  # or else the keys would be typed into the word's box
        self._kept = self.asked_about
        self._shuffled = np.argsort(result.places.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15))
        self._listed = self._shuffled[np.argsort(np.nan_to_num(result.confidence[self._shuffled]), kind="stable")]
        self.lines.show_table(lines_table(result.table, self._listed), f"Lines of “{result.word}”")
        self._show_keys()
        # The line in view stays, since it may be half read. One whose sorting was undone comes back.
        waiting = self._waiting()
        undone = [row for row in np.flatnonzero(waiting) if result.places[row] == self._last]
        current = np.flatnonzero(result.places == self._place)
        if undone:
            self._last = None
            self._offer(int(undone[0]))
        elif len(current):
            self._offer(int(current[0]), self._is_check)
        else:
            self._next()

    @property
    def _sorting(self) -> edits.Sorting:
        """As it is now: the result in view may be a few keys behind."""
        return (self._kept and self._kept.sorting) or {}

    def _waiting(self) -> np.ndarray:
        done = [*self._skipped, *(place for places in self._sorting.values() for place in places)]
        return ~np.isin(self.result.places, done) & (self.result.labels >= 0)

    def _show_keys(self) -> None:
        clear(self.keys)
        for number, (name, places) in enumerate(self._sorting.items()):
            text = f"{_KEYS[number : number + 1]}  {menu_text(name)} ({len(places):,})"
            self.keys.addWidget(button(text.strip(), partial(self._press, number)))
        self.keys.addWidget(button("N  New sense…", self._new_sense))
        self.keys.addWidget(button("S  Skip", self._skip))

    def _next(self) -> None:
        waiting, sorting = self._waiting(), self._sorting
        check = len(sorting) > 1 and sum(map(len, sorting.values())) % _CHECK_EVERY == 0
        order = self._shuffled if check else self._listed
        self._offer(next((int(row) for row in order if waiting[row]), None), check)

    def _offer(self, row: int | None, check: bool = False) -> None:
        self._place, self._is_check = None if row is None else int(self.result.places[row]), check
        stage = "done" if row is None else "check" if check else "unsure" if len(self._sorting) > 1 else "start"
        self.hint.setText(_HINTS[stage])
        if row is None:
            self.sentence.clear()
        else:
            self.sentence.show_use(self.result.table.columns[0].text(row), self.result.uses[row])

    def _picked(self, *_: object) -> None:
        """Not on the table's `chosen`, which also fires when the focus comes back from a dialog."""
        for row in self.lines.selected_rows()[:1]:
            self._offer(int(self._listed[row]))

    def _press(self, number: int) -> None:
        for name in list(self._sorting)[number : number + 1]:
            self._sort(name)

    def _new_sense(self) -> None:
        if self._place is not None and (name := dialogs.ask_text(self, "New sense", "The name of this line's sense:")):
            self._sort(" ".join(name.split()))

    def _skip(self) -> None:
        if self._place is not None and self.result is not None:
            self._skipped.add(self._place)
            self._next()

    def _sort(self, name: str) -> None:
        if self._kept is None or self._place is None or self.result is None:
            return
        kept, self._last = self._kept, self._place
        new = kept.number, edits.moved(self._sorting, [self._place], name)
        self.change_senses(
            f"sort a line as “{name}”",
            kept,
            (kept.number, kept.sorting),
            new,
            {},
            self._place if self._is_check else None,
        )
        self._show_keys()
        self._next()
