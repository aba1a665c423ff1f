"""How much say words get in training: as noise words in word2vec, and as co-occurrence counts in GloVe."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding

_PAPER = {"noise_exponent": 0.75, "x_max": 100.0, "weight_exponent": 0.75}


@dataclass(frozen=True)
class NoiseOptions(Options):
    exponent: float | None = option(
        None,
        "Exponent",
        "Noise words follow their count to this power; by default the model’s.",
        phrase="an exponent of {}",
        low=-1,
        high=2,
    )


@dataclass(frozen=True)
class WeightOptions(Options):
    x_max: float | None = option(
        None,
        "Full weight at",
        "GloVe’s x_max: rarer pairs weigh less.",
        phrase="full weight from a count of {}",
        low=0.01,
        high=10**6,
    )
    exponent: float | None = option(
        None, "Exponent", "How steeply the weight rises with the count.", phrase="an exponent of {}", low=0, high=2
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Noise(Result):
    shares: np.ndarray
    chances: np.ndarray
    used: NoiseOptions


@dataclass(frozen=True, eq=False, kw_only=True)
class Weights(Result):
    counts: np.ndarray
    weights: np.ndarray
    used: WeightOptions


def noise_chances(model: Embedding, exponent: float | None = None) -> np.ndarray:
    from wvexplorer.training.kernels.windows import noise_weights

    if model.counts is None:
        raise UserError("This model does not say how often its words occur; train one here to see its noise words.")
    return noise_weights(np.maximum(1, model.counts), _setting(model, "noise_exponent", exponent))


def noise_distribution(model: Embedding, options: NoiseOptions | None = None) -> Noise:
    """Each word's chance of being drawn as a negative, beside its share of the text."""
    exponent = _setting(model, "noise_exponent", (options or NoiseOptions()).exponent)
    chances, shares = noise_chances(model, exponent), noise_chances(model, 1)
    boosts = chances / shares
    return Noise(
        title="Which words are drawn as noise",
        table=Table(
            Column("word", model.words, "word"),
            Column("share", shares, "percent", "Of the text", digits=4),
            Column("chance", chances, "percent", "Of the noise", digits=4),
            Column("ratio", boosts, "number", help="Its share of the noise over its share of the text.", digits=2),
        ),
        summary=f"Noise words follow their count to the power {exponent:g}. So “{model.words[0]}” is drawn "
        f"{boosts[0]:.2f} times as often as it occurs, and the rarest word {boosts[-1]:.2f} times.",
        shares=shares,
        chances=chances,
        used=NoiseOptions(exponent),
    )


def glove_weights(model: Embedding | None = None, options: WeightOptions | None = None) -> Weights:
    """GloVe's weight for a pair that co-occurs x times, under a GloVe model's settings or else the paper's."""
    from wvexplorer.training.kernels.glove import weighting

    options = options or WeightOptions()
    x_max, exponent = _setting(model, "x_max", options.x_max), _setting(model, "weight_exponent", options.exponent)
    counts = x_max * np.arange(1, 151) / 100
    weights = weighting(counts, x_max, exponent)
    return Weights(
        title="How much a pair counts in GloVe",
        table=Table(Column("count", counts, "number", digits=2), Column("weight", weights, "number", bar=True)),
        summary=f"GloVe fits a pair’s dot product to the logarithm of its count x, and weights the error by "
        f"min(1, x / {x_max:g}) to the power {exponent:g}: "
        "rare pairs count for little, and frequent ones cannot take over.",
        counts=counts,
        weights=weights,
        used=WeightOptions(x_max, exponent),
    )


def _setting(model: Embedding | None, name: str, given: float | None) -> float:
    trained = model.provenance.get("settings", {}).get(name) if model is not None else None
    return next(each for each in (given, trained, _PAPER[name]) if each is not None)
