"""`wvexplorer tag`."""

import argparse
from pathlib import Path

from wvexplorer.analysis.grammar.tagging import TaggerOptions, tagged
from wvexplorer.base.wording import counted
from wvexplorer.cli import inputs
from wvexplorer.cli.flags import add_flags, given
from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.corpus.writing.conllu import check_suffix, save_conllu


def declare(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "If it is stopped, the same command goes on from where it was."
    parser.add_argument("corpus", metavar="CORPUS", help=inputs.CORPUS_HELP)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=".conllu")
    add_flags(parser, TaggerOptions)
    inputs.declare_corpus(parser)


def run(arguments: argparse.Namespace, progress: TerminalProgress) -> None:
    check_suffix(arguments.output)
    options = TaggerOptions(**given(arguments, TaggerOptions))
    texts = inputs.open_corpus(arguments.corpus, arguments, progress)
    with progress.stopping_on_interrupt(), tagged(texts, options, progress) as corpus:
        save_conllu(corpus, arguments.output, progress=progress)
    progress.notice(f"Saved {counted(corpus.n_documents, 'tagged document')} in {arguments.output}.")
