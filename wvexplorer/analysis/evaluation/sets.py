"""Evaluation sets from files and folders, recognised by what they hold."""

import dataclasses
import functools
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeGuard

from wvexplorer.analysis.evaluation.detect_format import HEADINGS, UNLABELLED, NotASet, header_by_letters, set_in
from wvexplorer.analysis.evaluation.kinds import Analogies, EvaluationSet, LabelledTexts
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.archives import folder_entries
from wvexplorer.base.io.delimited import has_columns
from wvexplorer.base.io.table_files import distinct_names, is_workbook, read_table, table_from_text
from wvexplorer.base.io.text_files import BadFile, open_file, read_text
from wvexplorer.base.paths import shipped
from wvexplorer.base.progress import Progress

INCLUDED = {"WordSim-353": "wordsim353.tsv", "MEN": "men.tsv", "Google analogies": "google-analogies.txt"}
LARGEST = 200_000_000  # bytes in a file
MOST_FILES = 1000
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".numbers")
_CELL_END = re.compile(r"[\t,;]")
_PAPERWORK = re.compile(r"(readme|licen[cs]e|credits|copying|metadata)\b", re.IGNORECASE)


@dataclasses.dataclass(frozen=True)
class _Class:
    """A file with one text a line: one class of a set."""

    path: Path
    texts: list[str]


@functools.cache
def included_set(name: str) -> EvaluationSet:
    if name not in INCLUDED:
        raise UserError(f"There is no included set called “{name}”; choose one of {', '.join(INCLUDED)}.")
    path = shipped("resources", "evaluation", INCLUDED[name])
    text = path.read_text(encoding="utf-8")
    found = _sections(path, text.split("\n")) or set_in(table_from_text(text, path.name, expect=HEADINGS), name)
    return dataclasses.replace(found, name=name, notes=[], recipe=Call(included_set, name))


def read_sets(paths: Iterable[str | Path], progress: Progress | None = None) -> list[EvaluationSet]:
    """A set for each file, except that files of one class each, and a folder's files of word pairs, go together."""
    progress = progress or Progress()
    sets: list[EvaluationSet] = []
    files: list[EvaluationSet | _Class] = []
    for path in progress.each(list(dict.fromkeys(map(Path, paths))), "Reading the sets"):
        if path.is_dir():
            sets += _folder(path, progress)
        elif _is_pairs(found := _file(path)):
            note = f"“{path.name}” has two words a row and no rating, so its pairs are asked as analogies."
            files.append(dataclasses.replace(found, notes=[*found.notes, note]))
        else:
            files.append(found)
    if len(classes := [each for each in files if isinstance(each, _Class)]) == 1:
        files += [each for each in map(_file, _namesakes(classes[0].path)) if isinstance(each, _Class)]
    return named_apart([*_with_classes_joined(files), *sets])


def named_apart(sets: Sequence[EvaluationSet]) -> list[EvaluationSet]:
    names = distinct_names(each.name for each in sets)
    return [
        each if each.name == name else dataclasses.replace(each, name=name)
        for each, name in zip(sets, names, strict=True)
    ]


def _is_pairs(found: object) -> TypeGuard[Analogies]:
    return isinstance(found, Analogies) and len(found.rows[0]) == 3


def _namesakes(path: Path) -> list[Path]:
    """reviews.neg for reviews.pos."""
    others = sorted(each for each in path.parent.iterdir() if each.stem == path.stem and each.name != path.name)
    return [each for each in others if each.is_file() and _suffix_is_class(each) and _suffix_is_class(path)]


def _suffix_is_class(path: Path) -> bool:
    return path.suffix.lower() not in (*_TABLES, ".txt", ".bak", ".zip", ".gz", "") and not path.name.endswith("~")


