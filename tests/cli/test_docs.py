"""The manual's examples run, and its lists and links are complete."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import wvexplorer as wv
from wvexplorer.api.questions import QUESTIONS, STEPS

ROOT = Path(__file__).parents[2]
SCRIPTING = (ROOT / "docs/scripting.md").read_text("utf-8")


@pytest.fixture
def letters(toy_folder, tmp_path, monkeypatch):
    shutil.copytree(toy_folder, tmp_path / "letters")
    monkeypatch.chdir(tmp_path)


def blocks(language, text=SCRIPTING):
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_command_line_examples_run(cli, letters):
    for line in "".join(blocks("sh")).splitlines():
        outcome = cli(*shlex.split(line)[1:])
        assert outcome.status == 0, (line, outcome.err)
    assert {"letters.wvx", "wide-window-10.wvx", "matrix.xlsx", "map.svg"} <= {path.name for path in Path().iterdir()}


def test_the_python_examples_run(letters, capsys):
    names = {}
    others = (page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md") if page.name != "scripting.md")
    for block in blocks("python", "".join([SCRIPTING, *others])):
        exec(block, names)
    assert len(names["result"].table) == 3 and len(names["frame"])
    assert "did you mean “river”" in capsys.readouterr().out


def test_every_command_and_function_is_listed():
    for question in QUESTIONS:
        assert f"`{question.command}`: `{question.python_name}`" in SCRIPTING
    assert all(f"`{name}`" in SCRIPTING for name in STEPS)
    assert set(re.findall(r"`: `(\w+)`", SCRIPTING)) <= set(wv.__all__)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], name
