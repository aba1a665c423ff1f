"""The list of pages on the left, and the page in view."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QTabWidget, QWidget

from wvexplorer.gui.pages import GROUPS, PAGES, PLACES, views_of
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import WIDE
from wvexplorer.gui.widgets.basic import row, timer
from wvexplorer.gui.widgets.controls import Segments

_WATCH = 1000  # ms between two looks at the files behind the tab in view


class Navigation(QWidget):
    shown = Signal(object)  # a panel's key

    def __init__(self, session: Session, start: QWidget) -> None:
        super().__init__()
        self.session = session
        self.key: str | None = None  # None on the start page
        self.panels: dict[str, Panel] = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Pages")
        self.list.setProperty("role", "navigation")
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("How it works") + 60)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stack = QStackedWidget()
        self.stack.addWidget(start)
        self._start = start
        self._items: dict[str, QListWidgetItem] = {}
        self._books: dict[str, QTabWidget] = {}
        self._last: dict[tuple[str, str], str] = {}  # the key of the view last shown, by page and tab
        for group, pages in GROUPS.items():
            self._add_heading(group)
            for page in pages:
                self._items[page] = QListWidgetItem(page, self.list)
                self._items[page].setSizeHint(QSize(0, self.fontMetrics().height() + WIDE))
        self.setLayout(row(self.list, (self.stack, 1), gap=0))
        self.list.itemSelectionChanged.connect(self._picked)
        timer(self, self._follow_files, _WATCH).start()

    def _follow_files(self) -> None:
        if (panel := self.panel) and panel.asked and panel.asked.outdated:
            panel.refresh()

    def _add_heading(self, text: str) -> None:
        item, font = QListWidgetItem(text.upper(), self.list), self.font()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        item.setSizeHint(QSize(0, 34))

    @property
    def panel(self) -> Panel | None:
        return self.panels.get(self.key or "")

    def _picked(self) -> None:
        for page, item in self._items.items():
            if item.isSelected() and (self.key is None or PLACES[self.key].page != page):
                self.show_page(page)

    def show_page(self, page: str, step: int = 0) -> None:
        """On the tab where it was left, or so many further on."""
        tab = PAGES[page][(self._book(page).currentIndex() + step) % len(PAGES[page])]
        self.show_panel(self._last.get((page, tab)) or views_of(page, tab)[0].key)

    def next_tab(self, step: int) -> None:
        if self.key is not None:
            self.show_page(PLACES[self.key].page, step)

    def show_start(self) -> None:
        self.key = None
        self.list.clearSelection()
        self.stack.setCurrentWidget(self._start)
        self.shown.emit(None)

    def show_panel(self, key: str) -> Panel:
        self.key, place = key, PLACES[key]
        book = self._book(place.page)
        views = book.widget(PAGES[place.page].index(place.tab))
        assert isinstance(views, QStackedWidget)
        if key not in self.panels:
            self.panels[key] = place.load()(self.session, key, views)
            views.addWidget(self.panels[key])
            if place.view:
                switch = Segments({each.key: each.view for each in views_of(place.page, place.tab)}, key)
                switch.chosen.connect(self._switch_view)
                self.panels[key].header.insertWidget(0, switch)
                switch.show()
        self._last[place.page, place.tab] = key
        views.setCurrentWidget(self.panels[key])
        with QSignalBlocker(book):
            book.setCurrentWidget(views)
        self.stack.setCurrentWidget(book)
        self.list.setCurrentItem(self._items[place.page])
        self.session.remember("page", key)
        self.shown.emit(key)
        return self.panels[key]

    def _switch_view(self, key: str) -> None:
        for switch in self.show_panel(key).findChildren(Segments):
            switch.setFocus()

    def _book(self, page: str) -> QTabWidget:
        if page not in self._books:
            book = self._books[page] = QTabWidget(tabBarAutoHide=True)
            for tab in PAGES[page]:
                book.addTab(QStackedWidget(), tab)
            book.currentChanged.connect(lambda _: self.show_page(page))
            self.stack.addWidget(book)
        return self._books[page]
