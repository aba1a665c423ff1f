"""Set up wvexplorer in its own environment, then open its window, run its tests or build a bundle.

Needs only Python 3.11 or later. Arguments not listed here go to `wvexplorer` (or, with --test, to pytest).
"""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUNDLER = "pyinstaller>=6.10"


def run(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments])


def has(module: str) -> bool:
    """Whether the environment's Python starts, and finds this module."""
    question = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({module!r}))"
    return PYTHON.exists() and not subprocess.run([str(PYTHON), "-I", "-c", question], capture_output=True).returncode


def create_environment() -> None:
    """Start afresh, also over one that was left half made or whose Python is gone."""
    print("Creating an environment in .venv ...", flush=True)
    try:
        import ensurepip  # noqa: F401  Debian and Ubuntu ship it apart from Python
        import venv
    except ImportError:
        sys.exit(
            "This Python cannot create environments; on Debian or Ubuntu run "
            f"“sudo apt-get install python3.{sys.version_info.minor}-venv”, then this command again."
        )
    try:
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The environment could not be created ({error}); use a folder that you can write to, with 2 GB free.")


def warn_of_gpu_libraries() -> None:
    print(
        "On Linux, PyTorch comes with several GB of graphics-card libraries that wvexplorer does not need.\n"
        f"To avoid them, first install its CPU build with “{PYTHON} -m pip”; docs/install.md says how.",
        flush=True,
    )
    if sys.stdin.isatty() and input("Download them all the same? [y/N] ").strip().lower() not in ("y", "yes"):
        sys.exit("PyTorch was not installed.")


def install(extras: list[str]) -> None:
    """Install the project, unless this same pyproject.toml was installed from this folder with these extras before."""
    if has("ensurepip") and not has("pip"):  # an environment that works keeps what it holds
        run("-m", "ensurepip")
    if not has("pip"):
        create_environment()
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamps = [ENVIRONMENT / f"installed-{digest}-{extra}" for extra in ["base", *extras]]
    if all(stamp.exists() for stamp in stamps):
        return
    if "contextual" in extras and sys.platform == "linux" and not has("torch"):
        warn_of_gpu_libraries()
    print("Installing wvexplorer and its libraries; this takes a few minutes, once ...", flush=True)
    pip_install("--editable", f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT))
    print("Compiling UMAP; this takes a minute or two, once ...", flush=True)
    run("-m", "wvexplorer.analysis.maps.umap")  # if this fails, the window tries again in the background
    for stamp in stamps:
        stamp.touch()


def pip_install(*arguments: str) -> None:
    if run("-m", "pip", "install", "--quiet", *arguments):
        sys.exit("The installation failed for the reason above. Check the connection and run this command again.")


def main() -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("wvexplorer needs Python 3.11 or later: install it from python.org and run this command again.")
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--test", action="store_true", help="run the tests")
    parser.add_argument("--bundle", action="store_true", help="build a double-clickable program in dist/")
    parser.add_argument("--contextual", action="store_true", help="add the BERT encoders for the Senses page")
    parser.add_argument("--tagging", action="store_true", help="add spaCy, for lemmas, tags and dependencies")
    parser.add_argument("--setup-only", action="store_true", help="stop after setting up")
    arguments, rest = parser.parse_known_args()
    extras = {"dev": arguments.test, "contextual": arguments.contextual, "tagging": arguments.tagging}
    install([extra for extra, wanted in extras.items() if wanted])
    passes_on = rest and not (arguments.test or arguments.bundle)  # most commands need no window, and the others check
    if not passes_on and run("-m", "wvexplorer.base.system_libraries"):
        return 1
    if arguments.setup_only:
        return 0
    if arguments.test:
        os.chdir(ROOT)
        return run("-m", "pytest", "--numprocesses", "2", "--dist", "loadfile", *rest)
    if arguments.bundle:
        os.chdir(ROOT)
        pip_install(BUNDLER)
        extra = ["--", "--contextual"] * arguments.contextual
        return run("-m", "PyInstaller", "--noconfirm", "--clean", "packaging/wvexplorer.spec", *extra)
    return run("-m", "wvexplorer", *rest)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped.")
