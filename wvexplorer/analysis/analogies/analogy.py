"""Analogies and other arithmetic on words."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import RULE, EvidenceOptions, cautions, evidence, ranking_method, weighted
from wvexplorer.analysis.expression import expression_vector, parse
from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.options import WORD_LIMIT, option
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding

METHODS = {"add": "3CosAdd", "mul": "3CosMul"}
METHOD_PHRASES = {name: f"the {rule} rule for analogies (Levy and Goldberg 2014b)" for name, rule in METHODS.items()}
EPSILON = 1e-3  # keeps 3CosMul from dividing by zero; Levy and Goldberg's value
_PLOTTED = 5
_EXAMPLES = (("man", "king", "woman"), ("he", "his", "she"), ("is", "was", "are"))
_COMMON = 150  # uses; examples of rarer words seldom work


@dataclass(frozen=True)
class AnalogyOptions(EvidenceOptions):
    method: str = option(
        "add",
        "Method",
        "3CosAdd adds the similarities; 3CosMul multiplies them, so none dominates.",
        phrase=METHOD_PHRASES,
        choices=METHODS,
        advanced=True,
    )
    n: int = option(10, "Answers", "How many answers to list.", phrase=WORD_LIMIT, low=1, high=1000, advanced=True)
    with_inputs: bool = option(
        False,
        "Allow the input words",
        "They are usually left out, and would often win.",
        phrase={True: "a search that allows the input words", False: "a search that excludes the input words"},
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class AnalogyResult(Result):
    labels: tuple[str, ...]  # the input words, then the best answers
    points: np.ndarray  # where they lie in the plane that keeps most of their differences
    arrows: tuple[tuple[int, int], ...]
    answer: int | None  # the best answer's place among the labels


@procedure(ranking_method)
def analogy(model: Embedding, expression: str, options: AnalogyOptions | None = None) -> AnalogyResult:
    """The words nearest to a sum such as "king - man + woman"."""
    options = options or AnalogyOptions()
    terms = parse(model, expression)
    vector = expression_vector(model, expression)
    if options.method == "add":
        scores = model.cosines(vector)
        order = weighted(model, scores, pure=options.pure)
        summary = "The score is each word's cosine with the sum of the input words' unit vectors."
    else:
        cosines = np.array([model.cosines(model.direction(word)) for _, word in terms])
        added = np.array([sign > 0 for sign, _ in terms])
        scores, order = (_cos_mul(each, added) for each in (cosines, weighted(model, cosines, pure=options.pure)))
        summary = "The score multiplies each word's closeness to the added words and divides by that to the others."

    inputs = [row for _, word in terms if (row := model.find(word)) is not None]
    allowed = model.has_data & tagged_words(model, options.tag)
    others = allowed.copy()
    others[inputs] = False
    rows = best(order, options.n, allowed if options.with_inputs else others)
    winner, notes = best(order, 1, allowed)[0], cautions(model)
    if winner in inputs and not options.with_inputs:
        notes.append(
            f"With the input words allowed, the best answer is “{model.words[winner]}” ({scores[winner]:.3f})."
        )

    answers = [model.words[row] for row in best(order, _PLOTTED, others)]
    labels = (*(word for _, word in terms), *answers)
    pure = evidence(model, options.pure) is None
    columns = [
        Column("word", [model.words[row] for row in rows], "word"),
        Column("score", scores[rows], "number", bar=pure),
    ]
    if model.counts is not None:
        columns.append(Column("count", model.counts[rows], "count", "Uses"))
    if not pure:
        columns.append(Column("weighted", order[rows], "number", help=f"The score again, from {RULE}.", bar=True))
        summary += " The order is by the weighted score, in which a rare word counts for less."
    return AnalogyResult(
        title=" ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms).removeprefix("+ "),
        table=Table(*columns),
        summary=summary,
        notes=tuple(notes),
        labels=labels,
        points=_plane(np.array([model.direction(word) for word in labels]), len(terms) + 1),
        arrows=_offsets([sign for sign, _ in terms]) if answers else (),
        answer=len(terms) if answers else None,
    )


def _cos_mul(cosines: np.ndarray, added: np.ndarray) -> np.ndarray:
    closeness = (1 + cosines) / 2
    return closeness[added].prod(axis=0) / (closeness[~added].prod(axis=0) + EPSILON)


def example_analogy(model: Embedding) -> tuple[str, ...]:
    """Words a, b and c for "a is to b as c is to ?" that this model knows well."""
    for words in _EXAMPLES:
        if all(
            word in model.index and (model.counts is None or model.counts[model.row(word)] >= _COMMON) for word in words
        ):
            return words
    return tuple((starting_words(model.words, model.counts, 3) * 3)[:3])


def _plane(vectors: np.ndarray, deciding: int) -> np.ndarray:
    """Project on the first two principal components of the first `deciding` vectors."""
    vectors = vectors - vectors[:deciding].mean(axis=0)
    axes = np.linalg.svd(vectors[: max(deciding, 3)], full_matrices=False)[2][:2]
    points = vectors @ axes.T
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def _offsets(signs: list[int]) -> tuple[tuple[int, int], ...]:
    """For b - a + c: from a to b, and from c to the answer. Other sums point from each added word to the answer."""
    added, taken = ([i for i, sign in enumerate(signs) if sign == wanted] for wanted in (1, -1))
    return (*zip(taken, added[:-1], strict=False), *((i, len(signs)) for i in added[min(len(taken), len(added) - 1) :]))
