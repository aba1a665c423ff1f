"""Set up wvexplorer in its own environment, then open its window or run its tests.

Needs only Python 3.11 or later. Arguments not listed here go to `wvexplorer` (or, with --test, to pytest).
"""

import argparse
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments])


def install(extras: list[str]) -> None:
    """Install the project, unless this same pyproject.toml was installed with these extras before."""
    if not PYTHON.exists():
        print("Creating an environment in .venv ...", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamps = [ENVIRONMENT / f"installed-{digest}-{extra}" for extra in ["base", *extras]]
    if all(stamp.exists() for stamp in stamps):
        return
    print("Installing wvexplorer and its libraries; this takes a few minutes, once ...", flush=True)
    if run("-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)):
        sys.exit("The installation failed for the reason above. Check the connection and run this command again.")
    for stamp in stamps:
        stamp.touch()


def main() -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("wvexplorer needs Python 3.11 or later: install it from python.org and run this command again.")
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--test", action="store_true", help="run the tests")
    parser.add_argument("--contextual", action="store_true", help="add the BERT encoders for the Senses page")
    parser.add_argument("--setup-only", action="store_true", help="stop after setting up")
    arguments, rest = parser.parse_known_args()
    install(["dev"] * arguments.test + ["contextual"] * arguments.contextual)
    if run("-m", "wvexplorer.base.system_libraries"):
        return 1
    if arguments.setup_only:
        return 0
    if arguments.test:
        os.chdir(ROOT)
        return run("-m", "pytest", "--numprocesses", "2", "--dist", "loadfile", *rest)
    return run("-m", "wvexplorer", *rest)


if __name__ == "__main__":
    sys.exit(main())
