"""Set up wvexplorer in its own environment, then open its window, run its tests or build a bundle.

Start it with launch.py. Arguments not listed here go to `wvexplorer` (or, with --test, to pytest).
"""

import argparse
import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUNDLER = "pyinstaller>=6.10"
_NO_CONNECTION = re.compile(r"connection broken by|ConnectionError|ProxyError|SSLError|ssl certificate|timed out", re.I)
_NO_WHEEL = re.compile(r"(?:No matching distribution found for|no matching distributions available.*:)\s+([\w.-]+)")


def run(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments])


def has(module: str) -> bool:
    """Whether the environment's Python starts, and finds this module."""
    question = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({module!r}))"
    return PYTHON.exists() and not subprocess.run([str(PYTHON), "-I", "-c", question], capture_output=True).returncode


def is_supported() -> bool:
    """Whether the environment's Python would do; an earlier try may have made it with one that does not."""
    return not subprocess.run([PYTHON, "-I", ROOT / "packaging/launch.py", "--check"], capture_output=True).returncode


def create_environment() -> None:
    """Start afresh, also over one that was left half made or whose Python is gone or will not do."""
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
    if not has("pip") or not is_supported():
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
    """Only ready-made libraries, since compiling one ends in pages of errors on most computers."""
    ready_made = ["--only-binary=:all:", *(["--no-binary=openTSNE"] if platform.machine() == "aarch64" else [])]
    command = [str(PYTHON), "-X", "utf8", "-m", "pip", "install", "--quiet", *ready_made, *arguments]
    pip = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    if pip.returncode:
        sys.exit(f"{pip.stdout}\n{why_pip_failed(pip.stdout)}")


def why_pip_failed(output: str) -> str:
    """Without a connection pip finds no library either, so its last line does not tell the two apart."""
    if _NO_CONNECTION.search(output):
        return "The libraries could not be downloaded; check the connection and any proxy, and run this command again."
    if lacking := _NO_WHEEL.search(output):
        return (
            f"The library {lacking[1]} is not offered for this Python and computer; install another "
            "Python that docs/install.md lists, delete the folder .venv, and run this command again with it."
        )
    if "Long Path" in output:
        return "This folder's path is too long for Windows; move it to C:\\wvexplorer and run this command again."
    return "The installation failed for the reason above; once that is mended, run this command again."


def main() -> int:
    parser = argparse.ArgumentParser("launch.py", description=__doc__, allow_abbrev=False)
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
