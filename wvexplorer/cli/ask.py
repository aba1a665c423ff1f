"""Any analysis as a command: its signature gives the arguments, and its result's table is the output."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from wvexplorer.analysis.question import Question
from wvexplorer.api.parameters import Parameter, parameters
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.export import SUFFIXES, format_table, write_table
from wvexplorer.base.options import flag_name
from wvexplorer.base.table import Result
from wvexplorer.cli import inputs
from wvexplorer.cli.flags import add_flags, given, idle_flags, word_list
from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.figures.style import FigureStyle
from wvexplorer.project.project import cache_for

_FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
_HELP = {
    "model": inputs.MODEL_HELP,
    "corpus": inputs.CORPUS_HELP,
    "words": "a word-list file, or words between commas",
}


class Ask:
    def __init__(self, question: Question) -> None:
        self.question, self.function = question, question.load_function()
        self.parameters = parameters(self.function)
        self.suffixes = (*SUFFIXES, *(_FIGURE_SUFFIXES if question.figure else ()))
        self.folder_arguments = [each.name for each in self.parameters if each.kind in ("corpus", "path")]

    def declare(self, parser: argparse.ArgumentParser) -> None:
        for each in self.parameters:
            shown: dict[str, Any] = {"metavar": each.name.upper(), "help": _HELP.get(each.kind)}
            if each.options:
                add_flags(parser, each.options)
            elif each.positional:
                parser.add_argument(each.name, nargs=("*", "+")[each.required] if each.several else None, **shown)
            else:
                parser.add_argument(flag_name(each.name), action="append" if each.several else "store", **shown)
        parser.add_argument(
            "--format", choices=["text", "csv", "tsv", "json"], default="text", help="of the printed table"
        )
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write " + ", ".join(self.suffixes))
        if any(each.kind == "model" for each in self.parameters):
            inputs.declare_model(parser)
        if any(each.kind == "corpus" for each in self.parameters):
            inputs.declare_corpus(parser)
        if self.question.figure:
            add_flags(parser.add_argument_group("the figure, with -o"), FigureStyle, "figure_")

    def run(self, arguments: argparse.Namespace, progress: TerminalProgress) -> None:
        output = arguments.output
        if output and output.suffix.lower() not in self.suffixes:
            raise UserError(f"“{output.name}” does not say what to write; end it in {', '.join(self.suffixes)}.")
        draws, styling = output and output.suffix.lower() in _FIGURE_SUFFIXES, given(arguments, FigureStyle)
        if styling and not draws:
            raise UserError(
                f"{flag_name(min(styling))} is for a figure; add -o and a name that ends in .png, .svg or .pdf."
            )
        in_order = sorted(self.parameters, key=lambda each: each.kind in ("corpus", "model"))  # mistakes show early
        values = {each.name: self._value(each, arguments, progress) for each in in_order}
        result: Result = Call(self.function, **values).run(progress, cache_for(values.values()))
        progress.close_bar()
        if output and output.suffix.lower() in SUFFIXES:
            write_table(result.table, output, progress=progress)
        else:
            if draws:
                from wvexplorer.figures.export import Printout

                for sentence in Printout(self.question.load_figure()(result), FigureStyle(**styling)).save(output):
                    progress.notice(sentence)
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.writelines(line + "\n" for line in format_table(result.table, arguments.format))
            sys.stdout.flush()
        for sentence in filter(None, (result.summary, *result.notes)):
            progress.notice(sentence)

    def _value(self, parameter: Parameter, arguments: argparse.Namespace, progress: TerminalProgress) -> Any:
        if parameter.options:
            flags = given(arguments, parameter.options)
            options = parameter.options(**flags)
            for sentence in idle_flags(options, flags):
                progress.notice(sentence)
            return options
        read: Any = {
            "model": lambda place: inputs.open_model(place, arguments, progress),
            "corpus": lambda place: inputs.open_corpus(place, arguments, progress),
            "path": Path,
            "words": word_list,
            "text": str,
        }[parameter.kind]
        typed = getattr(arguments, parameter.name)
        if parameter.several:
            return [read(each) for each in typed or ()]
        return None if typed is None else read(typed)
