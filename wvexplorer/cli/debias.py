"""`wvexplorer debias`."""

import argparse
from pathlib import Path

from wvexplorer.analysis.bias.debias import PairsGiven, debias
from wvexplorer.analysis.bias.remaining import remaining_bias
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.word_lists import read_pairs
from wvexplorer.cli import inputs
from wvexplorer.cli.flags import names_a_file, word_list
from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.vectors.formats.export import files_written
from wvexplorer.vectors.formats.saving import check_suffix, save_vectors


def declare(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Without --pairs, the lists are Bolukbasi's for gender in English."
    parser.add_argument("model", metavar="MODEL", help=inputs.MODEL_HELP)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=".wvx, .vec or .bin")
    parser.add_argument("--pairs", help="the pairs that define the bias: a file of two columns, or “she/he,her/his”")
    parser.add_argument("--equalise", metavar="PAIRS", help="more pairs to make equal, or to swap")
    parser.add_argument("--keep", type=word_list, metavar="WORDS", help="words that hard debiasing leaves as they are")
    parser.add_argument("--retrain", metavar="CORPUS", help="instead train again on the model's texts, swapping pairs")
    inputs.declare_model(parser)
    inputs.declare_corpus(parser)


def outputs(arguments: argparse.Namespace) -> list[Path]:
    return files_written(arguments.output)


def run(arguments: argparse.Namespace, progress: TerminalProgress) -> None:
    output: Path = arguments.output
    check_suffix(output)
    pairs, equalise = _pairs(arguments.pairs), _pairs(arguments.equalise)
    model = inputs.open_model(arguments.model, arguments, progress)
    if arguments.retrain:
        from wvexplorer.analysis.bias.counterfactual import train_swapped

        corpus = inputs.open_corpus(arguments.retrain, arguments, progress)
        made = train_swapped(model, pairs, equalise, corpus, keep=arguments.keep, progress=progress)
    else:
        made = debias(model, pairs, equalise, arguments.keep, progress=progress)
    save_vectors(made, output, progress)
    progress.notice(f"Saved {len(made):,} words of {made.dim} dimensions in {output}.")
    try:
        progress.notice(remaining_bias(model, made, progress=progress).summary)
    except UserError as problem:
        progress.notice(f"What remains was not measured. {problem}")


def _pairs(text: str | None) -> PairsGiven:
    return read_pairs(text) if text and names_a_file(text) else text
