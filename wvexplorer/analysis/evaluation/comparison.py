"""Several models against several sets, in one table."""

import dataclasses
import functools
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.evaluation.analogy_sets import by_category, score_analogies
from wvexplorer.analysis.evaluation.classification import Task
from wvexplorer.analysis.evaluation.intervals import interval_columns
from wvexplorer.analysis.evaluation.kinds import (
    Analogies,
    EvaluationSet,
    LabelledTexts,
    MultipleChoice,
    SentencePairs,
    WordPairs,
)
from wvexplorer.analysis.evaluation.scores import (
    LEAST_ITEMS,
    Accuracy,
    ClassifyOptions,
    EvaluateOptions,
    Score,
    verdicts,
)
from wvexplorer.analysis.evaluation.sets import INCLUDED, included_set, named_apart, read_sets
from wvexplorer.analysis.evaluation.similarity import score_choices, score_sentences, score_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import cached
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.vectors.embedding import Embedding

_VERDICTS = "Scores were compared by paired tests at 5%, with a Bonferroni correction for the pairs on each set."
_remembered = functools.partial(cached, least=500_000)  # scores are small, and a table has hundreds
_SUMMARY = "Higher is better. A model is scored only on the share of a set that it has the words for."


@dataclass(frozen=True, eq=False, kw_only=True)
class Evaluation(Result):
    scores: tuple[Score, ...]  # one a row
    recipe: Call | None = None  # how a script gets it again


@procedure(
    "Models were scored on the items that they cover, by Spearman’s correlation or accuracy, with 95% intervals.",
    lambda given: _VERDICTS if given.get("against") else "",
)
def evaluate(
    model: Embedding,
    files: Sequence[Path] = (),
    options: EvaluateOptions | None = None,
    against: Sequence[Embedding] = (),
    *,
    sets: Sequence[EvaluationSet] = (),
    progress: Progress | None = None,
) -> Evaluation:
    """Score a model, and those it is compared `against`, on `sets` and `files`, or else on the included sets."""
    options, progress, models = options or EvaluateOptions(), progress or Progress(), [model, *against]
    own = read_sets([files] if isinstance(files, str | Path) else files, progress)
    sets = named_apart([*sets, *own] or [included_set(name) for name in progress.each(INCLUDED, "Reading the sets")])
    title = f"Scores of “{model.name}”" if len(models) == 1 else f"Scores of {len(models)} models"
    groups: list[list[Score]] = []
    notes = [note for each in sets for note in each.notes]
    progress.stage("Evaluating", len(sets) * len(models))
    for source in sets:
        if isinstance(source, LabelledTexts):
            try:
                task = Task(source, options)
            except UserError as problem:
                if len(sets) == 1:
                    raise
                notes.append(f"“{source.name}” is not scored. {problem}")
                continue
            groups.append(_classified(task, models, options, progress))
            notes += [f"In “{source.name}”, each “{task.folds.group}” is kept in one fold."] * bool(task.folds.group)
            notes += task.folds.notes
        else:
            scores = _of_each(models, source, options, functools.partial(_score, source, options), progress)
            groups.append(scores)
            if options.categories and isinstance(source, Analogies) and len(source.questions.categories) > 1:
                groups += map(list, zip(*(by_category(each) for each in scores), strict=True))
        if source is not sets[-1]:
            progress.publish(_evaluation(title, groups, _SUMMARY, notes))
    summary = _SUMMARY
    if any(isinstance(each, Analogies) for each in sets) and max(map(len, models)) > options.vocabulary:
        summary += f" Analogies use the first {options.vocabulary:,} words."
    return _evaluation(title, groups, summary, [*_cautions(groups, options), *notes])


@procedure("Texts were classified by cross-validated logistic regression on their mean word vectors.", _VERDICTS)
def classify(
    model: Embedding,
    corpus: Corpus,
    options: ClassifyOptions | None = None,
    against: Sequence[Embedding] = (),
    *,
    progress: Progress | None = None,
) -> Evaluation:
    """How well a metadata column is predicted from each document's mean vector, in cross-validation."""
    options, progress, models = options or ClassifyOptions(), progress or Progress(), [model, *against]
    progress.stage("Evaluating", len(models))
    source = _remembered(
        corpus, "set", lambda: LabelledTexts(name=corpus.name, texts=corpus.document_names, columns=corpus.metadata)
    )
    return _one_task(Task(source, options, corpus), models, options, progress)


def classify_set(
    model: Embedding,
    source: LabelledTexts,
    options: ClassifyOptions | None = None,
    against: Sequence[Embedding] = (),
    *,
    progress: Progress | None = None,
) -> Evaluation:
    """Like `classify`, for a labelled table."""
    options, progress = options or ClassifyOptions(), progress or Progress()
    progress.stage("Evaluating", 1 + len(against))
    task = Task(source, options)
    return _one_task(task, [model, *against], options, progress)


