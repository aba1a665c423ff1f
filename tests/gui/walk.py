"""A seeded random walk through the real program: `python -m tests.gui.walk --actions 3000 --seed 1`.

Among its moves are corrections of the corpus, and files that vanish, revert or fill up. It fails on a fault, a hang, a
lost file or a leak. To find leaks, a walk of 2,000 actions or more is cut into rounds. After each it
stops all work and gives up its project, with the models and report that it made, and counts what is still alive.

The seed fixes the choices, but not how far the background work has got when each is made. Its files lie in a temporary
folder; it leaves encoders and links alone.
"""

import argparse
import faulthandler
import logging
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter, deque
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

import psutil
from PySide6 import QtWidgets as W
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest

from tests.gui.census import leaks, take_census
from tests.gui.mishaps import Mishaps
from tests.toy import COMMON, TOPICS, toy_corpus, toy_texts
from wvexplorer.base.errors import UserError

WORDS = [*COMMON, *(word for words in TOPICS.values() for word in words)]
ODD = ["", " ", "0", "1", "3", "12", "-1", "0.5", "2, 5", "<b>", "=1+1", "a&b", "wa*", "(", "[a-", '"', "zzz", "KING"]
KEYS = "Tab Backtab Up Down Left Right Home End PageDown Return Space Escape Delete Backspace Plus Minus 0".split()
AVOIDED = ("Quit", "Try the sample", "Download")
CONTROLS = (W.QAbstractButton, W.QComboBox, W.QLineEdit, W.QPlainTextEdit, W.QAbstractSlider, W.QAbstractItemView)
DRAWING = ("neighbours", "map", "analogies", "clusters", "frequency", "senses")
LONG_DIALOGS = ("Export the figure", "Rows, columns and captions")  # with too many controls for a short visit
LEFT = Qt.MouseButton.LeftButton
STALL, HANG = 2, 90  # seconds without an answer from the window
ROUNDS, SHORTEST_ROUND = 8, 250


def avoided(text):
    return any(each in text.replace("&", "") for each in AVOIDED)


def allowed(widget):
    if isinstance(widget, W.QAbstractButton) and avoided(widget.text()):
        return False
    while widget is not None and type(widget).__name__ not in ("EncoderBox", "Manual"):
        widget = widget.parentWidget()
    return widget is None


