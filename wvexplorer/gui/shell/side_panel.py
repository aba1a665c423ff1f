"""The current word at a glance, and the word lists."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QScrollArea, QWidget

from wvexplorer.base.call import Call
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, TIGHT, WIDE
from wvexplorer.gui.widgets.basic import STRETCH, ElidedLabel, Flow, button, clear, column, framed, label, tooltip
from wvexplorer.gui.widgets.sparkline import LineButton, TrendButton
from wvexplorer.gui.widgets.word_menu import word_menu

if TYPE_CHECKING:
    from wvexplorer.analysis.texts.word_summary import Glance

_WIDTH = 240
_LINK_WIDTH = _WIDTH - 4 * WIDE


def _look(word: str, corpus: Any, model: Any, progress: Any) -> "Glance":
    from wvexplorer.analysis.texts.word_summary import glance

    return glance(word, corpus, model, progress)


@guarded
class SidePanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._looking = Latest(session.jobs, self)
        self._asked: Call | None = None
        self.word, self.problem = ElidedLabel("title"), label("", "muted", wrap=True)
        self.uses = button("", lambda: session.go("concordance"), "link", "Read them all.")
        self.trend, self.source = TrendButton(), label("", "caution", wrap=True)
        self.neighbours, self.lines, self.lists = Flow(0, 0), column(gap=TIGHT), column(gap=0)
        self._trend_section = self._section("Use over time", column(self.trend))
        self._neighbours_section = self._section("Neighbours", column(self.source, self.neighbours, gap=0))
        self._lines_section = self._section("In the texts", self.lines)
        self._about = (self.problem, self.uses, self._trend_section, self._neighbours_section, self._lines_section)
        heading = column(self.word, self.uses, self.problem, gap=0)
        lists = self._section("Word lists", self.lists)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(framed(column(heading, *self._about[2:], lists, STRETCH, gap=WIDE, margin=GAP + 2)))
        self.setLayout(column(area))
        self.setProperty("role", "side")
        self.setFixedWidth(_WIDTH)
        self.word.setContentsMargins(0, TIGHT, 0, 0)
        self._give_menu(self.word, None)
        self.trend.clicked.connect(self._open_trend)
        for part in self._about:
            part.hide()
        session.word_changed.connect(self._refresh)
        session.data_changed.connect(self._refresh)
        session.lists_changed.connect(self._show_lists)
        self._show_lists()

    @staticmethod
    def _section(title: str, layout: QLayout) -> QWidget:
        return framed(column(label(title.upper(), "section"), layout, gap=TIGHT))

    def _link(self, text: str, action: Any, help: str, suffix: str = "") -> QPushButton:
        room = _LINK_WIDTH - self.fontMetrics().horizontalAdvance(suffix)
        return button(
            self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room) + suffix, action, "link", help
        )

    def _give_menu(self, widget: QWidget, word: str | None) -> None:
        def show(point: QPoint) -> None:
            word_menu(self, self.session, [word or self.session.word]).popup(widget.mapToGlobal(point))

        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(show)

    def _open_trend(self) -> None:
        self.session.set_split(by="year")
        self.session.go("frequency", by="split")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        session = self.session
        call = Call(_look, session.word, session.corpus, session.model)
        if not self.isVisible():
            self._asked = None  # which would keep a deleted model in memory
        elif not call.same_as(self._asked):
            self._asked = call
            self._looking.start(call.run, done=partial(self._show, session.word))

    def _show(self, word: str, seen: "Glance") -> None:
        session, focused = self.session, self.window().focusWidget()
        self.word.setText(word)
        self.word.setToolTip(tooltip(word[:500]))
        self.problem.setText(seen.problem[:400])
        self.uses.setText(self.fontMetrics().elidedText(seen.uses, Qt.TextElideMode.ElideRight, _WIDTH - 3 * WIDE))
        other = f"From other texts: {seen.other_model[:60]}. " if seen.other_model else ""
        self.source.setText((other + seen.caution).strip())
        self.source.setVisible(bool(self.source.text()))
        if seen.trend is not None and seen.trend.x is not None:
            self.trend.show_trend(seen.trend.x, seen.trend.rates, *seen.years)
        if focused is not None and self._neighbours_section.isAncestorOf(focused):
            self.uses.setFocus()  # or Qt would pass it on as the links go, and scroll after it
        clear(self.neighbours)
        clear(self.lines)
        for neighbour, cosine in seen.neighbours:
            link = self._link(neighbour, partial(session.set_word, neighbour), f"{neighbour}: cosine {cosine:.3f}")
            self._give_menu(link, neighbour)
            self.neighbours.addWidget(link)
        for number, line in seen.lines.items():
            shown = LineButton(line.left, line.word, line.right, line.source)
            shown.clicked.connect(lambda *_, row=number: session.go("concordance", line=row))
            source = ElidedLabel("muted")
            source.setText(line.source)
            self.lines.addWidget(source)
            self.lines.addWidget(shown)
        filled = (seen.problem, seen.uses, seen.trend, seen.neighbours, seen.lines)
        for part, content in zip(self._about, filled, strict=True):
            part.setVisible(bool(content))

    def _show_lists(self) -> None:
        clear(self.lists)
        for name, words in self.session.word_lists.items():
            opening = partial(self.session.go, "lists", name=name)
            help = f"{name}: {', '.join(words[:20])}" + " …" * (len(words) > 20)
            self.lists.addWidget(self._link(name, opening, help, f" ({len(words):,})"))
        if not self.session.word_lists:
            self.lists.addWidget(label("None yet. Right-click any word to start one.", "muted", wrap=True))
