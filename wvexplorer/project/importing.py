"""Imports as a worker process runs them: into a folder, returning nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wvexplorer.base.progress import Progress


def import_texts(folder: Path, paths: Sequence[Path], progress: Progress, **options: Any) -> None:
    from wvexplorer.corpus.importing.load import load_corpus

    load_corpus(paths, progress=progress, folder=folder, **options)


def import_sample(folder: Path, progress: Progress) -> None:
    from wvexplorer.corpus.sample import load_sample

    load_sample(progress, folder=folder)