class Walk(logging.Handler):
    """Each step sets the timer for the next before it acts, so the walk goes on inside a dialog."""

    def __init__(self, window, folder, actions, seed, pause):
        super().__init__(logging.WARNING)
        self.window, self.session, self.folder = window, window.session, folder
        self.actions, self.pause, self.random = actions, pause, random.Random(seed)
        self.count, self.trail, self.faults, self.hangs = 0, deque(maxlen=8), Counter(), 0
        self.kinds, self.tabs, self.during = Counter(), set(), Counter()
        self.last = self.began = time.monotonic()
        self.deadline, self.emptied, self.censuses = None, False, []
        rounds = ROUNDS if actions >= ROUNDS * SHORTEST_ROUND else 1
        self.rests = deque(actions * number // rounds for number in range(1, rounds + 1))
        self.corpus, self.mishaps = toy_corpus(), Mishaps(folder.parent.resolve(), self.random)
        (folder / "texts").mkdir()
        for name, text in toy_texts(6).items():
            (folder / "texts" / f"{name}.txt").write_text(text)
        (folder / "empty.txt").touch()
        (folder / "binary.txt").write_bytes(bytes(range(256)) * 8)
        (folder / "list.csv").write_text("word,rating\n" + "".join(f"{w},{len(w)}\n" for w in WORDS))
        (folder / "about.csv").write_text("file,year,party\ntext 1,1850,Whig\ntext 2,soon,<b>\n")
        (folder / "small.vec").write_text("3 2\nking 1 0\nqueen 0.9 0.1\n<b> 0 1\n")

    def emit(self, record):
        error = record.exc_info[1] if record.exc_info else RuntimeError(record.getMessage())
        place = (
            type(error).__name__,
            *[(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)][-1:],
        )
        self.faults[place] += 1
        if self.faults[place] == 1:
            print(f"FAULT at action {self.count}, after {list(self.trail)}\n", *traceback.format_exception(error))

    def step(self):
        faulthandler.dump_traceback_later(HANG, exit=True)
        waited, self.last = time.monotonic() - self.last, time.monotonic()
        if waited > STALL and self.count:
            print(f"stall of {waited:.1f} s at action {self.count}, after {list(self.trail)[-2:]}")
        QTimer.singleShot(self.pause * (15 if self.random.random() < 0.05 else 1), self.window, self.step)
        popup, dialog = W.QApplication.activePopupWidget(), W.QApplication.activeModalWidget()
        if not self.rests:
            return self.window.close_without_asking()
        if self.count >= self.rests[0]:
            self.rest(popup or dialog)
            self.last = time.monotonic()  # that wait was the walk's own doing
            return None
        self.count += 1
        self.during["training"] += any(job.title.startswith("Training") for job in self.session.jobs.active)
        self.during["mapping"] += "map" in (panels := self.window.navigation.panels) and panels["map"].query.busy
        if popup:
            return self.in_popup(popup)
        if dialog:
            return self.in_dialog(dialog)
        moves = {self.use: 55, self.press: 12, self.turn_page: 12, self.use_menu_bar: 8, self.keep_busy: 8}
        moves |= {self.undo: 3, self.drop: 1, self.resize: 1, self.correct: 8, self.mishap: 3, self.save: 1}
        moves |= {self.export_figure: 4, self.report: 5}
        return self.random.choices(list(moves), list(moves.values()))[0]()

    def note(self, kind, what=""):
        self.kinds[kind] += 1
        self.tabs.add(self.window.navigation.key)
        self.trail.append(f"{self.window.navigation.key}: {kind} {what}")

    def rest(self, in_the_way):
        """Over several steps: stop everything and see that it does stop, empty the window, and count."""
        from wvexplorer.gui.pages import PLACES
        from wvexplorer.project.project import Project

        self.deadline = self.deadline or time.monotonic() + HANG
        self.mishaps.mend()
        jobs = self.session.jobs.active
        for job in jobs:
            if job.queue != "save":
                job.cancel()
        if in_the_way:
            in_the_way.close()
        elif jobs and time.monotonic() > self.deadline:
            self.hangs += len(jobs)
            print("HANG: these do not stop:", [job.title or job.text for job in jobs])
            faulthandler.dump_traceback()
            self.rests.clear()
        elif not jobs and not self.emptied:
            for key in PLACES if len(self.rests) > 1 else ():  # so that no later round pays for building one
                self.window.navigation.show_panel(key)
            for completer in self.window.findChildren(W.QCompleter):
                completer.popup()
            self.session.switch_to(Project.scratch())
            self.emptied = True
        elif not jobs:
            self.measure()
            for path in self.mishaps.lost():
                logging.getLogger("wvexplorer").error(f"{path} is lost")
            self.deadline, self.emptied = None, False
            self.rests.popleft()

    def measure(self):
        from wvexplorer.gui.shell.garbage import FULL_EVERY, Collector

        for _ in range(FULL_EVERY):  # as a few idle seconds would
            W.QApplication.instance().findChild(Collector).collect()
        self.censuses.append(census := take_census())
        print(
            f"{self.count:6} actions {time.monotonic() - self.began:5.0f} s",
            f"{psutil.Process().memory_info().rss / 1e6:5.0f} MB; since the first round:",
            ", ".join(f"{count - self.censuses[0][name]:+,} {name}" for name, count in census.items()),
        )

    # Moves

    def turn_page(self):
        from wvexplorer.gui.pages import PLACES

        key = self.random.choice(list(PLACES))
        self.note("page", key)
        self.window.navigation.show_panel(key)

    def keep_busy(self):
        """See to it that there are texts, a model in training and a UMAP under way."""
        from wvexplorer.training.settings import Settings

        self.note("work")
        if self.session.corpus is None:
            self.session.build("Loading", lambda _: self.corpus)
        elif self.session.model is not None and self.random.random() < 0.4:
            self.session.go("map", options={"method": "umap", "seed": self.random.randrange(1000)})
        elif len(self.session.jobs.working()) < 2:
            method, epochs = self.random.choice(["sgns", "cbow", "glove"]), self.random.choice([2, 20, 1000])
            settings = asdict(Settings(algorithm=method, epochs=epochs, dim=16))
            self.session.go("train", start=True, settings=settings)

    def correct(self):
        self.note("correct")
        panel = self.window.navigation.show_panel("documents")
        table, model = panel.table, panel.table.model
        if panel.result is None or not model.rowCount():
            return
        row, column = self.random.randrange(model.rowCount()), self.random.randrange(model.columnCount())
        table.view.setFocus()
        table.view.setCurrentIndex(model.index(row, column))
        for _ in range(self.random.choice([0, 0, 3])):
            QTest.keyClick(table.view, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
        values = self.random.choices([*ODD, "1850", "1901", "Whig", "3 May 1900"], k=4)
        W.QApplication.clipboard().setText(self.random.choice(["{}", "{}\n{}", "{}\t{}\n{}\t{}"]).format(*values))
        menus = [partial(self.pick_from, menu) for menu in (panel.metadata_menu, panel.texts_menu)]
        self.random.choice([*menus, *menus, table.paste, table.fill_down, table.clear_cells, table.edit])()
        if table.editor.isVisible():
            self.type(table.editor)

    def export_figure(self):
        panel = self.window.navigation.panel
        if plots := panel and panel.visible_plots():
            self.note("figure")
            self.random.choice(plots).export()
        else:
            self.window.navigation.show_panel(self.random.choice(DRAWING))

    def report(self):
        """Add the result in view to the report, or edit what is there."""
        panel = self.window.navigation.panel
        if panel and panel.shareable and panel.result is not None:
            self.note("report", "add")
            self.session.go("add_to_report")
        panel = self.window.navigation.show_panel("report")
        if buttons := [each for each in panel.findChildren(W.QPushButton) if each.isVisible() and "…" in each.text()]:
            button = self.random.choice(buttons)
            self.note("report", button.text())
            button.click()

    def mishap(self):
        self.note("mishap", self.mishaps.strike(self.session.project.folder))

    def save(self):
        """Save the project in a new folder, or open it again and restore what its manifest lacks."""
        from wvexplorer.project.project import Project

        session, project = self.session, self.session.project
        self.note("save")
        if project.is_scratch or self.random.random() < 0.3:
            session.change_contents(partial(project.save_as, self.folder.parent / f"project {self.count}"))
        elif not self.mishaps.remedy:
            with suppress(UserError):
                session.switch_to(Project.open(project.folder))
                session.change_contents(session.project.restore_unlisted)

    def use_menu_bar(self):
        menus = [action.menu() for action in self.window.menuBar().actions()]
        self.pick_from(self.random.choice(menus))

    def pick_from(self, menu):
        menu.aboutToShow.emit()
        usable = [each for each in menu.actions() if each.isEnabled() and each.text() and not avoided(each.text())]
        if usable and (action := self.random.choice(usable)).menu():
            self.pick_from(action.menu())
        elif usable:
            self.note("menu", action.text())
            action.trigger()

    def undo(self):
        self.note("undo")
        self.random.choice([self.session.undo.undo, self.session.undo.undo, self.session.undo.redo])()

    def drop(self):
        path = self.random.choice(sorted(self.folder.iterdir()))
        self.note("drop", path.name)
        self.session.go("open_paths", paths=[path])

    def resize(self):
        self.note("resize")
        self.window.resize(self.random.randint(900, 1400), self.random.randint(560, 800))

    def press(self, widget=None):
        widget, key = widget or self.window.focusWidget(), self.random.choice(KEYS)
        if widget is not None and widget.isVisible() and allowed(widget):
            self.note("key", f"{key} in {type(widget).__name__}")
            QTest.keyClick(widget, getattr(Qt.Key, f"Key_{key}"))

    def use(self, within=None):
        from wvexplorer.figures.canvas import Canvas
        from wvexplorer.gui.widgets.export.preview import Sheet

        panel = self.window.navigation.panel
        within = within or (panel if panel and self.random.random() < 0.8 else self.window)
        found = [each for each in within.findChildren(W.QWidget) if isinstance(each, (*CONTROLS, Canvas, Sheet))]
        found = [each for each in found if each.isVisible() and each.isEnabled() and allowed(each)]
        if not found:
            return
        widget = self.random.choice(found)
        widget.setFocus()
        if isinstance(widget, W.QAbstractButton) and (menu := getattr(widget, "menu", lambda: None)()):
            self.pick_from(menu)
        elif isinstance(widget, W.QAbstractButton):
            self.note("click", widget.text())
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        elif isinstance(widget, W.QComboBox):
            index = self.random.randrange(widget.count() or 1)
            self.note("choose", widget.itemText(index))
            widget.setCurrentIndex(index)
            widget.activated.emit(index)
        elif isinstance(widget, W.QLineEdit | W.QPlainTextEdit):
            self.type(widget)
        elif isinstance(widget, W.QAbstractSlider):
            self.press(widget)
        else:
            self.point_at(widget.viewport() if isinstance(widget, W.QAbstractScrollArea) else widget)

    def type(self, box):
        words = self.random.sample(WORDS, self.random.choice([1, 1, 1, 3, 8]))
        text = self.random.choice(ODD) if self.random.random() < 0.4 else self.random.choice([" ", ", "]).join(words)
        self.note("type", repr(text))
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Delete)
        QTest.keyClicks(box, text)
        if self.random.random() < 0.7:
            QTest.keyClick(box, Qt.Key.Key_Return)

    def point_at(self, widget):
        def anywhere():
            return QPoint(self.random.randint(1, widget.width() + 1), self.random.randint(1, widget.height() + 1))

        point, gesture = anywhere(), self.random.choice(["click", "click", "double click", "drag", "right click"])
        self.note(gesture, type(widget.parent()).__name__)
        if gesture == "right click":
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
            W.QApplication.sendEvent(widget, event)
        elif gesture == "drag":
            QTest.mousePress(widget, LEFT, pos=point)
            for _ in range(3):
                QTest.mouseMove(widget, point := anywhere())
            QTest.mouseRelease(widget, LEFT, pos=point)
        else:
            QTest.mouseClick(widget, LEFT, pos=point)
            if gesture == "double click":
                QTest.mouseDClick(widget, LEFT, pos=point)

    def in_popup(self, popup):
        self.note("popup")
        popup.close()
        if isinstance(popup, W.QMenu) and allowed(popup):
            self.pick_from(popup)

    def in_dialog(self, dialog):
        self.note("dialog", dialog.text()[:40] if isinstance(dialog, W.QMessageBox) else dialog.windowTitle())
        chance = self.random.random()
        self.during[dialog.windowTitle()] += (long := dialog.windowTitle() in LONG_DIALOGS)
        if long and not isinstance(dialog, W.QFileDialog) and self.random.random() < 0.8:
            self.use(dialog)
        elif chance < 0.15:
            dialog.close()
        elif isinstance(dialog, W.QFileDialog):
            self.give_a_file(dialog)
        elif chance < 0.6 or isinstance(dialog, W.QMessageBox):
            self.use(dialog)
        else:
            QTest.keyClick(dialog, Qt.Key.Key_Return)

    def give_a_file(self, dialog):
        folders = dialog.fileMode() == W.QFileDialog.FileMode.Directory
        path = self.random.choice([each for each in sorted(self.folder.iterdir()) if each.is_dir() == folders])
        if dialog.acceptMode() == W.QFileDialog.AcceptMode.AcceptSave:
            dialog.selectNameFilter(self.random.choice(dialog.nameFilters() or [""]))
            path = self.folder / f"saved {self.count}"
        dialog.setFocus()  # it ignores a selection while its name box has the focus
        dialog.selectFile(str(path))
        dialog.accept()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=int, default=10, help="milliseconds between actions")
    asked = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    faulthandler.enable()
    with tempfile.TemporaryDirectory(prefix="wvexplorer-walk-") as root:
        files = Path(root, "files")
        files.mkdir()
        os.environ.update(WVEXPLORER_HOME=f"{root}/home", HF_HOME=f"{root}/encoders", HF_HUB_OFFLINE="1")
        os.environ.setdefault("WVEXPLORER_CACHE", str(Path(tempfile.gettempdir(), "wvexplorer-test-cache")))
        os.environ["QT_QPA_PLATFORM"] = os.environ.get("WVEXPLORER_TEST_PLATFORM", "offscreen")
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # the offscreen platform lists all that it lacks
        from wvexplorer.gui import app, preferences

        application = W.QApplication([])
        application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        preferences.put("folder", str(files))
        window = app.open_window(application)
        walk = Walk(window, files, asked.actions, asked.seed, asked.pause)
        logging.getLogger("wvexplorer").addHandler(walk)
        walk.keep_busy()
        QTimer.singleShot(0, window, walk.step)
        application.exec()
        faulthandler.cancel_dump_traceback_later()
    print(f"{dict(walk.kinds)}\nactions during {dict(+walk.during)}")
    print(f"seed {asked.seed}: {walk.count} actions on {len(walk.tabs - {None})} tabs,", end=" ")
    leaking = leaks(walk.censuses)
    verdict = f"leaks a round: {leaking or 'none'}" if len(walk.censuses) > 1 else "too short to tell of leaks"
    print(f"{walk.faults.total()} faults, {walk.hangs} hangs, {verdict}")
    return int(bool(walk.faults or walk.hangs or leaking))


if __name__ == "__main__":
    sys.exit(main())
