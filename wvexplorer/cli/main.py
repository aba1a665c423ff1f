"""Choose the command, run it, and turn every expected problem into one sentence."""

import argparse
import multiprocessing
import os
import re
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from wvexplorer.api.questions import QUESTIONS, TOPICS
from wvexplorer.api.shells import unescaped
from wvexplorer.base.errors import Cancelled, UserError, explain
from wvexplorer.base.streams import prepare_streams
from wvexplorer.base.version import __version__

# Commands that are more than one analysis. Each is a module here with `declare(parser)` and `run(arguments, progress)`.
# One that writes more than its `--output` names all its files in `outputs(arguments)`.
OWN_MODULES = {
    "tag": ("Texts", "add lemmas, parts of speech and dependencies with spaCy"),
    "train": ("Training", "train word vectors on a corpus"),
    "ngrams": ("Training", "train a model for each period of Google Books n-grams"),
    "debias": ("Bias", "save a copy of a model with a bias removed"),
    "report": ("Evaluation and reports", "export the report of a project"),
}
_MARK = "\0"  # which no argument can hold


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: ") and not re.search(r" -[-\w]", message):
            extra = message.partition(": ")[2].replace(_MARK, "")
            raise UserError(f"“{extra}” is left over; put anything with spaces in quotation marks.")
        raise UserError(f"{message[0].upper()}{message[1:]}; see “{self.prog} --help”.")

    def read(self, words: list[str]) -> argparse.Namespace:
        """Flags may stand anywhere before “--”. What follows it is marked, as argparse would take -ing for a flag."""
        end = words.index("--") if "--" in words else len(words)
        for word in words[:end]:
            if re.fullmatch(r"-[^\W\d]{2,}", word) and word[:2] not in self._option_string_actions:
                raise UserError(f"There is no option {word}; if it is a word, end the command with “-- {word}”.")
        for action in self._actions:
            if not action.option_strings:
                action.type = partial(_unmarked, action.type or str)
        return self.parse_intermixed_args([*words[:end], *(_MARK + word for word in words[end + 1 :])])

    def shorten_usage(self) -> None:
        """Name only what is required; the options are listed below it anyway."""
        needed = [action for action in self._actions if action.required or not action.option_strings]
        formatter = argparse.HelpFormatter(self.prog, width=1000)
        formatter.add_usage(None, sorted(needed, key=lambda action: bool(action.option_strings)), [], "")
        self.usage = formatter.format_help().strip() + " [options]"


def _unmarked(kind: Any, word: str) -> object:
    return kind(word.removeprefix(_MARK))


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    multiprocessing.freeze_support()
    try:
        return _dispatch(unescaped(list(sys.argv[1:] if argv is None else argv)))
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, Cancelled):
        print("wvexplorer: Stopped.", file=sys.stderr)
        return 130
    except Exception as error:
        if (sentence := explain(error)) is None:
            raise
        print(f"wvexplorer: {sentence}", file=sys.stderr)
        return 1


def _dispatch(words: list[str]) -> int:
    commands = {name: text for topic in TOPICS for name, text in _commands_of(topic).items()}
    if words[:1] == ["help"] and not os.path.exists("help"):
        words = [*words[1:], "--help"]
    if not words or words[0] not in commands:
        return _open_window(words, commands)

    from wvexplorer.cli.ask import Ask
    from wvexplorer.cli.output import named_inputs
    from wvexplorer.cli.terminal import TerminalProgress

    name, questions = words[0], {question.command: question for question in QUESTIONS}
    command = Ask(questions[name]) if name in questions else import_module(f"wvexplorer.cli.{name}")
    parser = Parser(f"wvexplorer {name}", description=commands[name][0].upper() + commands[name][1:] + ".")
    command.declare(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress and no notices")
    parser.shorten_usage()
    arguments = parser.read(words[1:])
    if arguments.output:
        from wvexplorer.project.outputs import check_output

        folders = command.folder_arguments if isinstance(command, Ask) else ("corpus", "retrain")
        inputs = named_inputs(words[1:], arguments, folders)
        for output in command.outputs(arguments) if hasattr(command, "outputs") else [arguments.output]:
            check_output(output, inputs)
    with TerminalProgress(arguments.quiet) as progress:
        command.run(arguments, progress)
    return 0


def _commands_of(topic: str) -> dict[str, str]:
    own = {name: text for name, (heading, text) in OWN_MODULES.items() if heading == topic}
    asked = {question.command: question.help for question in TOPICS[topic]}
    return own | asked if "train" in own else asked | own


def _open_window(words: list[str], commands: dict[str, str]) -> int:
    listing = "\n\n".join(
        "\n".join([f"{topic}:", *(f"  {name:<19} {text}" for name, text in _commands_of(topic).items())])
        for topic in TOPICS
    )
    parser = Parser(
        "wvexplorer",
        usage="wvexplorer [PATH ...]\n       wvexplorer COMMAND [--help] ...",
        description="Train word vectors on your own texts and explore them.\nWithout a command, the window opens.",
        epilog=listing,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="texts, vectors or a project to open")
    parser.add_argument("--version", action="version", version=f"wvexplorer {__version__}")
    arguments, unknown = parser.parse_known_args(words)
    for path in arguments.paths:
        if not os.path.exists(path):
            from difflib import get_close_matches

            near = get_close_matches(path, commands, 1)
            remedy = f"did you mean “{near[0]}”?" if near else "check the name, or see “wvexplorer --help”."
            raise UserError(f"There is no file, folder or command called “{path}”; {remedy}")
    if unknown:
        parser.error(f"there is no option {unknown[0]}")

    from wvexplorer.base import system_libraries

    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise UserError("There is no display for the window; start it from a desktop, or see “wvexplorer --help”.")
    system_libraries.require(window=os.environ.get("QT_QPA_PLATFORM") != "offscreen")

    from wvexplorer.gui.app import run

    return run(arguments.paths)
