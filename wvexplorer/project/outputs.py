"""Whether an output would replace a file that was read, or be read with the texts next time."""

import os
from collections.abc import Iterable
from pathlib import Path

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.archives import disk_entry, folder_entries
from wvexplorer.base.io.atomic import check_destination
from wvexplorer.corpus.importing.companions import tables_beside
from wvexplorer.project.folder import BACKUP, MANIFEST
from wvexplorer.project.places import is_project
from wvexplorer.vectors.formats.text import projector_metadata

_NEVER_TEXTS = (".wvx", ".bin", ".png")  # an import passes over these
_METADATA = ("metadata.csv", "metadata.tsv", "metadata.xlsx")  # read where they lie beside several texts


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, an output that cannot be written or that would harm one of the inputs."""
    check_destination(output)
    if harm := harm_of(output, inputs):
        raise UserError(f"{harm}; write it somewhere else.")


def harm_of(output: Path, inputs: Iterable[Path]) -> str | None:
    """What writing there would do to these files and folders, as a sentence without its end."""
    real = Path(os.path.realpath(output))
    if real.name in (MANIFEST, BACKUP) or any(each.name == "data" and is_project(each.parent) for each in real.parents):
        return f"“{output}” would replace or mix with a project's own files"
    for place in inputs:
        if place.is_dir() and not is_project(place):
            if output.suffix.lower() not in _NEVER_TEXTS and (among(output.parent, place) or among(real.parent, place)):
                fate = "be replaced" if output.exists() else "be read with them next time"
                return f"“{output}” lies among the texts in “{place}” and would {fate}"
            if output.name.lower() in _METADATA and _same(output.parent, Path(os.path.abspath(place)).parent):
                fate = "replace" if output.exists() else "be taken for"
                return f"“{output}” would {fate} the metadata of “{place}”"
        if output.exists() and any(_same(output, each) for each in _files_of(place, output)):
            return f"“{output}” is an input, and the output would replace the original"
    return None


def among(folder: Path, texts: Path) -> bool:
    """Whether an import of `texts` reads what lies in `folder`, as it is named or as its links lead."""
    for place in (Path(os.path.abspath(folder)), Path(os.path.realpath(folder))):
        for each in (place, *place.parents):
            if _same(each, texts):
                return True
            if each.name.startswith("."):  # hidden folders are passed over
                break
    return False


def _files_of(place: Path, output: Path) -> Iterable[str | Path]:
    """What reading `place` may open."""
    if not place.is_dir():
        labels = [projector_metadata(place)] if place.suffix.lower() == ".tsv" else []
        speeches = [entry.path for entry in tables_beside(disk_entry(place, place.name)) if entry.path]
        return place, *labels, *speeches, *(place.with_name(name) for name in _METADATA)
    if is_project(place) or output.suffix.lower() in _NEVER_TEXTS:
        return ()
    return (entry.path for entry in folder_entries(place, lambda _: None, lambda: None) if entry.path)  # with links


def _same(one: str | Path, other: str | Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
