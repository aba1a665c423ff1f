"""The main window: it puts the parts together and routes requests between them."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from wvexplorer.base.compute import process
from wvexplorer.figures.guard import guarded
from wvexplorer.gui import preferences, theme
from wvexplorer.gui.pages import PLACES
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell import projects
from wvexplorer.gui.shell.commands import COMMANDS
from wvexplorer.gui.shell.faults import show_problem
from wvexplorer.gui.shell.menus import add_menus
from wvexplorer.gui.shell.navigation import Navigation
from wvexplorer.gui.shell.notices import Notices
from wvexplorer.gui.shell.side_panel import SidePanel
from wvexplorer.gui.shell.start import StartPage
from wvexplorer.gui.shell.top_bar import TopBar
from wvexplorer.gui.widgets.basic import ElidedLabel, column, framed, row, timer
from wvexplorer.gui.widgets.status import JobLine

_MESSAGE_TIME = 12_000  # ms
_FRAME = QSize(4, 36)  # room for the title bar and borders


@guarded
class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.set_appearance(preferences.get("appearance", "system"))
        session = self.session = Session(self)
        self.top_bar, self.side_panel = TopBar(session), SidePanel(session)
        self.notices = Notices(session)
        self.navigation = Navigation(session, StartPage(session))
        self.setCentralWidget(
            framed(column(self.top_bar, self.notices, (row((self.navigation, 1), self.side_panel, gap=0), 1), gap=0))
        )
        self.job_line, self.message = JobLine(), ElidedLabel("muted")
        self._message_timer = timer(self, self.message.clear, _MESSAGE_TIME, once=True)
        status = framed(row((self.job_line, 1), (self.message, 1)))
        status.setContentsMargins(theme.WIDE, 0, 0, 0)
        status.setFixedHeight(self.job_line.sizeHint().height())
        self.statusBar().addWidget(status, 1)
        add_menus(self, self.navigation, self.top_bar, self._prefer)
        self.setAcceptDrops(True)
        self.setWindowIcon(theme.icon("wvexplorer"))
        self.resize(QSize(1280, 780).boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self._may_close = False

        session.requested.connect(self._go)
        session.said.connect(self._say)
        session.project_changed.connect(self._show_project)
        session.contents_changed.connect(self._show_title)
        session.contents_changed.connect(self._leave_start)
        session.data_changed.connect(self._show_side_panel)
        session.jobs.changed.connect(self._show_jobs)
        session.jobs.failed.connect(self.show_problem)
        self.navigation.shown.connect(self._show_side_panel)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._show_project()
        self._show_title()

    def show_problem(self, error: BaseException) -> None:
        show_problem(self, error)

    def set_appearance(self, appearance: str) -> None:
        preferences.put("appearance", appearance)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        theme.apply(application, appearance)

    def _prefer(self, key: str, value: object) -> None:
        preferences.put(key, value)
        self._follow_system()
        self._show_side_panel()

    def _follow_system(self) -> None:
        self.set_appearance(preferences.get("appearance", "system"))

    def _go(self, where: str, request: dict[str, Any]) -> None:
        try:
            if where in COMMANDS:
                COMMANDS[where].load()(self, self.session, **request)
            else:
                self.navigation.show_panel(where).receive(**request)
        except Exception as error:
            self.show_problem(error)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._message_timer.start()

    def _show_project(self) -> None:
        project, key = self.session.project, self.session.recall("page")
        if project.corpus_names or project.model_names:
            self.navigation.show_panel(key if key in PLACES else next(iter(PLACES)))
        else:
            self.navigation.show_start()

    def _leave_start(self) -> None:
        if self.navigation.key is None and not self.session.jobs.working() and not self.session.project.is_scratch:
            self._show_project()

    def _show_title(self) -> None:
        project = self.session.project
        name = "Unsaved project" if project.is_scratch else project.name + " (read-only)" * project.read_only
        empty = project.is_scratch and not projects.has_unsaved_work(self.session)
        self.setWindowTitle("wvexplorer" if empty else f"{name} – wvexplorer")

    def _show_side_panel(self) -> None:
        session = self.session
        wanted = self.navigation.key is not None and (session.model is not None or session.corpus is not None)
        self.side_panel.setVisible(wanted and preferences.get("side panel", True))

    def _show_jobs(self) -> None:
        jobs = [job for job in self.session.jobs.active if job.title]
        self.job_line.follow(jobs[0] if jobs else None, f"{len(jobs) - 1} more to come" if len(jobs) > 1 else "")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.session.go("open_paths", paths=paths))  # let the drag end first

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            event.ignore()
            projects.leave(self, self.session, self.close_without_asking)

    def close_without_asking(self) -> None:
        if self._may_close:
            return
        self._may_close = True
        preferences.put("geometry", self.saveGeometry())
        self.hide()
        process.shutdown()
        self.session.close()
        self.closed.emit()
