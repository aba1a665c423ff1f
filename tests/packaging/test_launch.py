"""The set-up command, on a copy of it in an empty project. Nothing is downloaded."""

import io
import os
import runpy
import shutil
import subprocess
import sys
import types
import venv
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging/launch.py"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs the script, and records what it asks of the environment's Python. Calls with a `failing` word fail."""
    (tmp_path / "packaging").mkdir()
    (tmp_path / "pyproject.toml").write_text("first")
    script = runpy.run_path(shutil.copy(SCRIPT, tmp_path / "packaging"))
    create = venv.create

    def create_quickly(folder, with_pip, **options):
        create(folder, **options)
        next(folder.rglob("site-packages")).joinpath("pip.py").touch()

    def call(command):
        state.calls.append(" ".join(command[2:]))
        return int(state.failing in command)

    def start(*arguments):
        state.calls.clear()
        monkeypatch.setattr(sys, "argv", ["launch.py", *arguments])
        return script["main"]()

    state = types.SimpleNamespace(start=start, calls=[], failing=None, python=script["PYTHON"])
    monkeypatch.setattr(venv, "create", create_quickly)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.chdir(tmp_path)
    return state


def installed(launch):
    return any(call.startswith("pip install") for call in launch.calls)


def test_installs_once_and_again_when_the_needs_change(launch, tmp_path):
    assert launch.start("texts.txt") == 0
    assert installed(launch) and launch.calls[-1] == "wvexplorer texts.txt"
    assert launch.calls[1] == "wvexplorer.analysis.maps.umap"
    launch.start()
    assert not installed(launch) and "wvexplorer.analysis.maps.umap" not in launch.calls
    launch.start("--test", "-k", "maps")
    assert launch.calls[0].endswith("[dev]") and launch.calls[-1].endswith("-k maps")
    (tmp_path / "pyproject.toml").write_text("second")
    launch.start()
    assert installed(launch)


def test_a_failed_installation_is_tried_again(launch):
    launch.failing = "pip"
    with pytest.raises(SystemExit, match="run this command again"):
        launch.start()
    launch.failing = None
    assert launch.start() == 0 and installed(launch)


def test_an_environment_whose_python_is_gone_is_made_anew(launch):
    launch.start()
    launch.python.unlink()
    launch.start()
    assert launch.python.exists() and installed(launch)


def test_a_python_without_venv_names_the_package(launch, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=f"sudo apt-get install python3.{sys.version_info.minor}-venv"):
        launch.start()


def test_the_window_is_not_started_without_its_libraries(launch):
    launch.failing = "wvexplorer.base.system_libraries"
    assert launch.start() == 1 and launch.calls[-1] == launch.failing
    assert launch.start("vocab", "texts.txt") == 0  # as on a server without a desktop


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gets the GPU build")
def test_gpu_libraries_are_announced_and_can_be_declined(launch, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", types.SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", lambda _: "")
    with pytest.raises(SystemExit):
        launch.start("--contextual")
    assert "several GB" in capsys.readouterr().out and not installed(launch)
    next(Path(".venv").rglob("site-packages")).joinpath("torch.py").touch()
    assert launch.start("--contextual", "--bundle") == 0
    assert "several GB" not in capsys.readouterr().out
    assert launch.calls[-1].endswith("wvexplorer.spec -- --contextual")


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_menu_entry_points_at_the_bundle(tmp_path):
    bundle = shutil.copytree(SCRIPT.parent, tmp_path / "my 100% $ programs")
    (bundle / "wvexplorer.svg").touch()
    subprocess.run([bundle / "add-to-menu"], env={**os.environ, "XDG_DATA_HOME": str(tmp_path)}, check=True)
    lines = (tmp_path / "applications/wvexplorer.desktop").read_text().splitlines()
    commands = [line for line in lines if line.startswith("Exec")]
    assert commands == [rf'Exec="{tmp_path}/my 100%% \\$ programs/wvexplorer" %F']
