"""Copied commands, through the shells that are installed, and through cmd's documented rules."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from wvexplorer.api import shells
from wvexplorer.api.shells import CMD, POSIX, POWERSHELL, command, unescaped

PLAIN = ["river|lake", "R&D", "--", "-ing", "-n=0.5", "--words=a,b", "@user", "a^b", "(x)", "<s>", "o'clock", "l’eau"]
PLAIN += ["=ls", "~", "#tag", "a;b", "*", "{a,b}", "wow!", "007", "1e3", "1kb", "–x", "größer", "हिन्दी", "自由"]
PLAIN += ["C:\\My work\\p::Texts, 1", "\\\\server\\p::Texts", "--x=0.5", "-n=3", "a\u00a0b"]
AWKWARD = ["%PATH%", "5%", "--%", "$HOME", "$(x)", "`x`", '"a b"', 'say "R&D', "„so“", "a b\\", "", "{U+0041}", "{}"]
AWKWARD += ["a\tb\nc"]
LINES = [PLAIN, PLAIN + AWKWARD]


@pytest.fixture
def echo(tmp_path, monkeypatch):
    """In place of the program, one that prints its arguments, in a folder whose name must be quoted."""
    script = tmp_path / "Ann O'Neil’s R&D (x86)" / "echo"
    script.parent.mkdir()
    script.write_text(f"#!{sys.executable} -IS\nimport json, sys\nprint(json.dumps(sys.argv[1:]))")
    script.chmod(0o755)
    monkeypatch.setattr(shells, "program", lambda: [str(script)])
    return str(script)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a POSIX script")
@pytest.mark.parametrize(
    ("name", "shell", "first"),
    [
        *((name, POSIX, "") for name in ("sh", "bash", "zsh")),
        ("pwsh", POWERSHELL, ""),
        ("pwsh", POWERSHELL, "$PSNativeCommandArgumentPassing = 'Legacy'"),  # as Windows's own PowerShell 5
    ],
)
def test_a_real_shell_passes_every_word_on(echo, tmp_path, name, shell, first):
    real = shutil.which(name) or pytest.skip(f"{name} is not installed")
    script = "\n".join([first, *(command(words, shell) for words in LINES)])
    (tmp_path / "empty").mkdir()  # PowerShell expands even a quoted * where it finds files, except on Windows
    printed = subprocess.check_output([real, "-c", script], cwd=tmp_path / "empty", text=True)
    assert [unescaped(json.loads(line)) for line in printed.splitlines()] == LINES


def through_cmd(line):
    """cmd expands %, and acts on &|<>^() outside quotes; the program's C library then splits the line."""
    assert not re.search(r"[%\n]", line) and line.count('"') % 2 == 0
    assert not re.search(r"[&|<>^()]", "".join(line.split('"')[::2]))
    words, quoted = [""], False
    for slashes, quote, other in re.findall(r'(\\*)(")|(.)', line):
        words[-1] += slashes[: len(slashes) // 2] + '"' * (len(slashes) % 2)
        quoted ^= bool(quote) and len(slashes) % 2 == 0
        if other in (" ", "\t") and not quoted:
            words.append("")
        else:
            words[-1] += other
    return words


@pytest.mark.parametrize("words", LINES)
def test_cmd_passes_every_word_on(echo, words):
    program, *passed = through_cmd(command(words, CMD))
    assert (program, unescaped(passed)) == (echo, words)
    assert (passed == words) == (words is PLAIN)


def test_windows_has_one_form_unless_the_programs_path_needs_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(shells, "program", lambda: ["C:\\Users\\Zoë\\wvexplorer-cli.exe"])
    assert len(shells.shells()) == 1 and command(LINES[1], CMD) == command(LINES[1], POWERSHELL)
    assert command(["vocab", "R&D"]) == 'C:\\Users\\Zoë\\wvexplorer-cli.exe vocab "R&D"'
    monkeypatch.setattr(shells, "program", lambda: ["C:\\Program Files\\wvexplorer-cli.exe"])
    assert shells.shells() == [POWERSHELL, CMD]


@pytest.mark.parametrize(
    ("platform", "frozen", "running", "beside", "expected"),
    [
        ("win32", True, "wvexplorer.exe", None, ["wvexplorer-cli.exe"]),
        ("darwin", True, "wvexplorer", None, ["wvexplorer"]),
        ("win32", False, "python.exe", "wvexplorer.exe", ["wvexplorer.exe"]),
        ("win32", False, "pythonw.exe", None, ["python.exe", "-m", "wvexplorer"]),
        ("linux", False, "python3", None, ["python3", "-m", "wvexplorer"]),
    ],
)
def test_the_command_names_the_real_program(tmp_path, monkeypatch, platform, frozen, running, beside, expected):
    (tmp_path / (beside or running)).touch()
    for name, value in {"platform": platform, "frozen": frozen, "executable": str(tmp_path / running)}.items():
        monkeypatch.setattr(sys, name, value, raising=False)
    assert shells.program() == [str(tmp_path / expected[0]), *expected[1:]]
