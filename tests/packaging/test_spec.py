"""The bundle's recipe for each system, with stand-ins for PyInstaller, which takes minutes."""

import runpy
import sys
import types
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from PySide6.QtGui import QImage

SPEC = Path(__file__).parents[2] / "packaging/wvexplorer.spec"


@pytest.fixture
def build(tmp_path, monkeypatch, qapp):
    """Returns the spec's names, given the files that PyInstaller would have found."""
    hooks = MagicMock(**{f"{name}.return_value": [] for name in ("collect_data_files", "collect_submodules")})
    monkeypatch.setitem(sys.modules, "PyInstaller.utils.hooks", hooks)

    def run(platform, *arguments, binaries=(), datas=()):
        given = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE")}
        given["Analysis"].return_value = MagicMock(binaries=list(binaries), datas=list(datas))
        given["COLLECT"].return_value = types.SimpleNamespace(name=tmp_path)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            patch.setattr(sys, "argv", [str(SPEC), *arguments])
            return runpy.run_path(str(SPEC), {**given, "SPECPATH": SPEC.parent, "workpath": tmp_path})

    return run


def test_gtk_and_the_builders_cuda_stay_out_with_their_links(build, tmp_path):
    kept = [(name, f"{sys.prefix}/{name}", "BINARY") for name in ("torch/bin/torch_shm_manager", "libcudnn.so.9")]
    others = ["libcudart.so.13", "libgtk-3.so.0", "platformthemes/libqgtk3.so", "torch/test/basic"]
    found = [*kept, *((name, str(tmp_path / name), "BINARY") for name in others)]
    links = [("libcudnn.so", "libcudnn.so.9", "SYMLINK"), ("libcudart.so", "libcudart.so.13", "SYMLINK")]
    analysis = build("linux", binaries=found, datas=links)["analysis"]
    assert (analysis.binaries, analysis.datas) == (kept, links[:1])


def test_only_the_contextual_edition_has_torch(build):
    assert "torch" in build("linux")["Analysis"].call_args.kwargs["excludes"]
    assert "torch" not in build("linux", "--contextual")["Analysis"].call_args.kwargs["excludes"]


@pytest.mark.parametrize(
    ("platform", "consoles"),
    [("win32", {"wvexplorer": False, "wvexplorer-cli": True}), ("darwin", {"wvexplorer": False})],
)
def test_windows_and_macos_get_an_icon_and_a_program_without_a_console(build, platform, consoles):
    spec = build(platform)
    programs = [call.kwargs for call in spec["EXE"].call_args_list]
    assert {each["name"]: each["console"] for each in programs} == consoles
    assert QImage(programs[0]["icon"]).width() >= 256
    assert spec["BUNDLE"].called == (platform == "darwin")
