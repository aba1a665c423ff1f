"""`wvexplorer report`."""

import argparse
from pathlib import Path

from wvexplorer.cli.terminal import TerminalProgress
from wvexplorer.figures.report import write_report
from wvexplorer.project.project import Project


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a project's folder")
    kinds = ".docx, .pdf or .html; or .bib for the references alone"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=kinds)


def run(arguments: argparse.Namespace, progress: TerminalProgress) -> None:
    with Project.open(arguments.project) as project:
        write_report(project, arguments.output)
    progress.notice(f"Saved {arguments.output}.")