def _file(path: Path) -> EvaluationSet | _Class:
    with open_file(path) as file:
        workbook = is_workbook(file) or path.suffix.lower() in (".xls", ".ods", ".numbers")
    if path.stat().st_size > LARGEST:
        raise BadFile(path.name, f"is over {LARGEST // 10**6} MB, too large for an evaluation set; use a sample of it")
    if not workbook:
        lines = read_text(path).split("\n")
        if (analogies := _sections(path, lines)) is not None:
            return analogies
        texts = [text for line in lines if (text := line.strip())]
        prose = any(" " in text or "。" in text for text in texts)
        if prose and path.suffix.lower() not in _TABLES and not has_columns(lines, spaces=True):
            return _Class(path, texts)
    sheet = read_table(path, expect=HEADINGS, spaces=True)
    if header_by_letters(sheet):
        sheet = read_table(path, header=True, expect=HEADINGS, spaces=True)
    if len(sheet.names) == 1 and any(" " in row[0] for row in sheet.rows):
        return _Class(path, sheet.column(0))
    return set_in(sheet, path.stem)


def _sections(path: Path, lines: list[str]) -> Analogies | None:
    """word2vec's layout: a line such as “: capitals”, and then four words a line."""
    if not any(re.match(r'\s*"?:\s*\w', line) for line in lines[:20]):
        return None
    rows, category = [], ""
    for number, line in enumerate(lines, 1):
        cells = [cell for each in _CELL_END.split(line) if (cell := each.strip('" '))]
        if cells and cells[0].startswith(":"):
            category = " ".join(cells)[1:].strip() or path.stem
        elif cells and category and not cells[0].startswith("#"):
            cells = cells if len(cells) == 4 else line.strip('",; ').split()
            if len(cells) != 4:
                raise BadFile(path.name, f"has {len(cells)} words on line {number}, but an analogy has 4; correct it")
            rows.append([category, *cells])
    return Analogies(name=path.stem, rows=rows) if rows else None


def _folder(folder: Path, progress: Progress) -> list[EvaluationSet]:
    skipped: list[str] = []
    entries = folder_entries(folder, lambda error: skipped.append(f"“{error.filename}” is unreadable."), progress.check)
    if len(entries) > MOST_FILES:
        raise BadFile(folder.name, f"has over {MOST_FILES:,} files; choose the folder of one set")
    found: list[EvaluationSet | _Class] = []
    pairs: list[Analogies] = []
    for path in (folder / entry.name for entry in entries if not _PAPERWORK.match(Path(entry.name).name)):
        progress.check()
        try:
            each = _file(path)
        except BadFile as problem:
            skipped.append(f"Skipped: {problem}")
            continue
        if _is_pairs(each):
            pairs.append(each)
        else:
            found.append(each)
    if pairs:
        rows, notes = [row for each in pairs for row in each.rows], [note for each in pairs for note in each.notes]
        found.append(Analogies(name=Path(os.path.abspath(folder)).name, notes=notes, rows=rows))
    if not found:
        raise UserError(skipped[0].removeprefix("Skipped: ") if skipped else f"“{folder}” is empty; choose another.")
    first, *rest = _with_classes_joined(found, skipped)
    return [dataclasses.replace(first, notes=[*first.notes, *skipped]), *rest]


def _with_classes_joined(found: list[EvaluationSet | _Class], skipped: list[str] | None = None) -> list[EvaluationSet]:
    """Classes go together if they differ only in their suffix, or else if they share a folder."""
    sets = [each for each in found if isinstance(each, EvaluationSet)]
    classes = [each for each in found if isinstance(each, _Class)]
    families: dict[Path, list[tuple[str, _Class]]] = {}
    for each in classes:
        path = Path(os.path.abspath(each.path))
        by_suffix = sum(other.path.with_suffix("") == each.path.with_suffix("") for other in classes) > 1
        family, label = (path.with_suffix(""), path.suffix[1:]) if by_suffix else (path.parent, path.stem)
        families.setdefault(family, []).append((label, each))
    for family, members in families.items():
        if len(members) == 1:
            problem = NotASet(members[0][1].path.name, UNLABELLED)
            if skipped is None or not sets:
                raise problem
            skipped.append(f"Skipped: {problem}")
            continue
        members.sort(key=lambda member: member[0])
        texts = [text for _, each in members for text in each.texts]
        labels = [label for label, each in members for _ in each.texts]
        sets.append(LabelledTexts(name=family.name, texts=texts, columns={"label": labels}))
    return sets
