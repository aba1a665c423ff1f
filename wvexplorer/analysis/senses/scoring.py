"""Score an encoder on rated sentence pairs (STS) and on words in context (WiC)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.analysis.evaluation.detect_format import NotASet
from wvexplorer.analysis.evaluation.intervals import interval_columns, proportion_interval, spearman, spearman_interval
from wvexplorer.analysis.evaluation.kinds import WordPairs
from wvexplorer.analysis.evaluation.sets import read_sets
from wvexplorer.analysis.senses import wic
from wvexplorer.analysis.senses.caching import Encoded, cached_encoding
from wvexplorer.analysis.senses.comparison import row_cosines
from wvexplorer.analysis.senses.encoders.encode import encode
from wvexplorer.analysis.senses.encoders.interface import LayerOptions, Use
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding

_PAIRS = 5000  # encoded at once


@dataclass(frozen=True, eq=False)
class _Task:
    name: str
    uses: list[Use]  # two for each pair, one after the other
    answers: np.ndarray  # ratings, or whether the sense is the same
    words: np.ndarray | None = None  # WiC only
    tuning: "_Task | None" = None


def score_encoder(
    files: Sequence[Path],
    model: Embedding | None = None,
    options: LayerOptions | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> Result:
    """A row for each set and encoder. Beside an encoder, the averaged vectors of a `model` are the baseline."""
    options, progress = options or LayerOptions(), progress or Progress()
    notes: list[str] = []
    tasks = _tasks([Path(each) for each in files], notes, progress)
    runs = [options] + [options.replace(encoder="")] * bool(options.encoder.strip() and model is not None)
    rows = []

    def cosines(task: _Task, run: LayerOptions) -> tuple[np.ndarray, str]:
        def make() -> Encoded:
            parts = []
            for start in range(0, len(task.uses), 2 * _PAIRS):
                encoded = encode(task.uses[start : start + 2 * _PAIRS], model, run, run.layers, progress)
                parts.append(row_cosines(encoded.vectors[::2], encoded.vectors[1::2]))
            return {"cosines": np.concatenate(parts)}, encoded.description

        arrays, description = cached_encoding(["pairs", task.uses], run, make, cache, progress)
        return arrays["cosines"], description

    for task in tasks:
        for run in runs:
            found, encoder = cosines(task, run)
            tuned = cosines(task.tuning, run)[0] if task.tuning else None
            rows.append({"set": task.name, "encoder": encoder, "pairs": len(found), **_scored(task, found, tuned)})
    values = {name: [row[name] for row in rows] for name in rows[0]}
    return Result(
        title="Encoders on sentences",
        table=Table(
            Column("set", values["set"]),
            Column("score", values["score"], "number", help="Spearman's correlation for STS; accuracy for WiC."),
            Column("coverage", values["coverage"], "percent", help="Only the pairs that have vectors are scored."),
            *interval_columns(values["low"], values["high"]),
            Column("encoder", values["encoder"]),
            Column("pairs", values["pairs"], "count"),
            Column("measure", values["measure"]),
        ),
        summary=" ".join(dict.fromkeys(map(_meaning, tasks))),
        notes=tuple(notes),
    )


def _meaning(task: _Task) -> str:
    if task.words is None:
        return "Spearman is the rank correlation with people's ratings."
    threshold = f"from {task.tuning.name}" if task.tuning else "cross-validated"
    return f"On {task.name}, guessing gives 0.5; the threshold for “same sense” is {threshold}."


def _scored(task: _Task, cosines: np.ndarray, tuned: np.ndarray | None) -> dict[str, Any]:
    known = np.isfinite(cosines)
    cosines, answers = cosines[known], task.answers[known]
    if task.words is None:
        score, measure = spearman(cosines, answers), "Spearman"
        low, high = spearman_interval(score, len(answers))
    else:
        if task.tuning and tuned is not None:
            usable = np.isfinite(tuned)
            judged = cosines > wic.best_threshold(tuned[usable], task.tuning.answers[usable])
        else:
            judged = wic.held_out_answers(cosines, answers, task.words[known])
        right = int((judged == answers).sum())
        score, measure = right / len(answers) if len(answers) else math.nan, "accuracy"
        low, high = proportion_interval(right, len(answers))
    return {"score": score, "coverage": float(known.mean()), "low": low, "high": high, "measure": measure}


def _wic_task(path: Path) -> _Task:
    found, other = wic.read_wic(path), wic.tuning_file(path)
    return _Task(found.name, found.uses, found.same, np.array(found.words), _wic_task(other) if other else None)


def _tasks(paths: list[Path], notes: list[str], progress: Progress) -> list[_Task]:
    if not paths:
        raise UserError("There is nothing to score on; give an STS file or a WiC file.")
    tasks: list[_Task] = []
    seen: set[Path] = set()
    problems = []
    for path in paths:
        within = sorted(path.iterdir()) if path.is_dir() else [path]
        in_context = [data for each in within if (data := wic.data_file(each))]
        try:
            if in_context:
                tasks += [_wic_task(each) for each in dict.fromkeys(in_context) if each not in seen]
                seen.update(in_context)
            else:
                tasks += _rated_tasks(path, notes, progress)
        except BadFile as problem:
            problems.append(problem)
    if not tasks:
        raise problems[0]
    notes += [f"Skipped: {problem}" for problem in problems]
    return tasks


def _rated_tasks(path: Path, notes: list[str], progress: Progress) -> list[_Task]:
    try:
        rated = [each for each in read_sets([path], progress) if isinstance(each, WordPairs)]
    except NotASet:
        rated = []
    if not rated:
        raise BadFile(path.name, "holds neither rated pairs of sentences nor WiC data; choose an STS or WiC file")
    tasks = []
    for each in rated:
        texts = [text for pair in zip(each.first, each.second, strict=True) for text in pair]
        tasks.append(_Task(each.name, [Use.at(text, 0, len(text)) for text in texts], np.array(each.ratings)))
        notes += each.notes
    return tasks
