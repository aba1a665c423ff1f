"""How a bundle starts, with stand-ins for the desktop's dialog programs, of which the first does not work."""

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from wvexplorer.base import system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the dialog programs are those of Linux")
SCRIPT = Path(__file__).parents[2] / "packaging/start.py"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Returns the exit status, and the text of the dialog followed by the library path that the dialog got."""
    shown, broken, viewer = tmp_path / "shown", tmp_path / "zenity", tmp_path / "kdialog"
    broken.write_text("#!/bin/sh\nexit 127\n")
    broken.chmod(0o755)
    viewer.write_text(f'#!/bin/sh\nfor last; do :; done\n(cat "$last"; echo "$LD_LIBRARY_PATH") >"{shown}"\n')
    viewer.chmod(0o755)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(system_libraries, "missing", lambda window: ["libEGL.so.1"])
    settings = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "QT_QPA_PLATFORM": "offscreen",
        "LD_LIBRARY_PATH": "/bundle:/own",
        "LD_LIBRARY_PATH_ORIG": "/own",
        "QT_PLUGIN_PATH": "/bundle",
        "PYINSTALLER_RESET_ENVIRONMENT": "0",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)

    def run(*arguments, terminal=False):
        if sys.stderr:
            monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        monkeypatch.setattr(sys, "argv", ["wvexplorer", *arguments])
        return runpy.run_path(str(SCRIPT))["main"](), shown.read_text() if shown.exists() else None

    return run


@pytest.mark.parametrize("paths", [[], [__file__]])
def test_a_double_click_shows_what_is_missing(start, paths):
    status, shown = start(*paths)
    assert status == 1 and "lacks libraries" in shown and shown.endswith("\n/own\n")


def test_a_program_without_a_console_shows_it_too(start, monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda _: True)  # as on Windows
    monkeypatch.setattr(sys, "stderr", None)
    assert "lacks libraries" in start()[1]
    sys.stderr.close()


def test_a_fault_is_shown_with_its_details(start, monkeypatch):
    monkeypatch.setattr(system_libraries, "missing", lambda window: [])
    monkeypatch.setitem(sys.modules, "PySide6.QtCore", None)
    status, shown = start()
    assert status == 1 and "whole folder" in shown and "ModuleNotFoundError" in shown


def test_qt_is_heard_before_it_aborts(start, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    assert subprocess.run([sys.executable, SCRIPT], capture_output=True, cwd=tmp_path).returncode
    assert 'plugin "absent"' in (tmp_path / "shown").read_text()


@pytest.mark.parametrize(("arguments", "terminal"), [([], True), (["neighbours"], False)])
def test_a_terminal_or_a_script_gets_no_dialog(start, arguments, terminal, capsys):
    assert start(*arguments, terminal=terminal) == (1, None)
    assert capsys.readouterr().err.startswith("wvexplorer: ")
