"""Train again on texts in which paired words change places at random."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.analysis.bias.debias import SWAPPED, PairsGiven, Recipe, pair_rows
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.training.settings import Settings
from wvexplorer.training.train import train
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.training.trainer import Text

_PIECE = 1 << 21  # tokens


def train_swapped(
    model: Embedding,
    pairs: PairsGiven = None,
    equalise: PairsGiven = None,
    corpus: "Corpus | None" = None,
    *,
    keep: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Embedding:
    """Train `model` anew at its own settings, with all paired words swapped in a random half of the sentences.

    `corpus` gives its texts, where the model is without them. `keep` only tells `remaining_bias` what to skip.
    """
    recipe, progress, corpus = Recipe.of(pairs, equalise, keep), progress or Progress(), corpus or model.corpus
    if "settings" not in model.provenance:
        raise UserError("This model was not trained here, so it cannot be trained again; use hard debiasing.")
    if corpus is None or corpus.hash != model.provenance["corpus"]["hash"]:
        raise UserError("Retraining needs the very texts that this model was trained on, read the same way; give them.")
    settings = Settings.pick(model.provenance["settings"])
    recipe.defining_rows(model)
    paired = recipe.paired_rows(model)
    further = np.vstack([paired[:0], *(pair_rows(model, [pair]) for pair in recipe.equalise)])
    rows = np.vstack([paired, further[~np.isin(further, paired).all(axis=1)]])
    for note in recipe.notes(model):
        progress.notice(note)
    trained = train(
        corpus,
        settings,
        name=f"{model.name}, swapped",
        progress=progress,
        rewrite=lambda text: swapped(text, rows, settings.seed, progress),
    )
    step = {**recipe.step(SWAPPED, model), "swapped": [[model.words[row] for row in pair] for pair in rows]}
    return trained.replace(provenance={**trained.provenance, "derived": [step]})


def swapped(text: "Text", pairs: np.ndarray, seed: int, progress: Progress) -> "Text":
    """One toss for each sentence, so that its words still agree. The counts, which steer sampling, follow.

    A word in several pairs takes its first partner: with her/his and then her/him, both “his” and “him” become “her”.
    """
    partner = np.append(np.arange(len(text.counts), dtype=np.int32), np.int32(-1))  # the last is a sentence's end
    for pair in pairs[::-1]:
        partner[pair] = pair[::-1]
    random, stream, counts = np.random.default_rng(seed), np.array(text.stream), np.array(text.counts)
    tosses = random.random(1) < 0.5
    for start in range(0, len(stream), _PIECE):
        piece = stream[start : start + _PIECE]
        ends, places = np.flatnonzero(piece < 0), np.flatnonzero(partner[piece] != piece)
        tosses = np.append(tosses[-1], random.random(len(ends)) < 0.5)  # a sentence may span two pieces
        places = places[tosses[np.searchsorted(ends, places)]]
        np.subtract.at(counts, piece[places], 1)
        piece[places] = partner[piece[places]]
        np.add.at(counts, piece[places], 1)
        progress.check()
    return dataclasses.replace(text, stream=stream, counts=np.maximum(counts, 1))
