"""Find a spaCy pipeline's folder. Only its data is ever read: a package that holds one is not imported."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from wvexplorer.analysis import hub
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress

PUBLISHER = "spacy"  # on the hub
_LAST = "meta.json"  # to be downloaded, so that a stopped download looks unfinished
_NEVER = (".py", ".pyc", ".so", ".pyd", ".dll", ".whl", ".gz", ".pkl", ".pickle", ".md", ".gitattributes")
# The languages for which spaCy publishes pipelines, and the kind of text in their names.
_PUBLISHED = dict.fromkeys("ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk".split(), "news")
_PUBLISHED |= {"en": "web", "zh": "web"}


@dataclass(frozen=True)
class Pipeline:
    folder: Path
    name: str  # with its version
    language: str


def missing_extra() -> str | None:
    """Why no pipeline can run, if none can."""
    if find_spec("spacy"):
        return None
    if getattr(sys, "frozen", False):
        return "Tagging is not part of this edition; to install it, see Installing, under Help > Manual."
    python = "py" if sys.platform == "win32" else "python3"
    return f"Tagging needs the optional extra “tagging”; start once with “{python} packaging/launch.py --tagging”."


def installed() -> dict[str, Path]:
    """The folder of each package that declares a pipeline."""
    points = metadata.entry_points(group="spacy_models")
    return {each.name: Path(str(each.dist.locate_file(each.name))) for each in points if each.dist}


def suggested(language: str) -> list[str]:
    """Those installed for a language, and then the publisher's small one."""
    published = [f"{language}_core_{_PUBLISHED[language]}_sm"] if language in _PUBLISHED else []
    return list(dict.fromkeys([*sorted(name for name in installed() if name.startswith(f"{language}_")), *published]))


def on_disk(name: str) -> Pipeline | None:
    """A folder, an installed package or a finished download, found without the network."""
    if problem := missing_extra():
        raise UserError(problem)
    place = Path(name).expanduser()
    folder = place if place.is_dir() else installed().get(name)
    if not folder and (place.exists() or name.startswith((".", "/", "~")) or "\\" in name):
        raise UserError(f"“{name}” is not a folder; choose the folder of a spaCy pipeline, unpacked, or give its name.")
    if not folder and not find_spec("huggingface_hub"):
        raise UserError(f"“{name}” is neither installed nor a folder, and a download needs the extra “tagging”.")
    folder = folder or hub.cached_folder(_on_hub(name), _LAST)
    return _described(folder, name) if folder else None


def plan(name: str) -> hub.Download:
    """Ask what a download would fetch."""

    def needed(files: Sequence[str]) -> list[str]:
        data = [file for file in files if not file.endswith(_NEVER) and file != _LAST]
        return [*data, _LAST] if {"config.cfg", _LAST} <= {*files} else []

    download = hub.plan(_on_hub(name), needed)
    if not download.sizes:
        raise UserError(f"“{name}” is not a spaCy pipeline; choose another.")
    return download


def locate(name: str, download: bool, progress: Progress) -> Pipeline:
    if pipeline := on_disk(name):
        return pipeline
    planned = plan(name)
    if not download:
        raise hub.NotDownloaded(f"“{name}” is not on this computer; to fetch it ({planned.size}), add --download.")
    *_, last = hub.fetch(planned, progress)
    return _described(last.parent, name)


def _on_hub(name: str) -> str:
    return name if "/" in name else f"{PUBLISHER}/{name}"


def _described(folder: Path, name: str) -> Pipeline:
    """A package keeps the data one folder down, and an unpacked archive two."""
    config = next((file for depth in ("", "*/", "*/*/") for file in sorted(folder.glob(f"{depth}config.cfg"))), None)
    try:
        if config is None:
            raise FileNotFoundError
        meta = json.loads(config.with_name(_LAST).read_bytes())
        found = Pipeline(config.parent.resolve(), f"{meta['lang']}_{meta['name']} {meta['version']}", meta["lang"])
    except (OSError, ValueError, LookupError, TypeError):
        raise UserError(f"“{name}” holds no spaCy pipeline; choose a folder with config.cfg and meta.json.") from None
    if any(file.suffix in (".pkl", ".pickle") for file in found.folder.rglob("*")):
        raise UserError(f"“{name}” holds a pickle, which could run code when it is read; choose another pipeline.")
    return found
