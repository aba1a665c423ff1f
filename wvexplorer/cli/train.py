"""`wvexplorer train`."""

import argparse
from pathlib import Path
from typing import Any

from wvexplorer.base.errors import UserError, explain
from wvexplorer.cli import inputs
from wvexplorer.cli.flags import add_flags, given, idle_flags
from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.training.plan import plan
from wvexplorer.training.settings import Settings
from wvexplorer.training.train import Diverged, Stopped, Update, train, variations
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.export import files_written
from wvexplorer.vectors.formats.saving import check_suffix, save_vectors


def declare(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Several values of a setting, as in --window 2,5,10, give a model for each."
    parser.add_argument("corpus", metavar="CORPUS", help=inputs.CORPUS_HELP)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=".wvx, .vec or .bin")
    add_flags(parser, Settings, several=Settings().to_dict())
    parser.add_argument("--threads", type=int, help="changes the speed, never the result (default: all cores)")
    inputs.declare_corpus(parser)


def outputs(arguments: argparse.Namespace) -> list[Path]:
    paths = [_named(arguments.output, label) for label, _ in variations(Settings(), _values(arguments))]
    return [file for path in paths for each in (path, _named(path, "partial")) for file in files_written(each)]


def _values(arguments: argparse.Namespace) -> dict[str, list[Any]]:
    """The values typed for each setting. A yes-or-no flag has one."""
    return {name: [each] if isinstance(each, bool) else each for name, each in given(arguments, Settings).items()}


def _named(output: Path, label: str) -> Path:
    return output.with_stem("-".join([output.stem, *label.replace(",", "").split()]))


def run(arguments: argparse.Namespace, progress: TerminalProgress) -> None:
    output: Path = arguments.output
    check_suffix(output)
    flags = _values(arguments)
    runs = list(variations(Settings(), flags))
    for sentence in sorted(set.intersection(*(set(idle_flags(settings, flags)) for _, settings in runs))):
        progress.notice(sentence)
    corpus = inputs.open_corpus(arguments.corpus, arguments, progress)
    for _, settings in runs:
        plan(corpus, settings).require_memory()

    def show(update: object) -> None:
        if isinstance(update, Update) and update.curve:
            progress.remark = f"loss {update.curve[-1][1]:.3f}  {update.words_a_second / 1e6:.1f}M words/s"

    progress.publish = show  # type: ignore[method-assign, assignment]
    for label, settings in runs:
        path = _named(output, label)
        progress.notice(f"Training on {plan(corpus, settings).summary}.")
        try:
            with progress.stopping_on_interrupt():
                model = train(corpus, settings, threads=arguments.threads, progress=progress)
        except (Stopped, Diverged) as ended:
            if ended.model is not None:  # under a name of its own, so that it replaces no finished model
                path = _named(path, "partial")
                _save(ended.model, path)
                progress.notice(f"Saved what was learned so far in {path}.")
            raise
        progress.remark = ""
        _save(model, path, progress)
        progress.notice(f"Saved {len(model):,} words of {model.dim} dimensions in {path}.")


def _save(model: Embedding, path: Path, progress: TerminalProgress | None = None) -> None:
    try:
        save_vectors(model, path, progress)
    except (OSError, UserError) as error:
        from wvexplorer.project.project import set_aside

        if (spare := set_aside(model)) is None:
            raise
        spare.close()
        kept = f"The model is kept in the project “{spare.folder}”, which the window offers at its next start."
        raise UserError(f"{explain(error) or error} {kept}") from error
