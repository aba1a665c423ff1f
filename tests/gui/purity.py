"""Watch what a panel's `question` does. The `app` fixture does so in every test of the window."""

import re
import sys

from PySide6.QtCore import QObject

from wvexplorer.gui.jobs import Jobs

_CHANGES = re.compile(r"(set|add|insert|remove|select)[A-Z]\w*|hide|show|clear|start|emit|click|close")


def watching(question, found):
    """`question`, noting in `found` each job that it starts and each call that could change a Qt object.

    Calls are noted, not their effects, so that setting a widget to what it already is counts too.
    """

    def note(frame, event, function):
        if event == "call" and frame.f_code is Jobs.start.__code__:
            found.append(f"{question.__qualname__} starts a job")
        elif event == "c_call" and isinstance(function.__self__, QObject) and _CHANGES.fullmatch(function.__name__):
            found.append(f"{question.__qualname__} calls {function.__name__} in {frame.f_code.co_qualname}")

    def watched():
        before = sys.getprofile()
        sys.setprofile(note)
        try:
            return question()
        finally:
            sys.setprofile(before)

    return watched
