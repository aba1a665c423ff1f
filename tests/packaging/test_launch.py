"""The set-up command, on a copy of it in an empty project. Nothing is downloaded."""

import ast
import io
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import types
import venv
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "packaging/launch.py"
SCRIPT = LAUNCHER.with_name("set_up.py")


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs the script, and records what it asks of the environment's Python. Calls with a `failing` word fail."""
    (tmp_path / "packaging").mkdir()
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / "packaging/launch.py").touch()
    script = runpy.run_path(shutil.copy(SCRIPT, tmp_path / "packaging"))
    create, run = venv.create, subprocess.run

    def create_quickly(folder, with_pip, **options):
        create(folder, **options)
        next(folder.rglob("site-packages")).joinpath("pip.py").touch()

    def call(command):
        state.calls.append(" ".join(command[2:]))
        return int(state.failing in command)

    def run_pip(command, **options):
        if "install" not in command:
            return run(command, **options)
        return subprocess.CompletedProcess(command, call(command[2:]), state.output)

    def start(*arguments):
        state.calls.clear()
        monkeypatch.setattr(sys, "argv", ["launch.py", *arguments])
        return script["main"]()

    state = types.SimpleNamespace(start=start, calls=[], failing=None, output="", python=script["PYTHON"])
    monkeypatch.setattr(venv, "create", create_quickly)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "run", run_pip)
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


def test_a_failed_installation_is_explained_and_tried_again(launch):
    launch.failing, lacking = "pip", "ERROR: No matching distribution found for h5py>=3.12"
    for launch.output, cause in (
        (f"WARNING: Retrying after connection broken by 'NewConnectionError(...)'\n{lacking}", "check the connection"),
        (lacking, "h5py is not offered for this Python"),
        ("have no matching distributions available for your environment:\n    llvmlite", "llvmlite is not offered"),
        ("ERROR: No space left on device", "the reason above"),
    ):
        with pytest.raises(SystemExit, match=cause) as stop:
            launch.start()
        assert launch.output in stop.value.code and "--only-binary=:all:" in launch.calls[0]
    launch.failing = None
    assert launch.start() == 0 and installed(launch)


def test_an_environment_whose_python_is_gone_is_made_anew(launch):
    launch.start()
    launch.python.unlink()
    launch.start()
    assert launch.python.exists() and installed(launch)


def test_an_environment_of_an_unsuitable_python_is_made_anew(launch, tmp_path):
    launch.start()
    (tmp_path / "packaging/launch.py").write_text("raise SystemExit('too new')")
    launch.start()
    assert installed(launch)


INTEL_KERNEL, APPLE_KERNEL = "xnu/RELEASE_X86_64", "xnu/RELEASE_ARM64_T8103"
LINUX = {"system": "Linux", "machine": "x86_64", "libc_ver": ("glibc", "2.34")}
MAC = {"system": "Darwin", "machine": "arm64", "release": "22.1.0", "version": APPLE_KERNEL}
WINDOWS = {"system": "Windows", "machine": "AMD64"}


@pytest.mark.parametrize(
    ("computer", "build", "python", "advice"),
    [
        (WINDOWS, "win-amd64", (3, 14), None),
        (WINDOWS, "win-amd64", (3, 15), "this is 3.15; install Python 3.14 .* py -V:3.14 "),
        (WINDOWS, "win32", (3, 12), r"x64 kind of Python.*\(64-bit\)"),
        (WINDOWS | {"machine": "ARM64"}, "win-arm64", (3, 12), "x64 kind of Python"),
        (WINDOWS | {"machine": "ARM64"}, "win-amd64", (3, 12), None),
        (WINDOWS | {"machine": "x86"}, "win32", (3, 12), "needs 64-bit Windows"),
        (MAC, "", (3, 11), None),
        (MAC, "", (3, 9), "this is 3.9; install Python 3.14 with python.org's macOS"),
        (MAC | {"release": "21.6.0"}, "", (3, 12), "macOS 13 or later"),
        (MAC | {"machine": "x86_64"}, "", (3, 12), "this Mac has Apple silicon; install"),
        (MAC | {"machine": "x86_64", "version": INTEL_KERNEL}, "", (3, 9), "cannot run on a Mac with an Intel"),
        (LINUX, "", (3, 13), None),
        (LINUX | {"libc_ver": ("glibc", "2.31")}, "", (3, 13), "glibc 2.34"),
        (LINUX | {"libc_ver": ("", "")}, "", (3, 13), "glibc 2.34"),
        (LINUX | {"machine": "aarch64"}, "", (3, 13), "glibc 2.39"),
        (LINUX | {"machine": "armv7l"}, "", (3, 13), "64-bit"),
    ],
)
def test_the_python_and_the_processor_are_checked_first(monkeypatch, computer, build, python, advice):
    code, started, said = compile(LAUNCHER.read_text("ascii"), LAUNCHER, "exec"), [], None
    with monkeypatch.context() as patch:
        for name, value in computer.items():
            patch.setattr(platform, name, lambda value=value: value)
        patch.setattr(sysconfig, "get_platform", lambda: build)
        patch.setattr(sys, "version_info", python)
        patch.setattr(runpy, "run_path", lambda path, run_name: started.append(Path(path)))
        try:
            exec(code, {"__file__": str(LAUNCHER)})
        except SystemExit as stop:
            said = stop.code
    assert (re.search(advice, said) and not started) if advice else (said, started) == (None, [SCRIPT])


def test_old_pythons_can_read_the_launcher():
    tree = ast.parse(LAUNCHER.read_text("ascii"), feature_version=(3, 4))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Starred | ast.FunctionDef)]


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
