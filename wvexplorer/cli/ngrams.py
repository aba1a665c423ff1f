"""`wvexplorer ngrams`."""

import argparse
from pathlib import Path

from wvexplorer.base.errors import UserError
from wvexplorer.cli.flags import add_flags, given
from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.training.ngrams import NgramOptions, train_ngrams
from wvexplorer.vectors.formats.saving import save_vectors


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or folders of Google Books n-grams")
    parser.add_argument("-o", "--folder", type=Path, required=True, help="a new folder, for a .wvx file of each period")
    parser.set_defaults(output=None)
    add_flags(parser, NgramOptions)


def run(arguments: argparse.Namespace, progress: TerminalProgress) -> None:
    folder: Path = arguments.folder
    if any(folder.glob("*.wvx")):
        raise UserError(f"“{folder}” already holds models, which would mix with these; name another folder.")
    folder.mkdir(parents=True, exist_ok=True)  # before hours of reading
    for model in train_ngrams(arguments.paths, progress=progress, **given(arguments, NgramOptions)):
        path = folder / "{}-{}.wvx".format(*model.provenance["ngrams"]["years"])
        save_vectors(model, path, progress)
        progress.notice(f"Saved {len(model):,} words of {model.dim} dimensions in {path}.")
