"""Where a bundle starts, and each of its worker processes."""

import ctypes
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import traceback

from wvexplorer.base.streams import prepare_streams

_TITLE = "wvexplorer cannot start"
_BROKEN = "Part of the program is missing or does not work on this computer; copy or unpack its whole folder again.\n"
# Linux programs that show a text file, the most fitting first.
_VIEWERS = {
    "zenity": ["--text-info", f"--title={_TITLE}", "--width=720", "--height=320", "--filename"],
    "kdialog": ["--title", _TITLE, "--textbox"],
    "xdg-open": [],
    "xmessage": ["-center", "-title", _TITLE, "-file"],
}


def keep_libraries_private() -> None:
    """A browser or dialog that this program opens must load the system's libraries, not the bundle's."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ.pop("QT_PLUGIN_PATH", None)  # the bundle's Qt finds its plugins without this
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # worker processes then set their own paths


def from_the_desktop(arguments: list[str]) -> bool:
    """A double click, a menu or “Open with” gives no terminal, and either nothing or the full paths of files."""
    # Windows gives a program without a console no stderr, yet calls its descriptor, and the null device, a terminal.
    terminal = sys.stderr is not None and sys.stderr.isatty()
    return not terminal and all(os.path.isabs(path) and os.path.exists(path) for path in arguments)


def show(text: str) -> None:
    """Use the system's own means, since Qt may be what failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, 0x10)  # MB_ICONERROR
    elif sys.platform == "darwin":
        script = f'on run said\ndisplay alert "{_TITLE}" message (item 1 of said) as critical\nend run'
        subprocess.run(["osascript", "-e", script, text], check=False)
    else:
        for viewer in filter(shutil.which, _VIEWERS):
            if _view(viewer, f"{_TITLE}.\n\n{text}\n") in (0, 1):  # 1 is Cancel; a viewer too may lack a library
                return


def _view(viewer: str, text: str) -> int:
    if viewer == "xmessage":  # which neither wraps lines nor reads UTF-8
        lines = text.replace("“", '"').replace("”", '"').splitlines()
        text = "\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in lines)
    # The file stays, because xdg-open may return before it has been read.
    with tempfile.NamedTemporaryFile("wb", prefix="wvexplorer-", suffix=".txt", delete=False) as file:
        file.write(text.encode(errors="replace"))
    return subprocess.call([viewer, *_VIEWERS[viewer], file.name])


def watch_qt_start() -> object:
    """Qt aborts, instead of raising, if it cannot start. The watch lasts until the event loop runs; keep it so long."""
    from PySide6.QtCore import QObject, QtMsgType, qInstallMessageHandler

    said = []

    def hear(kind: QtMsgType, _: object, message: str) -> None:
        print(message, file=sys.stderr)
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            show("\n".join([_BROKEN, *said]))

    qInstallMessageHandler(hear)
    watch = QObject()
    watch.destroyed.connect(lambda: qInstallMessageHandler(None))
    watch.deleteLater()
    return watch


def open_window(paths: list[str]) -> int:
    from wvexplorer.base import errors, system_libraries

    try:
        system_libraries.require(window=True)
        _watch = watch_qt_start()

        from wvexplorer.gui.app import run

        return run(paths)
    except Exception as error:
        text = errors.explain(error) or f"{_BROKEN}\n{traceback.format_exc()}"
        print(f"wvexplorer: {text}", file=sys.stderr)
        show(text)
        return 1


def main() -> int:
    keep_libraries_private()
    clicked = from_the_desktop(sys.argv[1:])
    prepare_streams()
    multiprocessing.freeze_support()
    if clicked:
        return open_window(sys.argv[1:])

    from wvexplorer.cli.main import main as command_line

    return command_line()


if __name__ == "__main__":
    sys.exit(main())
