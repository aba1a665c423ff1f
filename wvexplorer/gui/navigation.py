"""The list of pages on the left, and the page in view."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QTabWidget, QWidget

from wvexplorer.gui.pages import PAGES, TABS, Page
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import WIDE
from wvexplorer.gui.widgets.basic import column, row, timer

_WATCH = 1000  # ms between two looks at the files behind the tab in view


class Navigation(QWidget):
    shown = Signal(object)  # a tab's key

    def __init__(self, session: Session, start: QWidget) -> None:
        super().__init__()
        self.session = session
        self.key: str | None = None  # None on the start page
        self.panels: dict[str, Panel] = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Pages")
        self.list.setProperty("role", "navigation")
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("Concordance") + 60)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stack = QStackedWidget()
        self.stack.addWidget(start)
        self._start = start
        self._items: dict[Page, QListWidgetItem] = {}
        self._books: dict[Page, QTabWidget] = {}
        for before, page in zip((None, *PAGES), PAGES, strict=False):
            if before is None or before.group != page.group:
                self._add_heading(page.group)
            self._items[page] = QListWidgetItem(page.title, self.list)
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
            if item.isSelected() and (self.key is None or TABS[self.key][0] != page):
                self.show_page(page)

    def show_page(self, page: Page) -> None:
        self.show_tab(page.tabs[self._books[page].currentIndex() if page in self._books else 0].key)

    def next_tab(self, step: int) -> None:
        if self.key is not None:
            page, tab = TABS[self.key]
            self.show_tab(page.tabs[(page.tabs.index(tab) + step) % len(page.tabs)].key)

    def show_start(self) -> None:
        self.key = None
        self.list.clearSelection()
        self.stack.setCurrentWidget(self._start)
        self.shown.emit(None)

    def show_tab(self, key: str) -> Panel:
        self.key, (page, tab) = key, TABS[key]
        book = self._books.get(page) or self._new_book(page)
        holder = book.widget(page.tabs.index(tab))
        assert holder is not None
        if key not in self.panels:
            self.panels[key] = tab.load()(self.session, key, holder)
            holder.setLayout(column(self.panels[key]))
        book.setCurrentWidget(holder)
        self.stack.setCurrentWidget(book)
        self.list.setCurrentItem(self._items[page])
        self.session.remember("page", key)
        self.shown.emit(key)
        return self.panels[key]

    def _new_book(self, page: Page) -> QTabWidget:
        book = self._books[page] = QTabWidget(tabBarAutoHide=True)
        for tab in page.tabs:
            book.addTab(QWidget(), tab.title)
        book.currentChanged.connect(lambda i: page.tabs[i].key == self.key or self.show_tab(page.tabs[i].key))
        self.stack.addWidget(book)
        return book
