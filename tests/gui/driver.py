"""Use the window as a person would: find things by their text, click them, and wait."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QMessageBox, QTabBar

from wvexplorer.gui.pages import PAGES, PLACES


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session

    @property
    def panel(self):
        return self.window.navigation.panel

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, (
                f"still waiting for {[j.title or j.text for j in self.session.jobs.active]}"
            )
            time.sleep(0.003)

    def settle(self):
        """Wait until nothing is going on."""
        for _ in range(3):
            self.until(lambda: not self.session.jobs.active and not (self.panel and self.panel.busy))

    def load(self, *things):
        """Put corpora and models into the project, as an import or a training run would."""
        for thing in things:
            self.session.build("Loading", lambda _, thing=thing: thing)
            self.settle()

    def open(self, key, wait=True):
        """Click a page in the list, then its tab, and then its view."""
        place, tabs = PLACES[key], PAGES[PLACES[key].page]
        pages = self.window.navigation.list
        (item,) = pages.findItems(place.page, Qt.MatchFlag.MatchCaseSensitive)
        QTest.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=pages.visualItemRect(item).center())
        if len(tabs) > 1:
            bar = self.window.navigation.stack.currentWidget().findChild(
                QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly
            )
            QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(tabs.index(place.tab)).center())
        if self.panel.key != key:
            self.click(place.view, self.panel)
        assert self.panel.key == key
        if wait:
            self.settle()
        return self.panel

    def split(self, by=None, cut=None, amount=None):
        """Choose the split in the top bar, by the texts that it shows."""
        control = self.window.top_bar.split
        QTest.mouseClick(control.button, Qt.MouseButton.LeftButton)
        for choice, text in ((control.by, by), (control.cut, cut)):
            if text:
                choice.setCurrentText(text)
        if amount:
            self.type(control.amount, amount)
        control.popup.close()
        self.settle()

    def button(self, text, within=None):
        found = [each for each in (within or self.window).findChildren(QAbstractButton) if each.isVisible()]
        matching = [each for each in found if each.text().replace("&", "") == text and each.isEnabled()]
        assert matching, f"no button {text!r} among {[each.text() for each in found]}"
        return matching[0]

    def click(self, text, within=None):
        target = self.button(text, within)
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=target.rect().center())

    def click_cell(self, table, row, column=0, double=False):
        view = table.view
        point = view.visualRect(view.model().index(row, column)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        if double:
            QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def type(self, box, text, enter=True):
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Delete)
        QTest.keyClicks(box, text)
        if enter:
            QTest.keyClick(box, Qt.Key.Key_Return)

    def keys(self, *shortcuts):
        """Press keys, such as "Ctrl+K", wherever the focus is."""
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        for shortcut in shortcuts:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(shortcut))

    def texts(self, within):
        return [each.text() for each in within.findChildren(QLabel) if each.isVisible()]

    def menu(self, *path):
        """Trigger an entry of the menu bar."""
        menu = self.window.menuBar()
        for text in path:
            (action,) = [each for each in menu.actions() if each.text().replace("&", "") == text]
            menu = action.menu()
        assert action.isEnabled()
        action.trigger()

    def answer(self, *answers):
        """Deal with the next dialogs, in turn: each answer is a button's text, a path, or a function of the dialog."""
        waiting, timer = list(answers), QTimer(self.window, interval=10)

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog is None or not dialog.isVisible():
                return
            answer = waiting.pop(0)
            if not waiting:
                timer.stop()
            if callable(answer):
                answer(dialog)
            elif isinstance(dialog, QFileDialog):
                dialog.setFocus()  # it ignores a selection while its name box has the focus
                dialog.selectFile(str(answer))
                dialog.accept()
            else:
                self.click(answer, dialog)

        timer.timeout.connect(look)
        timer.start()

    def problems(self):
        """The texts of the message boxes in view, which are then closed."""
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        texts = [box.text() + box.detailedText() for box in boxes]
        for box in boxes:
            box.close()
        return texts
