import zipfile
from pathlib import Path

from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_the_code_the_resources_and_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        held = {name.removeprefix("wvexplorer/") for name in wheel.namelist()}
    shipped = {file.as_posix() for name in ("resources", "docs") for file in Path(name).rglob("*.*")}
    code = {file.relative_to("wvexplorer").as_posix() for file in Path("wvexplorer").rglob("*.py")} | {"py.typed"}
    assert {"resources/style.qss", "docs/pages/train.md"} <= shipped
    assert {name for name in held if ".dist-info/" not in name} == shipped | code
