import gc
import threading

import pytest
from PySide6.QtCore import QEvent, Qt

from tests.gui.driver import Driver
from tests.gui.purity import watching
from wvexplorer.gui.app import prepare
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.shell.window import Window


@pytest.fixture
def app(qapp, qtbot, monkeypatch):
    """A driver of an open window. The test fails if it leaves a message unread or a thread running.

    It also fails if any panel's `question` changes a widget or starts a job.
    """
    impure, set_up = [], Panel.__init__

    def watched(panel, *arguments):
        set_up(panel, *arguments)
        panel.question = watching(panel.question, impure)

    monkeypatch.setattr(Panel, "__init__", watched)
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    prepare(qapp)
    gc.disable()  # as in the program, where only the GUI thread collects
    window = Window()
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    qtbot.waitExposed(window)
    driver = Driver(window)
    yield driver
    unread = driver.problems()
    window.close_without_asking()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    assert unread == []
    assert impure == []
    assert not [
        each.name for each in threading.enumerate() if each.name.startswith(("query", "work_", "save", "training"))
    ]