@dataclass(frozen=True, eq=False, kw_only=True)
class Classification(Evaluation):
    label: str
    group: str | None


def _one_task(task: Task, models: list[Embedding], options: ClassifyOptions, progress: Progress) -> Classification:
    folds = task.folds
    unseen = f"never saw a text of the same “{folds.group}”" if folds.group else "never saw them"
    summary = (
        f"The score is the share of texts labelled right by a classifier that {unseen} ({folds.count} folds); "
        "vectors help only if they beat the baselines."
    )
    title = f"Predicting “{folds.label}” in {task.source.name}"
    scores = _classified(task, models, options, progress)
    result = _evaluation(title, [scores], summary, [*folds.notes, *task.source.notes])
    return Classification(**vars(result), label=folds.label, group=folds.group)


def _score(
    source: EvaluationSet, options: EvaluateOptions, model: Embedding, others: Sequence[Embedding], progress: Progress
) -> Score:
    match source:
        case SentencePairs():
            return score_sentences(model, source, others, progress)
        case WordPairs():
            return score_words(model, source, others, options.subwords, progress)
        case MultipleChoice():
            return score_choices(model, source, others, options.subwords, progress)
    assert isinstance(source, Analogies)
    return score_analogies(model, source, others, options, progress)


def _classified(task: Task, models: list[Embedding], options: ClassifyOptions, progress: Progress) -> list[Score]:
    same = ClassifyOptions.pick(options.to_dict()).replace(label=task.folds.label, group=task.folds.group)
    scores = _of_each(models, task.source, same, task.score, progress)
    key = ("baselines", task.source, same.replace(shared=False))
    return [*scores, *_remembered(task.corpus or models[0], key, lambda: task.baselines(progress.part()), progress)]


def _of_each(
    models: list[Embedding],
    source: EvaluationSet,
    options: ClassifyOptions,
    score: Callable[[Embedding, Sequence[Embedding], Progress], Score],
    progress: Progress,
) -> list[Score]:
    def scored(model: Embedding, company: Sequence[Embedding], weight: int) -> Score:
        others = [each for each in company if each is not model]
        key, done = (source, options.replace(shared=False), *map(weakref.ref, others)), progress.done
        found = _remembered(model, key, functools.partial(score, model, others, progress.part(weight)), progress)
        progress.advance(done + weight - progress.done)
        return found

    scores = [scored(model, models if options.shared else (), 1) for model in models]
    if options.shared and any(each.covered.sum() < LEAST_ITEMS for each in scores):
        # A model of another language, say, would otherwise leave nothing for the others to share.
        able = [model for model in models if scored(model, (), 0).covered.sum() >= LEAST_ITEMS] or models
        scores = [scored(model, able if model in able else (), 0) for model in models]
    names = distinct_names(each.name for each in models)
    return [dataclasses.replace(each, model=name) for each, name in zip(scores, names, strict=True)]


def _cautions(groups: list[list[Score]], options: EvaluateOptions) -> list[str]:
    coverages = [[each.coverage for each in group if not each.baseline] for group in groups if not group[0].category]
    if coverages and max(map(max, coverages)) < 0.05:
        return ["Too few items are covered for a score to mean anything.", Advice("Add a set in the texts’ language.")]
    if not options.shared and any(max(each) - min(each) > 0.05 for each in coverages):
        return ["The models cover different items.", Advice("Choose “Shared words only” to compare their scores.")]
    if any(min(each) < 0.5 for each in coverages):
        return ["Where coverage is low, a score is of the commoner words alone, and is not like published ones."]
    return []


def _evaluation(title: str, groups: list[list[Score]], summary: str, notes: Sequence[str]) -> Evaluation:
    scores = tuple(each for group in groups for each in group)
    low, high = np.array([each.interval for each in scores]).reshape(-1, 2).T
    right = [int(each.right[each.covered].sum()) if isinstance(each, Accuracy) else None for each in scores]
    table = Table(
        Column("set", [each.name for each in scores]),
        Column(
            "score",
            np.array([each.value for each in scores]),
            "number",
            help="Spearman: how well the model ranks pairs as people do, up to 1. Accuracy: how often it is right.",
        ),
        Column(
            "coverage",
            [each.coverage for each in scores],
            "percent",
            help="The share of the items whose words the model knows; for sentences and texts, of the running words.",
        ),
        *interval_columns(low, high),
        Column("model", [each.model for each in scores]),
        Column("measure", [each.measure for each in scores]),
        Column("items", [int(each.covered.sum()) for each in scores], "count", help="How many items were scored."),
        Column("right", right, align="right"),
        Column(
            "verdict",
            [verdict for group in groups for verdict in verdicts(group)],
            help="Best: it beats every other. Worse: another beats it. Each by a paired test at 5%, on shared items.",
        ),
    )
    return Evaluation(title=title, table=table, summary=summary, notes=tuple(notes), scores=scores)
