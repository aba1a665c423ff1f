"""Open the corpus or model that a command names: a path, or PROJECT::NAME for one inside a project."""

import argparse
import atexit
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import flag_name
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.cli.flags import add_flags, given, idle_flags
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.vectors.embedding import Embedding

MODEL_HELP = "a file of vectors, or PROJECT::NAME"
CORPUS_HELP = "a file, folder or archive of texts, or PROJECT::NAME"


def declare_corpus(parser: argparse.ArgumentParser) -> None:
    """Call this last, so that the command's own flags keep their names."""
    group = parser.add_argument_group("reading the corpus")
    for options in (TokeniserOptions, ReadOptions):
        add_flags(group, options, "corpus_")
    group.add_argument(
        "--only", action="append", default=[], metavar="COLUMN=A,B", help="keep matching documents; year=1850..1899"
    )


def declare_model(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file of vectors")
    group.add_argument("--first-words", type=int, metavar="N", help="read only so many words")
    group.add_argument("--vector-encoding", metavar="NAME", help="of the words, such as utf-8 (default: detected)")


def open_corpus(place: str, arguments: argparse.Namespace, progress: Progress) -> "Corpus":
    tokenising, reading = given(arguments, TokeniserOptions), given(arguments, ReadOptions)
    if (corpus := _from_project(place, "corpus", progress)) is not None:
        from wvexplorer.corpus.tokenise.lexicon import idle_lists

        for name in reading:
            raise UserError(f"A project's texts are already read; leave out {flag_name(name)}, or name the files.")
        corpus = corpus.with_options(corpus.options.replace(**tokenising), progress)
        for note in idle_lists(corpus.store, corpus.options) if tokenising else ():
            progress.notice(note)
    else:
        from wvexplorer.corpus.importing.load import load_corpus
        from wvexplorer.vectors.formats.files import looks_like_vectors

        if "file_format" not in reading and looks_like_vectors(place):
            raise UserError(f"“{place}” holds word vectors, where texts are needed; name the texts instead.")
        corpus = load_corpus(place, progress=progress, **tokenising, **reading)
        for file, reason in corpus.account.skipped:
            progress.notice(f"Skipped {file}: {reason}")
        for note in corpus.account.notes:
            progress.notice(note)
    for sentence in idle_flags(corpus.options, tokenising):
        progress.notice(sentence)
    if arguments.only:
        from wvexplorer.corpus.filters import parse_conditions

        corpus = corpus.where(parse_conditions(arguments.only, corpus.metadata))
    return corpus


def open_model(place: str, arguments: argparse.Namespace, progress: Progress) -> "Embedding":
    if (model := _from_project(place, "model", progress)) is not None:
        if arguments.first_words is not None:
            progress.notice(f"--first-words shortens only files; all of the project's “{model.name}” is used.")
        return model
    from wvexplorer.vectors.formats.files import load_vectors

    return load_vectors(place, arguments.first_words, encoding=arguments.vector_encoding, progress=progress)


def _from_project(place: str, kind: str, progress: Progress) -> Any:
    folder, separator, name = (place, "", "") if Path(place).exists() else place.partition("::")
    if not separator and not os.path.isdir(folder):
        return None
    from wvexplorer.project.project import Project, is_project

    if not separator and not is_project(folder):
        return None
    project = Project.open(folder)
    atexit.register(project.close)
    if unlisted := project.unlisted().names:
        progress.notice(f"The project's list lacks {listed(unlisted)}; open it in the window to restore them.")
    names = getattr(project, f"{kind}_names")
    if not name and len(names) != 1:
        has = listed(names) or "none"
        raise UserError(f"Say which {kind} of the project you mean, as “{folder}::NAME”; it has {has}.")
    if kind == "model" and (info := project.model_info(name or names[0]))["outdated"]:
        progress.notice(f"“{info['name']}” was trained on an earlier state of “{info['corpus']}”.")
    return getattr(project, kind)(name or names[0])
