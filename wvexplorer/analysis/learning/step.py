"""One step of skip-gram with negative sampling, slowly enough to follow, on a copy of a few of a model's vectors.

loss = -sum over true pairs of [log sigmoid(t.c) + sum over the pair's noise words of log sigmoid(-t.n)]
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.learning.examples import example_sentence, words_of_sentence
from wvexplorer.analysis.learning.weights import noise_chances
from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import SEED, WINDOW, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding

MOST_WORDS = 30


@dataclass(frozen=True)
class StepOptions(Options):
    window: int = option(2, "Window", "How many words on each side count as context.", phrase=WINDOW, low=1, high=10)
    negatives: int = option(
        1, "Negatives", "Noise words drawn for each true pair.", phrase="{} negative sample{s}", low=0, high=20
    )
    learning_rate: float = option(
        0.025, "Learning rate", "The size of the step.", phrase="a learning rate of {}", low=0, high=10
    )
    seed: int = option(1, "Draw", "Another number draws other noise words.", phrase=SEED, low=0, high=9999)
    place: int | None = option(
        None,
        "Place",
        "The target's place in the sentence, from 1.",
        phrase="word {} as the target",
        low=1,
        high=MOST_WORDS,
    )
    example: int = option(
        1, "Example", "Which sentence of the texts to take, if none is given.", phrase="example sentence {}", low=1
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Result):
    """Pairs of two values are (before, after) the step."""

    sentence: Sequence[str]
    roles: Sequence[str]  # for each word: "target", "context", "outside" or "unknown"
    word: str
    row: int  # where the one-hot input has its 1
    vocabulary: int
    target: tuple[np.ndarray, np.ndarray]
    contexts: Sequence[str]  # the second word of each pair
    true: np.ndarray  # whether the pair is from the window
    probabilities: tuple[np.ndarray, np.ndarray]
    window_probability: tuple[float, float]
    loss: tuple[float, float]


def training_step(
    model: Embedding,
    sentence: str | None = None,
    word: str | None = None,
    options: StepOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Step:
    """Learn from the window around `word` in `sentence`, by default one from the model's texts."""
    from wvexplorer.training.kernels.negative_sampling import REACH

    options = options or StepOptions()
    if model.target is None or model.context is None:
        raise UserError("This model has only one set of vectors, and a step needs both; train a skip-gram model here.")
    if sentence and sentence.strip():
        words = words_of_sentence(model, sentence)
        rows = list(map(model.find, words))
    else:
        word = model.words[model.row(word or starting_words(model.words, model.counts)[0])]
        words = example_sentence(model, word, options.example - 1, progress or Progress())
        rows = list(map(model.index.get, words))  # as in training, where a rare “Bill” is no “bill”
    place, window = _window(rows, model.find(word or ""), options)
    known = {at: row for at, row in enumerate(rows) if row is not None}
    others, true = _pairs(model, [known[at] for at in window], options)

    distinct, which = np.unique(others, return_inverse=True)
    target, context = model.target[known[place]].astype(np.float64), model.context[distinct].astype(np.float64)
    rate = min(options.learning_rate, REACH / (target @ target or 1))
    scores = context[which] @ target
    errors = np.bincount(which, true - _sigmoid(scores))  # a word in several pairs takes all their steps
    new_target, new_context = target + rate * errors @ context, context + rate * np.outer(errors, target)
    new_scores = new_context[which] @ new_target

    before, after = _sigmoid(scores), _sigmoid(new_scores)
    loss, new_loss = (float(np.logaddexp(0, np.where(true, -each, each)).sum()) for each in (scores, new_scores))
    product, new_product = float(before[true].prod()), float(after[true].prod())
    contexts = [model.words[row] for row in others]
    roles = {**dict.fromkeys(known, "outside"), **dict.fromkeys(window, "context"), place: "target"}
    notes = []
    if word and options.place is None and model.find(word) not in known.values():
        notes.append(f"“{word}” is not in this sentence, so the target is “{words[place]}”.")
    if rate < options.learning_rate:
        notes.append(f"As in training, the learning rate was held to {rate:.3g} to suit this word’s long vector.")
    if model.provenance.get("settings", {}).get("algorithm", "sgns") != "sgns":
        notes.append("This model was trained by another method: this is what skip-gram would do with its vectors.")
    return Step(
        title=f"One step of learning “{words[place]}”",
        table=Table(
            Column("context", contexts, "word", "Context c"),
            Column("pair", ["true" if each else "noise" for each in true], help="From the window, or drawn by lot."),
            Column("dot_product", scores, "number", "t · c", "Target vector times context vector.", digits=2),
            Column("probability", before, "number", "P(true)", "sigmoid(t · c): how sure it is that the pair is true."),
            Column(
                "after", after, "number", help="P(true) after the step. A strong pull on t can lift a noise word too."
            ),
        ),
        summary=f"The step takes the loss from {loss:.3f} to {new_loss:.3f}, and the window’s probability (the product "
        f"over its true pairs) from {product:.3g} to {new_product:.3g}. Your model is not changed.",
        notes=tuple(notes),
        sentence=words,
        roles=[roles.get(at, "unknown") for at in range(len(words))],
        word=words[place],
        row=known[place],
        vocabulary=len(model),
        target=(target, new_target),
        contexts=contexts,
        true=true,
        probabilities=(before, after),
        window_probability=(product, new_product),
        loss=(loss, new_loss),
    )


def _window(rows: Sequence[int | None], wanted: int | None, options: StepOptions) -> tuple[int, list[int]]:
    """The places of the target and its context. As in training, unknown words are dropped first."""
    known = [at for at, row in enumerate(rows) if row is not None]
    if len(rows) > MOST_WORDS:
        raise UserError(f"This sentence has {len(rows):,} words; shorten it to {MOST_WORDS} or fewer.")
    if len(known) < 2:
        raise UserError("A pair needs two words that the model knows; try another sentence.")
    candidates = [at for at in known if at + 1 == options.place] or [at for at in known if rows[at] == wanted]
    centre = known.index(candidates[0]) if candidates else len(known) // 2
    left, right = known[max(0, centre - options.window) : centre], known[centre + 1 : centre + 1 + options.window]
    return known[centre], left + right


def _pairs(model: Embedding, window: list[int], options: StepOptions) -> tuple[list[int], np.ndarray]:
    """Each true word's row and then its noise words', less any that is the true word itself; and which are true."""
    chances = noise_chances(model)
    drawn = np.random.default_rng(options.seed).choice(len(chances), (len(window), options.negatives), p=chances)
    pairs = [
        (other, other == row)
        for row, noise in zip(window, drawn, strict=True)
        for other in [row, *noise[noise != row].tolist()]
    ]
    return [other for other, _ in pairs], np.array([true for _, true in pairs])


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -scores))
