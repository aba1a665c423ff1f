"""Choose the command, run it, and turn every expected problem into one sentence."""

import argparse
import multiprocessing
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from wvexplorer.base.errors import Cancelled, UserError, explain
from wvexplorer.base.version import __version__
from wvexplorer.project.questions import QUESTIONS

# Commands that are more than one analysis. Each is a module here with `declare(parser)` and `run(arguments, progress)`.
OWN_MODULES = {
    "train": "train word vectors on a corpus",
    "debias": "save a copy of a model with a bias removed",
    "report": "export the report of a project",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[0].upper()}{message[1:]}; see “{self.prog} --help”.")


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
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
    commands = {**OWN_MODULES, **{question.command: question.help for question in QUESTIONS}}
    if not words or words[0] not in commands:
        return _open_window(words, commands)

    from wvexplorer.cli.ask import Ask
    from wvexplorer.cli.terminal import TerminalProgress

    name, questions = words[0], {question.command: question for question in QUESTIONS}
    command = Ask(questions[name]) if name in questions else import_module(f"wvexplorer.cli.{name}")
    parser = Parser(f"wvexplorer {name}", description=commands[name][0].upper() + commands[name][1:] + ".")
    command.declare(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress and no notices")
    arguments = parser.parse_intermixed_args(words[1:])
    with TerminalProgress(arguments.quiet) as progress:
        command.run(arguments, progress)
    return 0


def _open_window(words: list[str], commands: dict[str, str]) -> int:
    listing = "\n".join(f"  {name:<20}{text}" for name, text in commands.items())
    parser = Parser(
        "wvexplorer",
        usage="wvexplorer [PATH ...]\n       wvexplorer COMMAND [--help] ...",
        description="Train word vectors on your own texts and explore them. Without a command, the window opens.",
        epilog=f"commands:\n{listing}",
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
