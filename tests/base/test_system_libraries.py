import ctypes
import os
import shutil
import subprocess
import sys

import pytest

from wvexplorer.base import system_libraries
from wvexplorer.base.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems bring all that Qt needs")


def lack_the_cursor_library(monkeypatch, installer):
    def load(name):
        if name == "libxcb-cursor.so.0":
            raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(shutil, "which", lambda name: name == installer)


@pytest.mark.parametrize(
    ("installer", "remedy"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y libxcb-cursor0"),
        ("dnf", "sudo dnf install -y xcb-util-cursor"),
        ("pacman", "sudo pacman -S --noconfirm --needed xcb-util-cursor"),
        (None, "install libxcb-cursor.so.0."),
    ],
)
def test_a_missing_library_gives_the_exact_command(monkeypatch, installer, remedy):
    lack_the_cursor_library(monkeypatch, installer)
    system_libraries.require(window=False)
    with pytest.raises(UserError) as caught:
        system_libraries.require(window=True)
    assert str(caught.value).endswith(remedy)


@pytest.mark.parametrize(("user", "expected"), [(0, [["dnf", "install", "-y", "xcb-util-cursor"]]), (1000, [])])
def test_only_root_installs(monkeypatch, user, expected):
    lack_the_cursor_library(monkeypatch, "dnf")
    commands = []
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    with pytest.raises(SystemExit, match="sudo dnf install"):
        system_libraries.main()
    assert commands == expected


@pytest.mark.parametrize("platform", ["", "xcb", "wayland"])
def test_a_display_that_cannot_be_opened_is_one_sentence(tmp_path, platform):
    display = {"DISPLAY": "malformed", "WAYLAND_DISPLAY": str(tmp_path / "gone"), "QT_QPA_PLATFORM": platform}
    ended = subprocess.run([sys.executable, "-m", "wvexplorer"], env=os.environ | display, capture_output=True)
    assert ended.returncode == 1
    assert ended.stderr.startswith(b"wvexplorer: The display cannot be opened") and ended.stderr.count(b"\n") == 1
